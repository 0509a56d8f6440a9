// Tells of each word of a block, in turn, whether it is code, and whether it may be a call.
#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <string_view>

#include "base/unicode.h"
#include "lang/token.h"
#include "store/dictionary_writer.h"

namespace descry::store {

class WordSigns {
 public:
  // The arguments are those of BlockIndexer::add_block().
  WordSigns(std::string_view text, uint32_t offset, std::span<const lang::Token> regions,
            std::span<const lang::Definition> definitions)
      : text_(text), offset_(offset), regions_(regions), definitions_(definitions) {}

  [[gnu::always_inline]] unsigned of(Range word) {
    if (word.begin >= span_end_) enter_span_at(word.begin);
    if (!is_code_) return DictionaryWriter::outside_code;
    uint32_t next = after_spacing(word.end);
    if (next < span_end_ && text_[next] == '<') next = after_template_arguments(next);
    // What follows a comment, a string or the block's end is not looked at.
    const bool may_be_call = next >= span_end_ || openers[static_cast<uint8_t>(text_[next])];
    return DictionaryWriter::in_code | (may_be_call && !is_defined(word) ? DictionaryWriter::may_be_call : 0);
  }

 private:
  // A macro's mark, a line's continuation or a wide space may come before the bracket.
  static constexpr std::array<bool, 256> openers = [] {
    std::array<bool, 256> table{};
    for (size_t byte = 0; byte < table.size(); ++byte)
      table[byte] = byte >= 0x80 || byte == '(' || byte == '!' || byte == '\\';
    return table;
  }();

  uint32_t after_spacing(uint32_t at) const {
    at += text_.data()[at] == ' ' ? 1 : 0;
    while (at < span_end_ && is_spacing(text_[at])) ++at;
    return at;
  }

  // Stops at what shows the bracket to be a comparison. Gives the span's end if it cannot tell.
  uint32_t after_template_arguments(uint32_t at) const {
    constexpr uint32_t most_bytes = 100;
    const uint32_t end = std::min(span_end_, at + most_bytes);
    for (uint32_t depth = 0; at < end; ++at) {
      const char byte = text_[at];
      if (byte == ';' || byte == '{' || byte == '=') return at;
      if (byte == '<') ++depth;
      if (byte == '>' && text_[at - 1] != '-' && --depth == 0) return after_spacing(at + 1);
    }
    return span_end_;
  }

  // A span is all code, or one comment or string.
  void enter_span_at(uint32_t position) {
    while (!regions_.empty() && regions_.front().end <= offset_ + position) regions_ = regions_.subspan(1);
    is_code_ = regions_.empty() || regions_.front().begin > offset_ + position;
    span_end_ = text_.size();
    if (regions_.empty()) return;
    span_end_ = std::min(span_end_, (is_code_ ? regions_.front().begin : regions_.front().end) - offset_);
  }

  bool is_defined(Range word) {
    for (; !definitions_.empty() && definitions_.front().place.begin < offset_ + word.end;
         definitions_ = definitions_.subspan(1)) {
      defined_to_ = definitions_.front().place.end;
    }
    return defined_to_ > offset_ + word.begin;
  }

  std::string_view text_;
  uint32_t offset_;
  std::span<const lang::Token> regions_;
  std::span<const lang::Definition> definitions_;
  bool is_code_ = true;
  uint32_t span_end_ = 0;
  uint32_t defined_to_ = 0;
};

}  // namespace descry::store
