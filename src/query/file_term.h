// A term that matches whole files by what the catalog knows: path, type, project, revision, history.
#pragma once

#include <functional>

#include "base/bitset.h"
#include "lang/language.h"
#include "query/search.h"
#include "store/view.h"
#include "syntax/query.h"

namespace descry::query {

// Removes from a set of documents those that do not match.
using FileTerm = std::function<void(Bitset& documents)>;

// The arguments must outlive the result.
FileTerm file_term(const syntax::Term& term, const store::View& view, const lang::Languages& languages,
                   const HistoryMatcher& history);

}  // namespace descry::query
