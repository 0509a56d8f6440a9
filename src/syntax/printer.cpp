#include "syntax/printer.h"

#include <fmt/core.h>

#include <algorithm>

#include "syntax/cursor.h"
#include "syntax/patterns.h"
#include "syntax/pieces.h"

namespace descry::syntax {
namespace {

using Operator = Query::Operator;

// Puts a backslash before each byte that needs one and has none yet.
std::string escape_more(std::string_view pattern, bool (*needs_escape)(char)) {
  std::string escaped;
  for (Cursor cursor{pattern}; !cursor.done();) {
    const size_t start = cursor.at;
    cursor.step();
    if (cursor.at == start + 1 && (pattern[start] == '\\' || needs_escape(pattern[start]))) escaped += '\\';
    escaped += cursor.since(start);
  }
  return escaped;
}

bool is_special(char byte) {
  return is_ascii(byte) && !is_ascii_word(byte) &&
         std::string_view("*?.-+").find(byte) == std::string_view::npos;
}

std::string slashed(std::string_view regex) {
  return fmt::format("/{}/", escape_more(regex, [](char byte) { return byte == '/'; }));
}

std::string file_term(std::string_view regex) {
  return fmt::format("file:\"{}\"", escape_more(regex, [](char byte) { return byte == '"'; }));
}

std::string bound(std::string_view word) {
  if (word.empty()) return "*";
  return is_word(word) ? std::string(word) : quote(word);
}

std::string spell(const Term& term) {
  const std::string_view field = name_of(term.field);
  switch (term.form) {
    case Form::words:
      if (term.distance == 0) return field_term(term.field, term.value);
      return fmt::format("{}:{}~{}", field, quote(term.value), term.distance);
    case Form::code: return "code:" + quote(term.value);
    case Form::text: return "text:" + quote(term.value);
    case Form::regex:
      if (term.field == Field::path) return file_term(term.value);
      return fmt::format("{}:{}", term.field == Field::full ? "regex" : field, slashed(term.value));
    case Form::wildcard: return fmt::format("{}:{}", field, escape_more(term.value, is_special));
    case Form::word_regex: return fmt::format("{}:{}", field, slashed(term.value));
    case Form::fuzzy: return fmt::format("{}:{}~{}", field, escape(term.value), term.distance);
    case Form::word_range:
      return fmt::format("{}:{}{} TO {}{}", field, term.includes_lower ? '[' : '{', bound(term.value),
                         bound(term.upper), term.includes_upper ? ']' : '}');
  }
  return {};
}

// Some terms have no spelling of their own, but an equivalent that has.
Term spellable(Term term) {
  if (term.form == Form::text && (term.field == Field::path || term.whole_word)) {
    term.form = Form::regex;
    term.value = escape_regex(term.value);
  }
  if (term.whole_word) term.value = fmt::format("\\b(?:{})\\b", term.value);
  return term;
}

std::string print_term(const Term& term) {
  const bool is_plain_word = term.field == Field::full && term.form == Form::text && is_word(term.value) &&
                             !operator_named(term.value) && term.ignore_case != has_capital(term.value);
  if (is_plain_word && term.boost == 1) return term.value;
  std::string text = spell(term);
  if (term.boost != 1 && has_letter_case(term.field))
    text += fmt::format("^{:.7g}", std::max(term.boost, 1e-4F));
  std::string conditions;
  if (has_letter_case(term.field) && term.ignore_case != ignores_case_by_default(term)) {
    conditions += term.ignore_case ? " case:no" : " case:yes";
  }
  if (term.field == Field::refs && term.form == Form::code) conditions += " is:code";
  return conditions.empty() ? text : fmt::format("({}{})", text, conditions);
}

std::string print_operand(const Query& query) {
  return query.children.size() > 1 ? fmt::format("({})", to_string(query)) : to_string(query);
}

}  // namespace

std::string_view name_of(Field field) {
  return std::find_if(prefixes.begin(), prefixes.end(),
                      [field](const Prefix& prefix) { return prefix.field == field; })
      ->name;
}

std::string to_string(const Query& query) {
  if (query.op == Operator::term) return print_term(spellable(query.term));
  if (query.op == Operator::negation) return "NOT " + print_operand(query.children.front());
  if (query.op == Operator::optional)
    return fmt::format("({} OR *:*)", print_operand(query.children.front()));
  if (query.children.empty()) return query.op == Operator::all_of ? "*:*" : "NOT *:*";
  std::string text;
  for (const Query& child : query.children) {
    if (!text.empty()) text += query.op == Operator::all_of ? " " : " OR ";
    text += print_operand(child);
  }
  return text;
}

std::string quote(std::string_view text) {
  std::string quoted = "\"";
  for (const char byte : text) {
    if (byte == '"' || byte == '\\') quoted += '\\';
    quoted += byte;
  }
  return quoted + '"';
}

std::string escape(std::string_view text) {
  std::string escaped;
  for (const char byte : text) {
    const bool is_sign = escaped.empty() && (byte == '-' || byte == '+');
    if (is_special(byte) || is_sign || byte == '*' || byte == '?') escaped += '\\';
    escaped += byte;
  }
  return escaped;
}

std::string field_term(Field field, std::string_view text) {
  return fmt::format("{}:{}", name_of(field), is_word(text) ? std::string(text) : quote(text));
}

std::string directory_term(std::string_view directory) {
  while (directory.starts_with('/')) directory.remove_prefix(1);
  while (directory.ends_with('/')) directory.remove_suffix(1);
  return file_term(directory.empty() ? "^" : fmt::format("^{}/", escape_regex(directory)));
}

}  // namespace descry::syntax
