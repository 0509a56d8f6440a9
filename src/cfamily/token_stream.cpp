#include "cfamily/token_stream.h"

#include <algorithm>

namespace descry::cfamily {
namespace {

constexpr size_t bytes_tokenized_together = 8192;

}  // namespace

bool TokenStream::refill() {
  tokens_.clear();
  tokens_.reserve(bytes_tokenized_together / 2);
  at_ = 0;
  while (tokens_.empty() && tokenized_size_ < text_.size()) {
    const auto end = static_cast<uint32_t>(
        std::min(text_.find('\n', tokenized_size_ + bytes_tokenized_together), text_.size()));
    const auto later = std::ranges::partition_point(
        regions_, [end](const lang::Token& region) { return region.begin < end; });
    lang::tokenize(*language_, text_, {tokenized_size_, end}, {regions_.begin(), later}, tokens_);
    regions_ = {later, regions_.end()};
    // A comment or a string may run on past the line.
    tokenized_size_ = tokens_.empty() ? end : std::max(end, tokens_.back().end);
  }
  return !tokens_.empty();
}

}  // namespace descry::cfamily
