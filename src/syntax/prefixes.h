// The names that may stand before a colon, and how each reads its value.
#pragma once

#include <array>
#include <string_view>

#include "syntax/families.h"
#include "syntax/parser.h"
#include "syntax/query.h"

namespace descry::syntax {

enum class ValueSyntax : uint8_t {
  lucene,  // Words, phrases, wildcards, word regexes, fuzzy words and ranges.
  name,    // One whole name; for projects and revisions also a pattern.
  text,
  code,
  regex,
  letter_case,
};

struct Prefix {
  std::string_view name;
  Field field;
  ValueSyntax syntax;

  // Whether "name:(" opens a group rather than the value.
  bool takes_group() const { return syntax == ValueSyntax::lucene || syntax == ValueSyntax::name; }
};

// Each field's own name comes before its other names.
inline constexpr auto prefixes = std::to_array<Prefix>({
    {"full", Field::full, ValueSyntax::lucene},
    {"defs", Field::defs, ValueSyntax::lucene},
    {"refs", Field::refs, ValueSyntax::lucene},
    {"path", Field::path, ValueSyntax::lucene},
    {"hist", Field::hist, ValueSyntax::lucene},
    {"type", Field::type, ValueSyntax::name},
    {"project", Field::project, ValueSyntax::name},
    {"rev", Field::revision, ValueSyntax::name},
    {"kind", Field::kind, ValueSyntax::name},
    {"in", Field::in, ValueSyntax::name},
    {"is", Field::is, ValueSyntax::name},
    {"text", Field::full, ValueSyntax::text},
    {"code", Field::full, ValueSyntax::code},
    {"regex", Field::full, ValueSyntax::regex},
    {"case", Field::full, ValueSyntax::letter_case},
    {"file", Field::path, ValueSyntax::regex},
    {"lang", Field::type, ValueSyntax::name},
    {"repo", Field::project, ValueSyntax::name},
    {"sym", Field::defs, ValueSyntax::lucene},
});

// Null if there is none of that name.
const Prefix* find_prefix(std::string_view name);
// The prefix that `text` starts with, followed by one colon; null if none.
const Prefix* leading_prefix(std::string_view text);
// What a box's terms belong to unless they say otherwise.
const Prefix& prefix_of(Box box);

// When no `case:` term or switch decides.
bool ignores_case_by_default(const Term& term);

}  // namespace descry::syntax
