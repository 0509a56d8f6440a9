#include "suggest/caret.h"

#include <algorithm>

#include "base/unicode.h"
#include "syntax/families.h"
#include "syntax/pieces.h"

namespace descry::suggest {
namespace {

using syntax::Field;

// That of the innermost open "name:(", or null.
const syntax::Prefix* prefix_of_group(std::string_view before) {
  size_t closed = 0;
  for (size_t at = before.size(); at-- > 0;) {
    if (before[at] == ')') ++closed;
    if (before[at] != '(') continue;
    if (closed > 0) {
      --closed;
    } else if (at > 0 && before[at - 1] == ':') {
      size_t name = at - 1;
      while (name > 0 && is_ascii_letter(before[name - 1])) --name;
      return syntax::leading_prefix(before.substr(name));
    }
  }
  return nullptr;
}

bool completes_words(const syntax::Prefix& prefix) {
  if (prefix.syntax == syntax::ValueSyntax::letter_case) return false;
  return syntax::matches_text(prefix.field) || prefix.field == Field::in;
}

Range word_around(std::string_view text, size_t earliest, size_t caret) {
  size_t begin = caret;
  while (begin > earliest && syntax::is_word_character(character_before(text, begin).code)) {
    begin -= character_before(text, begin).size;
  }
  size_t end = caret;
  while (end < text.size() && syntax::is_word_character(character_at(text, end).code)) {
    end += character_at(text, end).size;
  }
  return {static_cast<uint32_t>(begin), static_cast<uint32_t>(end)};
}

}  // namespace

TermAtCaret term_at(std::string_view text, syntax::Box box, size_t caret) {
  caret = std::min(caret, text.size());
  while (caret > 0 && caret < text.size() && is_continuation(text[caret])) --caret;
  auto begin = static_cast<uint32_t>(caret);
  while (begin > 0 && !is_spacing(text[begin - 1])) --begin;
  auto end = static_cast<uint32_t>(caret);
  while (end < text.size() && !is_spacing(text[end])) ++end;

  TermAtCaret term{.prefix = &syntax::prefix_of(box), .whole = {begin, end}};
  const auto skip = [&](std::string_view marks) {
    begin = std::min(caret, text.find_first_not_of(marks, begin));
  };
  skip("(+-!");
  if (box == syntax::Box::line || box == syntax::Box::full) {
    if (const syntax::Prefix* named = syntax::leading_prefix(text.substr(begin, caret - begin))) {
      term.prefix = named;
      begin += named->name.size() + 1;
    } else if (const syntax::Prefix* group = prefix_of_group(text.substr(0, begin))) {
      term.prefix = group;
    }
  }
  skip("(\"");
  term.is_quoted = std::count(text.begin(), text.begin() + begin, '"') % 2 == 1;
  end = std::min<size_t>(end, text.find_first_of(")\"", caret));
  term.replaced = completes_words(*term.prefix) ? word_around(text, begin, caret) : Range{begin, end};
  term.typed = text.substr(term.replaced.begin, caret - term.replaced.begin);
  return term;
}

}  // namespace descry::suggest
