#include "content/roff.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

#include "base/unicode.h"

namespace descry::content::roff {
namespace {

using Name = std::pair<std::string_view, std::string_view>;

// Special characters and predefined strings, which do not share names.
constexpr auto names = std::to_array<Name>({
    {"em", "—"}, {"en", "–"},  {"hy", "-"},  {"mi", "-"},  {"bu", "•"},  {"co", "©"}, {"rg", "®"},
    {"tm", "™"}, {"aq", "'"},  {"dq", "\""}, {"lq", "“"},  {"rq", "”"},  {"oq", "‘"}, {"cq", "’"},
    {"ga", "`"}, {"aa", "´"},  {"ha", "^"},  {"ti", "~"},  {"rs", "\\"}, {"ba", "|"}, {"or", "|"},
    {"ul", "_"}, {"sl", "/"},  {"at", "@"},  {"pl", "+"},  {"eq", "="},  {"mu", "×"}, {"+-", "±"},
    {"<=", "≤"}, {">=", "≥"},  {"!=", "≠"},  {"->", "→"},  {"<-", "←"},  {"la", "<"}, {"ra", ">"},
    {"de", "°"}, {"sc", "§"},  {"dg", "†"},  {"mc", "µ"},  {"ss", "ß"},  {":a", "ä"}, {":o", "ö"},
    {":u", "ü"}, {"'e", "é"},  {"Aq", "'"},  {"Lt", "<"},  {"Gt", ">"},  {"Am", "&"}, {"Ba", "|"},
    {"q", "\""}, {"L\"", "“"}, {"R\"", "”"}, {"C`", "\""}, {"C'", "\""}, {"--", "—"}, {"C+", "C++"},
});

std::string_view take(std::string_view& text, size_t size) {
  // Never half a character.
  size = std::min(size, text.size());
  while (size < text.size() && is_continuation(text[size])) ++size;
  const std::string_view taken = text.substr(0, size);
  text.remove_prefix(size);
  return taken;
}

std::string_view take_until(std::string_view& text, std::string_view closer) {
  const std::string_view taken = take(text, text.find(closer));
  take(text, closer.size());
  return taken;
}

// A name is written x, (xx or [xxx].
std::string_view take_name(std::string_view& text) {
  const std::string_view first = take(text, 1);
  if (first == "(") return take(text, 2);
  return first == "[" ? take_until(text, "]") : first;
}

void append_named(std::string& plain, std::string_view name) {
  const auto* known =
      std::find_if(names.begin(), names.end(), [&](const Name& entry) { return entry.first == name; });
  uint32_t code = 0;
  if (known != names.end()) {
    plain += known->second;
  } else if (name.size() >= 5 && name.starts_with('u')) {
    std::from_chars(name.data() + 1, name.data() + name.size(), code, 16);
    const bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
    if (code >= ' ' && code <= 0x10FFFF && !is_surrogate) append_character(plain, code);
  }
}

bool is_one_of(char byte, std::string_view choices) { return choices.find(byte) != std::string_view::npos; }

// `rest` begins just after the backslash.
void append_escape(std::string& plain, std::string_view& rest) {
  if (rest.empty()) return;
  if (is_one_of(rest.front(), "([")) {
    append_named(plain, take_name(rest));
    return;
  }
  const std::string_view escape = take(rest, 1);
  const char letter = escape.front();
  if (letter == '*') {
    append_named(plain, take_name(rest));
  } else if (is_one_of(letter, "fFmMnks")) {
    if (!rest.empty() && is_one_of(rest.front(), "+-")) take(rest, 1);
    take_name(rest);
  } else if (is_one_of(letter, "hvwlLoxXDNZ")) {
    take_until(rest, take(rest, 1));
  } else if (is_one_of(letter, " ~0")) {
    plain += ' ';
  } else if (letter == 'e') {
    plain += '\\';
  } else if (!is_one_of(letter, "&|^%:/,)cdu{}")) {
    plain += escape;
  }
}

}  // namespace

std::string_view without_comment(std::string_view line) {
  for (size_t at = 0; (at = line.find('\\', at)) != std::string_view::npos; at += 2) {
    if (at + 1 < line.size() && is_one_of(line[at + 1], "\"#")) return line.substr(0, at);
  }
  return line;
}

std::vector<std::string> split_arguments(std::string_view line) {
  std::vector<std::string> arguments;
  for (size_t at = 0; (at = line.find_first_not_of(" \t", at)) != std::string_view::npos; ++at) {
    std::string& argument = arguments.emplace_back();
    const bool is_quoted = line[at] == '"';
    for (at += is_quoted ? 1 : 0; at < line.size(); ++at) {
      if (is_quoted && line.substr(at).starts_with("\"\"")) {
        ++at;
      } else if (is_quoted ? line[at] == '"' : is_spacing(line[at])) {
        break;
      } else if (line[at] == '\\' && at + 1 < line.size()) {
        argument += line[at++];
      }
      argument += line[at];
    }
  }
  return arguments;
}

std::string unescape(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    const size_t backslash = std::min(text.find('\\'), text.size());
    plain += text.substr(0, backslash);
    text.remove_prefix(std::min(backslash + 1, text.size()));
    append_escape(plain, text);
  }
  return plain;
}

}  // namespace descry::content::roff
