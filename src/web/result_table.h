// One page of search results: files grouped by directory, each with its first matching lines.
#pragma once

#include <span>

#include "query/search.h"
#include "syntax/parser.h"
#include "web/visit.h"

namespace descry::web {

struct Results {
  const syntax::Input& input;
  const syntax::Query& query;
  query::Search& search;
  std::span<const store::DocumentId> documents;  // In order of rank.
  const Bitset* folded = nullptr;  // Every match, if each document also stands for its copies among them.
};

void write_result_table(html::Page& page, const Visit& visit, const Results& results);

// Links into a revision that holds the document: the one asked for if there is one, or else the default.
html::Links links_to(const Visit& visit, const syntax::Query& query, store::DocumentId document);

}  // namespace descry::web
