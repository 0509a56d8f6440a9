// The built-in languages, in groups, and the rules that many of them share.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "lang/description.h"

namespace descry::lang::table {

std::vector<const Description*> all();

std::span<const Description> c_family();
std::span<const Description> compiled_languages();
std::span<const Description> managed_languages();
std::span<const Description> scripting_languages();
std::span<const Description> functional_languages();
std::span<const Description> wordy_languages();
std::span<const Description> machine_languages();
std::span<const Description> build_and_data_files();
std::span<const Description> documents();

constexpr SpanRule slash_comment = line_comment("//");
constexpr SpanRule star_comment = block_comment("/*", "*/");
constexpr SpanRule hash_comment = line_comment("#");
constexpr SpanRule double_quoted = quoted("\"");
constexpr SpanRule single_quoted = quoted("'");
constexpr SpanRule triple_double_quoted = quoted(R"(""")").over_lines();
constexpr SpanRule triple_single_quoted = quoted("'''").over_lines();
constexpr SpanRule character = single_quoted.as(Form::character);
constexpr SpanRule dash_comment = line_comment("--");
constexpr SpanRule multiline_double_quoted = double_quoted.over_lines();
constexpr SpanRule multiline_single_quoted = single_quoted.over_lines();
// Where an operand is due, a slash does not divide.
constexpr SpanRule regex_literal =
    special("/", Form::regex)
        .only_after("\n(,=:[!&|?{;~>",
                    "return typeof case in of yield await if unless when while and or not split grep");
constexpr SpanRule here_document = special("<<", Form::here_document);
constexpr SpanRule long_bracket = quoted("[", "]").tagged("=", "[", "]");
constexpr SpanRule long_bracket_comment(std::string_view open) {
  return long_bracket.with(&SpanRule::open, open).with(&SpanRule::kind, TokenKind::comment);
}
constexpr SpanRule include_directive =
    SpanRule{.open = "#", .kind = TokenKind::include, .form = Form::include}.first_on_line();

inline constexpr std::array c_like_spans{slash_comment, star_comment, double_quoted, single_quoted};

}  // namespace descry::lang::table
