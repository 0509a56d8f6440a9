// Finds a term's matches in a text. Whatever the index suggested, this decides.
#pragma once

#include <functional>
#include <memory>
#include <string_view>

#include "query/literal.h"
#include "query/lookup.h"
#include "query/regex_tree.h"
#include "query/word_pattern.h"

namespace descry::query {

// Returns whether to go on.
using MatchVisitor = std::function<bool(Range)>;

// Thread-safe.
class Matcher {
 public:
  virtual ~Matcher() = default;
  // Visits disjoint matches in order. The haystack is whole lines. Returns false if the visitor did.
  virtual bool find(Haystack haystack, const MatchVisitor& visit) const = 0;
};

// Whether no word character touches the range from outside.
bool stands_alone(std::string_view text, Range range);

std::unique_ptr<Matcher> text_matcher(std::string_view text, bool ignore_case, bool whole_word);
// The text's words and punctuation in order, with any spacing.
std::unique_ptr<Matcher> sequence_matcher(std::string_view text, TextReading reading);
// The same words and punctuation, out of place by at most `moves` positions, as Lucene counts them.
std::unique_ptr<Matcher> proximity_matcher(std::string_view text, bool ignore_case, uint32_t moves);
std::unique_ptr<Matcher> word_matcher(std::shared_ptr<const WordPattern> pattern);
// `tree` and `needs` are those of the term's regex.
std::unique_ptr<Matcher> regex_matcher(const syntax::Term& term, const RegexTree& tree, const Needs& needs);

}  // namespace descry::query
