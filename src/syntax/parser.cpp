#include "syntax/parser.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "syntax/grammar.h"
#include "syntax/readings.h"

namespace descry::syntax {
namespace {

struct BoxReading {
  std::optional<Query> query;
  std::vector<Token> tokens;
  std::string obstacle;  // Why the text was taken as code after all.
};

BoxReading read_as_code(const Source& source, LetterCase letter_case, std::string obstacle) {
  const std::string_view text = trim(source.text);
  const size_t begin = text.data() - source.text.data();
  BoxReading reading{.tokens = {{Token::Type::verbatim, begin, begin + text.size()}},
                     .obstacle = std::move(obstacle)};
  reading.query = build_tree(source, reading.tokens, Mode::automatic, letter_case);
  return reading;
}

std::string without_cure(const SyntaxError& error) {
  const std::string_view message = error.what();
  return std::string(message.substr(0, message.rfind(';')));
}

BoxReading read_box(const Source& source, LetterCase letter_case) {
  try {
    return {.query = build_tree(source, scan_box(source), Mode::automatic, letter_case)};
  } catch (const SyntaxError& error) {
    if (error.kind() != ErrorKind::invalid_input) throw;
    return read_as_code(source, letter_case, without_cure(error));
  }
}

// Whoever writes a field term means a query, and is told of mistakes. Anything else may be pasted code.
BoxReading read_line(const Source& source, Mode mode, LetterCase letter_case) {
  BoxReading reading{.tokens = scan_line(source, mode)};
  const bool may_be_code = mode == Mode::automatic && !has_field_term(source.text, reading.tokens);
  try {
    reading.query = build_tree(source, reading.tokens, mode, letter_case);
  } catch (const SyntaxError& error) {
    if (!may_be_code || error.kind() != ErrorKind::invalid_input) throw;
    return read_as_code(source, letter_case, without_cure(error));
  }
  return !reading.query && may_be_code ? read_as_code(source, letter_case, {}) : reading;
}

// Merged into one level, so that a filter such as kind: in one box applies to the terms of the others.
void add_clauses(Query query, std::vector<Query>& clauses) {
  if (query.op != Query::Operator::all_of || query.children.empty()) {
    clauses.push_back(std::move(query));
  } else {
    std::move(query.children.begin(), query.children.end(), std::back_inserter(clauses));
  }
}

}  // namespace

std::string_view name_of(Box box) {
  static constexpr std::array<std::string_view, boxes.size()> names{"query", "full", "defs", "refs",
                                                                    "path",  "hist", "type"};
  return names[static_cast<size_t>(box)];
}

std::string Input::* Input::member_for(Box box) {
  static constexpr std::array members{&Input::line, &Input::full, &Input::defs, &Input::refs,
                                      &Input::path, &Input::hist, &Input::type};
  return members[static_cast<size_t>(box)];
}

bool Input::is_blank() const {
  return std::all_of(boxes.begin(), boxes.end(), [this](Box box) { return trim(text_of(box)).empty(); });
}

Parsed parse(const Input& input) {
  Parsed parsed;
  std::vector<Query> clauses;
  std::string obstacles;
  for (const Box box : boxes) {
    const Source source{input.text_of(box), box};
    if (source.text.size() > max_query_size) {
      source.refuse(max_query_size, fmt::format("more than {} bytes", max_query_size),
                    "search for a part of it", ErrorKind::limit_exceeded);
    }
    if (trim(source.text).empty()) continue;
    BoxReading reading = box == Box::line ? read_line(source, input.mode, input.letter_case)
                                          : read_box(source, input.letter_case);
    if (box == Box::line && input.mode == Mode::automatic) {
      parsed.other_readings = other_readings(source.text, reading.tokens);
    }
    if (reading.query) add_clauses(std::move(*reading.query), clauses);
    if (!reading.obstacle.empty()) obstacles += fmt::format(" (taken as typed: {})", reading.obstacle);
  }
  parsed.query = clauses.empty() ? any_of({}) : all_of(std::move(clauses));
  parsed.description = fmt::format("Searched for {}{}.", describe(parsed.query), obstacles);
  return parsed;
}

}  // namespace descry::syntax
