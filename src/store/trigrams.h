// Keys for finding dictionary entries and paths by any part of their folded text.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "store/key_lists.h"

namespace descry::store {

class KeyListsWriter;

// Whether the text is known to end where the fragment does. An ending counts as one more character.
enum class Ending { open, closed };

template <class Visit>
void for_each_trigram(std::string_view folded, Ending ending, const Visit& visit) {
  uint32_t window = 0;
  for (size_t at = 0; at < folded.size(); ++at) {
    window = (window << 8 | static_cast<uint8_t>(folded[at])) & 0xFFFFFF;
    if (at >= 2) visit(to_key(window));
  }
  if (ending == Ending::closed && folded.size() >= 2) visit(to_key(window << 8 & 0xFFFFFF));
}

size_t shared_prefix_size(std::string_view left, std::string_view right);

// Gives the current item the trigrams of `text`, but for those of a `shared` prefix that it already has.
// `folded` is room to work in.
void add_trigrams(std::string_view text, size_t shared, std::string& folded, KeyListsWriter& trigrams);

}  // namespace descry::store
