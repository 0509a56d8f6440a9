#include "terminal/grep_pattern.h"

#include <fmt/core.h>

#include "base/error.h"
#include "base/unicode.h"
#include "syntax/patterns.h"

namespace descry::terminal {
namespace {

// What stands for itself in a regex: not \S, \p{Lu}, \xAB, (?U) or (?P<Name>.
std::string literal_characters(std::string_view regex) {
  std::string literals;
  const auto skip_to = [regex](std::string_view ends, size_t from) {
    return std::min(regex.size(), regex.find_first_of(ends, from));
  };
  for (size_t at = 0; at < regex.size(); ++at) {
    const std::string_view rest = regex.substr(at);
    if (rest.starts_with("\\p{") || rest.starts_with("\\P{") || rest.starts_with("\\x{")) {
      at = skip_to("}", at);
    } else if (rest.starts_with("\\x")) {
      at += 3;
    } else if (rest.starts_with("\\p") || rest.starts_with("\\P")) {
      at += 2;
    } else if (rest.starts_with('\\')) {
      ++at;
    } else if (rest.starts_with("(?")) {
      at = skip_to(":)>", at);
    } else if (std::string_view(".+*?()|[]{}^$").find(rest.front()) == std::string_view::npos) {
      literals += rest.front();
    }
  }
  return literals;
}

}  // namespace

syntax::Query GrepPattern::to_query() const {
  std::string regex;
  for (const std::string& alternative : alternatives) {
    if (const auto problem = is_fixed ? std::nullopt : syntax::regex_problem(alternative)) {
      throw Error(ErrorKind::invalid_input,
                  fmt::format("{} in the regex {}; escape punctuation with a backslash, or pass -F", *problem,
                              alternative));
    }
    if (&alternative != alternatives.data()) regex += '|';
    const std::string part = is_fixed ? syntax::escape_regex(alternative) : alternative;
    regex += alternatives.size() == 1 ? part : fmt::format("(?:{})", part);
  }
  const std::optional<std::string> text = syntax::literal_of(regex);
  const std::string literals = text ? *text : literal_characters(regex);
  return syntax::leaf(
      {.form = text ? syntax::Form::text : syntax::Form::regex,
       .value = text.value_or(regex),
       .ignore_case = letter_case == Case::ignored ||
                      (letter_case == Case::smart && !literals.empty() && !has_capital(literals)),
       .whole_word = whole_word});
}

}  // namespace descry::terminal
