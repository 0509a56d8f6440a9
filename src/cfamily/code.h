// A file's code as the reader sees it: no comments or directives, operators joined, brackets paired.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cfamily/code_builder.h"
#include "cfamily/token_stream.h"
#include "lang/definition.h"

namespace descry::cfamily {

// Of a token. 0 is an `end` token, and so stands for none.
using Index = uint32_t;

// Limits on what is copied into a definition, which keep the output linear in the text.
constexpr size_t max_signature_size = 1024;
constexpr size_t max_container_size = 255;

class Code {
 public:
  // Appends the macros that the directives define to `macros`. The text must outlive this.
  Code(const TokenStream& tokens, Dialect dialect, std::vector<lang::Definition>& macros);

  Dialect dialect() const { return dialect_; }
  // A few tokens past the last can be read.
  const CodeToken& operator[](Index at) const { return tokens_[at]; }
  Tag tag(Index at) const { return tokens_[at].tag; }
  uint32_t line(Index at) const { return tokens_[at].line; }
  Index partner(Index at) const { return tokens_[at].partner; }
  std::string_view text(Index at) const {
    return {text_.data() + tokens_[at].begin, tokens_[at].end - tokens_[at].begin};
  }
  bool starts_line(Index at) const { return line(at) != line(at - 1); }

  // Past this token, or past the group or template arguments that it opens.
  Index next(Index at) const { return (partner(at) > at ? partner(at) : at) + 1; }
  // Past the group at `at`, if `opener` starts one there.
  Index skip(Index at, Tag opener) const { return tag(at) == opener && partner(at) != 0 ? next(at) : at; }
  bool is_bracketed_attribute(Index at) const { return tag(at) == '[' && tag(at + 1) == '['; }
  // The comma or closer that ends the list item at `at`.
  Index item_end(Index at) const;
  // The tokens from `begin` to `end` on one line, with single spaces where they have spacing.
  std::string spelling(Index begin, Index end) const;

 private:
  std::string_view text_;
  Dialect dialect_;
  std::vector<CodeToken> tokens_;
};

}  // namespace descry::cfamily
