#include "navigation/path_endings.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "base/unicode.h"
#include "store/trigrams.h"

namespace descry::navigation {
namespace {

using store::DocumentId;

// Both these and making the table take time in proportion to the number of files.
constexpr size_t searches_worth_a_table = 400;

}  // namespace

bool PathEndings::ends_with(DocumentId id, std::string_view ending) const {
  const std::string_view path = view_.catalog().path(id);
  return path.ends_with(ending) &&
         (path.size() == ending.size() || path[path.size() - ending.size() - 1] == '/') && view_.contains(id);
}

void PathEndings::find_by_trigrams(std::string_view ending, std::vector<DocumentId>& found) const {
  const store::Catalog& catalog = view_.catalog();
  std::vector<store::Key> keys;
  store::for_each_trigram(fold_case(file_name_of(ending)), store::Ending::closed,
                          [&](store::Key key) { keys.push_back(key); });
  if (keys.empty()) return;
  catalog.path_trigrams().having_all(keys).for_each([&](uint32_t group) {
    const DocumentId end = std::min(catalog.size(), (group + 1) * store::paths_per_group);
    for (DocumentId id = group * store::paths_per_group; id < end; ++id) {
      if (ends_with(id, ending)) found.push_back(id);
    }
  });
}

void PathEndings::find_by_name(std::string_view ending, std::vector<DocumentId>& found) {
  const DocumentId none = view_.catalog().size();
  const auto first_for = [&](std::string_view path) -> DocumentId& {
    return first_by_name_[hash64(file_name_of(path)) & (first_by_name_.size() - 1)];
  };
  if (first_by_name_.empty()) {
    first_by_name_.assign(std::bit_ceil(none / 2 + 1), none);
    next_.resize(none);
    for (DocumentId id = none; id-- > 0;) next_[id] = std::exchange(first_for(view_.catalog().path(id)), id);
  }
  for (DocumentId id = first_for(ending); id != none; id = next_[id]) {
    if (ends_with(id, ending)) found.push_back(id);
  }
}

const std::vector<DocumentId>& PathEndings::find(const std::string& ending) {
  const auto [entry, is_new] = known_.try_emplace(ending);
  if (!is_new) return entry->second;
  if (known_.size() <= searches_worth_a_table) {
    find_by_trigrams(ending, entry->second);
  } else {
    find_by_name(ending, entry->second);
  }
  return entry->second;
}

}  // namespace descry::navigation
