#include "store/trigrams.h"

#include <algorithm>
#include <cstring>

#include "base/unicode.h"
#include "store/key_lists_writer.h"

namespace descry::store {

size_t shared_prefix_size(std::string_view left, std::string_view right) {
  constexpr size_t step = sizeof(uint64_t);
  const size_t most = std::min(left.size(), right.size());
  size_t size = 0;
  while (size + step <= most && std::memcmp(&left[size], &right[size], step) == 0) size += step;
  while (size < most && left[size] == right[size]) ++size;
  return size;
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
