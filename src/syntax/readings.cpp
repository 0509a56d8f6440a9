#include "syntax/readings.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "syntax/patterns.h"
#include "syntax/pieces.h"
#include "syntax/printer.h"

namespace descry::syntax {
namespace {

using Type = Token::Type;

std::string_view noun_of(const Term& term) {
  switch (term.form) {
    case Form::words: return is_word(term.value) ? "the word " : "the phrase ";
    case Form::code: return "the code ";
    case Form::text: return "the text ";
    case Form::regex: return "the regex ";
    case Form::wildcard:
    case Form::word_regex: return "words that match ";
    case Form::fuzzy: return "words like ";
    case Form::word_range: return "words from ";
  }
  return {};
}

std::string describe(const Term& term) {
  std::string value = fmt::format("“{}”", term.value);
  if (term.form == Form::word_range) value += fmt::format(" to “{}”", term.upper);
  if (term.form == Form::words && term.distance > 0) value += fmt::format(" within {} moves", term.distance);
  const std::string_view noun = noun_of(term);
  const std::string_view pattern = term.form == Form::words ? "" : noun;
  const std::string_view letter_case = term.ignore_case ? " in any case" : "";
  switch (term.field) {
    case Field::full: return fmt::format("{}{}{}", noun, value, letter_case);
    case Field::defs: return fmt::format("definitions of {}{}{}", pattern, value, letter_case);
    case Field::refs: return fmt::format("uses of {}{}{}", pattern, value, letter_case);
    case Field::path:
      return fmt::format("paths with {}{}", term.form == Form::wildcard ? "" : pattern, value);
    case Field::hist: return fmt::format("history with {}{}", pattern, value);
    case Field::type: return fmt::format("files of type {}", value);
    case Field::project: return fmt::format("project {}", value);
    case Field::revision: return fmt::format("revision {}", value);
    case Field::kind: return fmt::format("matches of kind {}", value);
    case Field::in: return fmt::format("matches inside {}", value);
    case Field::is: return fmt::format("matches in {}", value);
  }
  return value;
}

std::string describe_operand(const Query& query) {
  return query.children.size() > 1 ? fmt::format("({})", describe(query)) : describe(query);
}

// The line with each token of one type rewritten.
std::string rewrite(std::string_view line, std::span<const Token> tokens, Type type,
                    std::string (*replacement)(std::string_view)) {
  std::string rewritten;
  size_t copied = 0;
  for (const Token& token : tokens) {
    if (token.type != type) continue;
    rewritten += line.substr(copied, token.begin - copied);
    rewritten += replacement(token.of(line));
    copied = token.end;
  }
  rewritten += line.substr(copied);
  return std::string(trim(rewritten));
}

std::string regex_term(std::string_view text) {
  return to_string(leaf({.form = Form::regex, .value = std::string(text)}));
}

void add_readings_of_code(std::string_view line, std::span<const Token> tokens, std::string_view code,
                          std::vector<Reading>& readings) {
  std::string letters(code);
  std::erase_if(letters, [](char byte) { return byte == '*' || byte == '?'; });
  if (is_word(letters)) {
    readings.push_back({"a wildcard", rewrite(line, tokens, Type::verbatim, [](std::string_view text) {
                          return fmt::format("full:{}", text);
                        })});
  } else if (code.find_first_of("*+?|[\\^$") != std::string_view::npos && !regex_problem(code)) {
    readings.push_back({"a regex", rewrite(line, tokens, Type::verbatim, regex_term)});
  }
  readings.push_back({"exactly this text", rewrite(line, tokens, Type::verbatim, [](std::string_view text) {
                        return "text:" + quote(text);
                      })});
}

}  // namespace

std::string describe(const Query& query) {
  using Operator = Query::Operator;
  if (query.op == Operator::term) return describe(query.term);
  if (query.op == Operator::negation) return "not " + describe_operand(query.children.front());
  if (query.op == Operator::optional) return "perhaps " + describe_operand(query.children.front());
  if (query.children.empty()) return query.op == Operator::all_of ? "every file" : "nothing";
  std::string phrase;
  for (const Query& child : query.children) {
    if (!phrase.empty()) phrase += query.op == Operator::all_of ? " and " : " or ";
    phrase += describe_operand(child);
  }
  return phrase;
}

std::vector<Reading> other_readings(std::string_view line, std::span<const Token> tokens) {
  const auto count = [&](Type type) {
    return static_cast<size_t>(std::count_if(tokens.begin(), tokens.end(),
                                             [type](const Token& token) { return token.type == type; }));
  };
  std::vector<Reading> readings;
  const size_t words = count(Type::word);
  if (words > 0) {
    readings.push_back({"whole words only", rewrite(line, tokens, Type::word, [](std::string_view word) {
                          return field_term(Field::full, word);
                        })});
  }
  if (words > 1 && words == tokens.size()) readings.push_back({"a phrase", quote(trim(line))});
  if (count(Type::verbatim) == 1) {
    const auto code = std::find_if(tokens.begin(), tokens.end(),
                                   [](const Token& token) { return token.type == Type::verbatim; });
    add_readings_of_code(line, tokens, code->of(line), readings);
  }
  if (!has_field_term(line, tokens) && words + count(Type::verbatim) < tokens.size()) {
    readings.push_back({"pasted code", "code:" + quote(trim(line))});
  }
  return readings;
}

}  // namespace descry::syntax
