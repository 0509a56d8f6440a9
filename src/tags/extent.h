// Where a definition ends, from the brackets, indentation or closing words that follow its name.
#pragma once

#include "tags/source.h"

namespace descry::tags {

constexpr bool is_container(lang::Kind kind) {
  return is_type(kind) || kind == lang::Kind::namespace_ || kind == lang::Kind::module;
}

class ExtentFinder {
 public:
  // `candidates` are in order of place.
  ExtentFinder(const Source& source, std::span<const Candidate> candidates)
      : source_(source), candidates_(candidates), budget_(source.size()) {}

  // The position just after the definition's last token.
  size_t end_of(size_t candidate);

 private:
  // Each takes the token of the name, and gives the last token.
  size_t by_brackets(size_t name);
  size_t by_indentation(size_t name);
  size_t by_enclosing(size_t name);
  size_t by_end_word(size_t name);
  size_t by_next(size_t name, size_t candidate);

  size_t indentation_at(size_t token) const {
    return source_.indentation(source_.line_of(source_[token].begin));
  }
  size_t last_on_line(size_t token);

  const Source& source_;
  std::span<const Candidate> candidates_;
  WorkBudget budget_;
};

}  // namespace descry::tags
