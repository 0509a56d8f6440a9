// The families that fields and forms fall into. Only this file depends on their order in query.h.
#pragma once

#include "syntax/query.h"

namespace descry::syntax {

// It matches places in a file's text, rather than whole files.
constexpr bool matches_text(Field field) { return field <= Field::refs; }
// It keeps or drops the matches of other terms.
constexpr bool filters_matches(Field field) { return field >= Field::kind; }
// Whether `case:` applies.
constexpr bool has_letter_case(Field field) { return field <= Field::hist; }

// Every character of the value stands for itself.
constexpr bool is_literal(Form form) { return form <= Form::text; }
// The value describes one whole word.
constexpr bool is_word_pattern(Form form) { return form >= Form::wildcard; }

}  // namespace descry::syntax
