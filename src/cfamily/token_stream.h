// A text's tokens in order, made a few lines at a time: all at once, a table's take many times its size.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "lang/lexer.h"

namespace descry::cfamily {

class TokenStream {
 public:
  // `regions` is what lang::find_regions gave for the whole text.
  TokenStream(const lang::Language& language, std::string_view text, std::span<const lang::Token> regions)
      : language_(&language), text_(text), regions_(regions) {}

  std::string_view text() const { return text_; }
  bool has_next() { return at_ < tokens_.size() || refill(); }
  // Both only after has_next().
  lang::Token peek() const { return tokens_[at_]; }
  lang::Token take() { return tokens_[at_++]; }

 private:
  bool refill();

  const lang::Language* language_;
  std::string_view text_;
  std::span<const lang::Token> regions_;
  uint32_t tokenized_size_ = 0;
  std::vector<lang::Token> tokens_;
  size_t at_ = 0;
};

}  // namespace descry::cfamily
