// A compiled RE2 pattern. Thread-safe, and cheap to copy.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "base/text.h"

namespace re2 {
class RE2;
}

namespace descry::query {

class Regex {
 public:
  enum class Lines : uint8_t { one, several };

  // "^" and "$" match at each line. Throws `invalid_input` with RE2's complaint.
  Regex(std::string_view pattern, bool ignore_case, Lines lines = Lines::several);
  // Throws likewise.
  static void check(std::string_view pattern) { const Regex compiled(pattern, false); }
  static std::string quote(std::string_view text);

  bool occurs_in(std::string_view text) const;
  bool matches_all_of(std::string_view text) const;
  // Where the first match at or after `from` has its `group`; 0 is the whole match.
  std::optional<Range> find(std::string_view text, size_t from, int group = 0) const;

 private:
  std::shared_ptr<const re2::RE2> compiled_;
};

}  // namespace descry::query
