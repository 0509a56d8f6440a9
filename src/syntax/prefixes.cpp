#include "syntax/prefixes.h"

#include <algorithm>

#include "base/unicode.h"

namespace descry::syntax {

const Prefix* find_prefix(std::string_view name) {
  const auto* found = std::find_if(prefixes.begin(), prefixes.end(),
                                   [&](const Prefix& prefix) { return prefix.name == name; });
  return found == prefixes.end() ? nullptr : found;
}

const Prefix* leading_prefix(std::string_view text) {
  const size_t colon = std::find_if_not(text.begin(), text.end(), is_ascii_letter) - text.begin();
  const std::string_view rest = text.substr(colon);
  // `path::filename` and `file://host` are code.
  if (!rest.starts_with(':') || rest.starts_with("::") || rest.starts_with("://")) return nullptr;
  return find_prefix(text.substr(0, colon));
}

const Prefix& prefix_of(Box box) { return *find_prefix(name_of(box == Box::line ? Box::full : box)); }

bool ignores_case_by_default(const Term& term) {
  if (term.form == Form::code || (term.field == Field::path && term.form == Form::regex)) {
    return !has_capital(term.value);
  }
  if (term.field == Field::full) return term.form != Form::text && term.form != Form::regex;
  return term.field != Field::defs && term.field != Field::refs && term.field != Field::revision &&
         term.field != Field::in;
}

}  // namespace descry::syntax
