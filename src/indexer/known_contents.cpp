#include "indexer/known_contents.h"

#include <algorithm>

namespace descry::indexer {
namespace {

// For fewer, looking through every stored key each time is quicker than making a table of them.
constexpr size_t fewest_searches_for_table = 16;

}  // namespace

KnownContents::KnownContents(const PreviousIndex& previous, Scratch& scratch, size_t most_added)
    : previous_(previous),
      scratch_(scratch),
      added_start_(scratch.reserve(most_added * sizeof(Added))),
      searches_previous_(most_added < fewest_searches_for_table) {
  for (const auto& segment : previous.segments())
    segment_starts_.push_back(segment_starts_.back() + (segment ? segment->blob_count() : 0));
  if (searches_previous_) return;
  numbers_.reserve(previous_count() + most_added);
  load_previous([](Hash128) { return true; });
}

void KnownContents::load_previous(const std::function<bool(Hash128)>& is_wanted) {
  for (uint32_t segment = 0; segment < previous_.segments().size(); ++segment) {
    const Range numbers{segment_starts_[segment], segment_starts_[segment + 1]};
    for (store::BlobId blob = 0; blob < numbers.size(); ++blob) {
      if (is_wanted(previous_.key_of({segment, blob}))) numbers_.insert(numbers.begin + blob);
    }
    previous_.count_read(numbers.size() * sizeof(store::Blob));
  }
}

store::BlobAddress KnownContents::previous_address(Number number) const {
  const auto start = std::upper_bound(segment_starts_.begin(), segment_starts_.end(), number) - 1;
  return {static_cast<uint32_t>(start - segment_starts_.begin()), number - *start};
}

KnownContents::Added KnownContents::added(Number number) const {
  Added record;
  scratch_.read(added_start_ + (number - previous_count()) * sizeof record,
                {reinterpret_cast<char*>(&record), sizeof record});
  return record;
}

Hash128 KnownContents::key_of(Number number) const {
  return number < previous_count() ? previous_.key_of(previous_address(number)) : added(number).key;
}

std::optional<StoredContent> KnownContents::find(Hash128 key) {
  const std::scoped_lock lock(mutex_);
  if (searches_previous_) load_previous([key](Hash128 stored) { return stored == key; });
  const auto found = numbers_.find(key);
  if (found == numbers_.end()) return std::nullopt;
  if (*found < previous_count()) {
    previous_.count_documents_read(1);
    const store::BlobAddress address = previous_address(*found);
    return StoredContent{address, std::string(previous_.note_of(address))};
  }
  const Added record = added(*found);
  StoredContent content{record.address, std::string(record.problem_size, '\0'), record.worth_retrying};
  scratch_.read(record.problem_offset, content.problem);
  return content;
}

void KnownContents::add(Hash128 key, const StoredContent& content) {
  const Added record{key, content.address, scratch_.reserve(content.problem.size()),
                     static_cast<uint32_t>(content.problem.size()), content.worth_retrying};
  scratch_.write(record.problem_offset, content.problem);
  const std::scoped_lock lock(mutex_);
  scratch_.write(added_start_ + added_count_ * sizeof record, store::bytes_of(std::span(&record, 1)));
  numbers_.insert(previous_count() + added_count_++);
}

StoredContent KnownContents::find_or_store(Hash128 key, const std::function<StoredContent()>& store) {
  const std::scoped_lock storing(storing_[key.high % storing_.size()]);
  if (std::optional<StoredContent> known = find(key)) return std::move(*known);
  StoredContent content = store();
  add(key, content);
  return content;
}

}  // namespace descry::indexer
