// Finds commits by their text. Words are cut and folded as they are in files.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "base/bitset.h"
#include "history/commit_index.h"
#include "syntax/query.h"

namespace descry::history {

using WordCounts = std::map<std::string, uint64_t, std::less<>>;

// The author and the date, as `hist:` searches them.
std::string byline_of(const vcs::Commit& commit);

// The folded words of `text`, with a space after each.
std::string indexed_words(std::string_view text);

// `everything` is the message, the byline and the id, which may be abbreviated.
enum class CommitPart { message, author, everything };

// Those of `candidates` that match. Throws `invalid_input` for a bad regex.
Bitset commits_matching(const CommitIndex& index, const syntax::Term& term, CommitPart part,
                        const Bitset& candidates);

// Adds, for each word that starts with the folded `prefix`, how many of `commits` have it.
void count_words(const CommitIndex& index, std::string_view prefix, const Bitset& commits,
                 WordCounts& counts);

}  // namespace descry::history
