// The built-in languages, in groups, and the rules that many of them share.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "lang/description.h"

namespace descry::lang::table {

std::vector<const Description*> all();

std::span<const Description> c_family();
std::span<const Description> documents();

constexpr SpanRule slash_comment = line_comment("//");
constexpr SpanRule star_comment = block_comment("/*", "*/");
constexpr SpanRule hash_comment = line_comment("#");
constexpr SpanRule double_quoted = quoted("\"");
constexpr SpanRule single_quoted = quoted("'");
constexpr SpanRule triple_double_quoted = quoted(R"(""")").over_lines();
constexpr SpanRule triple_single_quoted = quoted("'''").over_lines();
constexpr SpanRule character = single_quoted.as(Form::character);
constexpr SpanRule include_directive =
    SpanRule{.open = "#", .kind = TokenKind::include, .form = Form::include}.first_on_line();

inline constexpr std::array c_like_spans{slash_comment, star_comment, double_quoted, single_quoted};

}  // namespace descry::lang::table
