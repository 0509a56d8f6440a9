// A query compiled for one view: a tree of text and file terms, each narrowed to the documents it may match.
#pragma once

#include <deque>
#include <string>
#include <vector>

#include "query/file_term.h"
#include "query/text_term.h"

namespace descry::query {

// One thread's progress through one document: for each text term, the first block that may still match.
// What deciding about a document learns is thus not read again when its lines are collected.
using Cursors = std::vector<store::BlockId>;

class Plan {
 public:
  struct Context {
    const store::View& view;
    const lang::Languages& languages;
    const Cancellation& cancellation;
    const HistoryMatcher& history;
  };

  Plan(const syntax::Query& query, const Context& context);

  const std::deque<TextTerm>& text_terms() const { return text_terms_; }
  // Those whose matches are shown and ranked: all but the negated ones.
  const std::vector<size_t>& shown_terms() const { return shown_terms_; }
  std::string explain() const { return explain(root_, 0); }

  // Runs the index lookups, and returns the documents that may match. The rest needs this first.
  const Bitset& narrow(const store::Snapshot& snapshot);
  // Thread-safe. `reader` is null for a document without a blob.
  bool matches(store::DocumentId document, BlobReader* reader, Cursors& cursors) const {
    return matches(root_, document, reader, cursors);
  }

 private:
  struct Node {
    syntax::Query::Operator op = syntax::Query::Operator::all_of;
    std::vector<Node> children;
    std::string label;
    size_t text_term = 0;
    FileTerm file_term;       // If set, the term is this one.
    bool reads_text = false;  // Otherwise `documents` is exact.
    Bitset documents;         // Those that may match, among those that can matter.
  };
  struct Surroundings {
    std::vector<syntax::Query> filters;
    bool is_negated = false;
  };

  Node compile(const syntax::Query& query, const Surroundings& surroundings, const Context& context);
  Node compile_all_of(std::span<const syntax::Query> children, Surroundings surroundings,
                      const Context& context);
  void narrow(Node& node, Bitset within);
  bool matches(const Node& node, store::DocumentId document, BlobReader* reader, Cursors& cursors) const;
  std::string explain(const Node& node, size_t indent) const;

  std::deque<TextTerm> text_terms_;
  std::vector<size_t> shown_terms_;
  Node root_;
};

bool mentions(const syntax::Query& query, syntax::Field field);

}  // namespace descry::query
