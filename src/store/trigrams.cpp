#include "store/trigrams.h"

#include <algorithm>

#include "base/unicode.h"
#include "store/key_lists_writer.h"

namespace descry::store {

size_t shared_prefix_size(std::string_view left, std::string_view right) {
  return std::mismatch(left.begin(), left.end(), right.begin(), right.end()).first - left.begin();
}

void add_trigrams(std::string_view text, size_t shared, std::string& folded, KeyListsWriter& trigrams) {
  if (is_ascii(text)) {
    folded = text.substr(shared < 2 ? 0 : shared - 2);
    for (char& byte : folded) byte = ascii_lower(byte);
  } else {
    folded = fold_case(text);
  }
  for_each_trigram(folded, Ending::closed, [&](Key key) { trigrams.add(key); });
}

}  // namespace descry::store
