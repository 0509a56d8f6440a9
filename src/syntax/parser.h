// Turns what a user typed, on one line or in OpenGrok's boxes, into a query tree.
// docs/searching.md describes the language.
#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"
#include "syntax/query.h"

namespace descry::syntax {

// For each box.
constexpr size_t max_query_size = 16384;
constexpr size_t max_nesting = 32;
constexpr size_t max_terms = 1024;

// What the one-line query's text is, apart from its field terms.
enum class Mode { automatic, literal, regex };
// A `case:` term in the query overrides it.
enum class LetterCase { automatic, exact, ignored };

// Where text was typed: the one-line query, or one of OpenGrok's boxes.
enum class Box { line, full, defs, refs, path, hist, type };
inline constexpr std::array boxes{Box::line, Box::full, Box::defs, Box::refs,
                                  Box::path, Box::hist, Box::type};
// "query" for the line; otherwise the name of OpenGrok's parameter.
std::string_view name_of(Box box);

// A file must satisfy every box that is filled in.
struct Input {
  std::string line;
  Mode mode = Mode::automatic;
  LetterCase letter_case = LetterCase::automatic;
  std::string full;
  std::string defs;
  std::string refs;
  std::string path;
  std::string hist;
  std::string type;

  const std::string& text_of(Box box) const { return this->*member_for(box); }
  std::string& text_of(Box box) { return this->*member_for(box); }
  // Whether every box is empty or spacing.
  bool is_blank() const;

 private:
  static std::string Input::* member_for(Box box);
};

struct Reading {
  std::string label;  // For a link: "whole words only".
  std::string line;   // To put in place of Input::line, with Mode::automatic.
};

struct Parsed {
  Query query;              // Matches no file if the input has no terms.
  std::string description;  // One sentence that says how the input was read.
  std::vector<Reading> other_readings;
};

// Its message is complete by itself: "unclosed quote at column 6 of the query; ...".
class SyntaxError : public Error {
 public:
  SyntaxError(ErrorKind kind, const std::string& message, Box box, size_t column)
      : Error(kind, message), box_(box), column_(column) {}
  Box box() const { return box_; }
  // From 1, in characters.
  size_t column() const { return column_; }

 private:
  Box box_;
  size_t column_;
};

// Throws SyntaxError.
Parsed parse(const Input& input);

}  // namespace descry::syntax
