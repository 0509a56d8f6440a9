// Other pattern languages, put into RE2's.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace descry::syntax {

// A regex that matches just this text.
std::string escape_regex(std::string_view text);
// The one text that a regex plainly matches, if it has no operators. Compiling takes longer than most
// searches.
std::optional<std::string> literal_of(std::string_view regex);
// Why RE2 refuses the regex, if it does.
std::optional<std::string> regex_problem(std::string_view regex);
// Where that problem lies, in bytes; 0 if there is no telling.
size_t place_of_regex_problem(std::string_view regex);

// A regex that matches what the glob does, without anchors. `*` and `?` stay within one part of a path and
// `**` crosses parts; [a-z], {a,b} and backslashes are as in a shell.
std::string regex_of_glob(std::string_view glob);

struct Translation {
  std::string regex;
  // Where it stopped: at an operator that RE2 lacks (&, ~ or #), or at a bad <interval> or unclosed quote.
  std::optional<size_t> obstacle;
};

Translation regex_of_lucene(std::string_view pattern);

}  // namespace descry::syntax
