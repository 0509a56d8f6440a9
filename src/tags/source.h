// A text's code tokens, with what it takes to walk them: lines, indentation and matching brackets.
#pragma once

#include <algorithm>
#include <span>
#include <string_view>
#include <vector>

#include "lang/definition.h"
#include "lang/lexer.h"

namespace descry::tags {

class Source {
 public:
  enum class Lines { all, unindented };

  // Comments are left out.
  Source(const lang::Language& language, std::string_view text, std::span<const lang::Token> regions,
         Lines lines);

  const lang::Description& language() const { return language_; }
  std::string_view text() const { return text_; }
  size_t size() const { return tokens_.size(); }
  const lang::Token& operator[](size_t index) const { return tokens_[index]; }

  // These four allow any index: past the end there is no token.
  std::string_view spelling(size_t index) const {
    return index < size() ? Range{tokens_[index].begin, tokens_[index].end}.of(text_) : std::string_view();
  }
  bool is(size_t index, lang::TokenKind kind) const { return index < size() && tokens_[index].kind == kind; }
  // Whether it is punctuation, and one of `bytes`.
  bool is_one_of(size_t index, std::string_view bytes) const {
    return is(index, lang::TokenKind::punctuation) &&
           bytes.find(text_[tokens_[index].begin]) != std::string_view::npos;
  }
  bool starts_line(size_t index) const { return index >= size() || links_[index].starts_line; }

  // By the language's rule for case.
  bool same_word(std::string_view left, std::string_view right) const;
  // For a bracket that is paired, its partner; otherwise itself.
  size_t partner(size_t index) const { return links_[index].partner; }
  // The `>` for a `<`, if it is near; otherwise itself.
  size_t closing_angle(size_t index) const;
  // The token that holds `position`, or else the first after it.
  size_t token_at(size_t position) const;

  uint32_t line_of(size_t position) const;
  // Without its line end; empty past the last.
  Range line(uint32_t number) const;
  // Of a line, in columns.
  size_t indentation(uint32_t number) const;

 private:
  struct Links {
    uint32_t partner : 31;
    uint32_t starts_line : 1;
  };

  void read_unindented_lines(const lang::Language& language, std::span<const lang::Token> regions);
  void link_tokens();

  const lang::Description& language_;
  std::string_view text_;
  std::vector<uint32_t> line_starts_;
  std::vector<lang::Token> tokens_;
  std::vector<Links> links_;
};

// A definition on its way from a pattern or from ctags to the index.
struct Candidate {
  // What it is may depend on what encloses it.
  enum class Role : uint8_t {
    definition,
    scope,       // Encloses others, but defines nothing: `extension Array`.
    field,       // Counts only directly inside a type.
    enumerator,  // Counts only directly inside an enumeration.
  };

  lang::Definition definition;  // `end_line` is 0 until it is known.
  Role role = Role::definition;
  uint32_t rank = 0;  // Among those for one place.
};

// Keeps searches that are short in real code from taking quadratic time in contrived code.
class WorkBudget {
 public:
  explicit WorkBudget(size_t input_size) : left_(input_size * 64 + 4096) {}
  // Whether there was enough.
  bool spend(size_t steps = 1) {
    left_ -= std::min(left_, steps);
    return left_ != 0;
  }

 private:
  size_t left_;
};

}  // namespace descry::tags
