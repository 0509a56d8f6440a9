// Definitions read from tokens by the patterns in a language's description, such as
//
//   function: ^ public|private? func NAME (
//
// Before the colon stands a kind as in `kind:`, or a role: `scope`, `field`. After it, spaces separate:
//
//   ^  ^^          first: the next token is the first on its line; it is in the first column
//   NAME  TEXT     the name, as an identifier that starts with no dot; as the inside of a string
//   =a|b           the name, as one of these words
//   a|b|c~         one of these tokens, where `c~` is any that starts with c, and ID, NUMBER or STRING any
//   such a|b?  a|b*     at most one of them; any number !a|b           none of them is next
//   (..) [..] <..> a whole group in brackets, optional with `?`
//   QUALIFIERS     any `name.` that precede a name
//   ...            the fewest tokens of this line that let the rest fit
//
// A name stands on the same line as the token before it. The first pattern to claim a name wins.
#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <vector>

#include "tags/source.h"

namespace descry::tags {

class Patterns {
 public:
  // `text` must outlive this. Throws if it is malformed.
  explicit Patterns(std::string_view text);

  // Which lines they can match.
  Source::Lines lines() const { return lines_; }
  // Throws `limit_exceeded` if there are too many.
  void find(const Source& source, std::vector<Candidate>& candidates) const;

  struct Step {
    enum class Type : uint8_t { token, absent, name, text, named_token, group, qualifiers, gap };
    Type type = Type::token;
    bool optional = false;
    bool repeats = false;
    std::vector<std::string_view> choices;
  };

 private:
  struct Pattern {
    lang::Kind kind = lang::Kind::variable;
    Candidate::Role role = Candidate::Role::definition;
    bool starts_line = false;
    bool in_first_column = false;
    std::vector<Step> steps;
  };

  static Pattern parse(std::string_view line);
  void note_first_bytes(size_t index);

  std::vector<Pattern> patterns_;
  std::array<uint32_t, 256> started_by_{};  // By a token's first byte, a bit for each pattern.
  uint32_t unanchored_ = 0;                 // Those that may start in the middle of a line.
  Source::Lines lines_ = Source::Lines::unindented;
};

}  // namespace descry::tags
