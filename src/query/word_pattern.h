// A test on one word or name, and the part of a dictionary that can pass it.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "query/literal.h"
#include "query/needs.h"
#include "query/regex.h"
#include "store/dictionary.h"
#include "syntax/query.h"

namespace descry::query {

// Thread-safe.
class WordPattern {
 public:
  enum class Shape : uint8_t { equal, prefix, suffix, infix, whole_regex, inner_regex, fuzzy, range };

  // For the literal shapes.
  WordPattern(Shape shape, std::string_view text, bool ignore_case);
  // For a pattern that can match only word characters, and has no anchors.
  static WordPattern inner_regex(std::string_view pattern, Needs needs, bool ignore_case);
  // The term's value as one word: `words` is equality, and `text`, `code` and `regex` match inside it.
  static WordPattern of(const syntax::Term& term);

  Shape shape() const { return shape_; }
  // It looks for its text as it is: the first four shapes.
  bool is_literal() const { return shape_ <= Shape::infix; }
  const std::string& text() const { return text_; }
  bool ignores_case() const { return ignore_case_; }
  const Needs& needs() const { return needs_; }
  bool matches(std::string_view word) const;
  std::string describe() const;

  // The groups that may hold a match, for any shape but `equal`.
  Bitset groups_in(const store::Dictionary& dictionary) const;
  void for_each_match(const store::Dictionary& dictionary, const Bitset& groups,
                      const std::function<void(const store::DictionaryEntry&)>& visit) const;
  // Whether a word too long for the dictionary can match; and if so, trigrams that it has in a row.
  bool may_match_long_word() const;
  std::vector<store::Key> long_word_trigrams() const;

 private:
  WordPattern(Shape shape, std::string_view pattern, Needs needs, bool ignore_case);
  static WordPattern wildcard(std::string_view pattern, bool ignore_case);
  bool is_in_range(std::string_view word) const;
  // In words that stand on a line each: a place before which, from `from` on, none matches.
  std::optional<Range> next_hint(Haystack words, uint32_t from) const;

  Shape shape_;
  std::string text_;
  bool ignore_case_;
  bool is_word_stretch_ = false;
  Literal literal_;
  std::string folded_;
  std::string folded_prefix_;  // Of every match.
  Needs needs_;
  std::vector<store::Key> trigrams_;
  // Compiled on first use: a lookup is often skipped, and compiling takes longer than most searches.
  struct LazyRegex;
  std::shared_ptr<LazyRegex> regex_;
  const Regex& regex() const;
  syntax::Term bounds_;
};

}  // namespace descry::query
