#include "indexer/entry_list.h"

#include <cstring>
#include <queue>

#include "store/trigrams.h"

namespace descry::indexer {
namespace {

constexpr size_t most_packed_bytes = 8 << 10;
constexpr uint64_t most_bytes_to_read = 1 << 20;

// What stands before an entry's strings.
struct [[gnu::packed]] Head {
  uint64_t stamp;
  uint64_t object_stamp;
  int64_t modified;
  uint64_t size;
  uint64_t inode_or_address;  // By `needs_reading`.
  uint32_t revision_set;
  store::DocumentKind kind;
  store::Role role;
  bool needs_reading;
};

}  // namespace

Scratch new_scratch(const store::DataDirectory& data, size_t memory_budget) {
  return {data.path() / "scratch.tmp", memory_budget / 4};
}

void EntryWriter::add(const Entry& entry) {
  const store::Document& record = entry.record;
  const uint64_t inode_or_address =
      entry.needs_reading ? entry.inode : std::bit_cast<uint64_t>(record.address);
  const Head head{record.stamp, record.object_stamp, record.modified,
                  record.size,  inode_or_address,    record.revision_set,
                  record.kind,  record.role,         entry.needs_reading};
  bytes_ += store::bytes_of(std::span(&head, 1));
  const size_t shared = store::shared_prefix_size(entry.path, last_path_);
  store::put_varint(bytes_, shared);
  store::put_string(bytes_, std::string_view(entry.path).substr(shared));
  store::put_string(bytes_, entry.note);
  store::put_string(bytes_, entry.needs_reading ? entry.object : entry.language);
  last_path_ = entry.path;
  if (entry.needs_reading) {
    run_.files_to_read += 1;
    run_.bytes_to_read += record.size;
  }
  if (bytes_.size() >= most_packed_bytes || run_.bytes_to_read >= most_bytes_to_read) end_run();
}

void EntryWriter::add_all(const EntryList& list) {
  end_run();
  list_.insert(list_.end(), list.begin(), list.end());
}

void EntryWriter::end_run() {
  if (bytes_.empty()) return;
  run_.size = static_cast<uint32_t>(bytes_.size());
  run_.offset = scratch_.reserve(run_.size);
  scratch_.write(run_.offset, bytes_);
  list_.push_back(std::exchange(run_, {}));
  bytes_.clear();
  last_path_.clear();
}

EntryList EntryWriter::finish() {
  end_run();
  return std::exchange(list_, {});
}

Entry* EntryReader::next() {
  if (decoder_.done()) {
    if (runs_.empty()) return nullptr;
    bytes_.resize(runs_.front().size);
    scratch_->read(runs_.front().offset, bytes_);
    decoder_ = store::Decoder(store::bytes_of(bytes_));
    runs_ = runs_.subspan(1);
  }
  Head head;
  std::memcpy(&head, decoder_.bytes(sizeof head).data(), sizeof head);
  entry_.needs_reading = head.needs_reading;
  entry_.inode = head.needs_reading ? head.inode_or_address : 0;
  entry_.record = {
      .stamp = head.stamp,
      .object_stamp = head.object_stamp,
      .modified = head.modified,
      .size = head.size,
      .address = std::bit_cast<store::BlobAddress>(head.needs_reading ? 0 : head.inode_or_address),
      .revision_set = head.revision_set,
      .kind = head.kind,
      .role = head.role};
  entry_.path.resize(decoder_.varint());
  entry_.path += decoder_.string();
  entry_.note = decoder_.string();
  (head.needs_reading ? entry_.language : entry_.object).clear();
  (head.needs_reading ? entry_.object : entry_.language) = decoder_.string();
  return &entry_;
}

void merge_by_path(const Scratch& scratch, std::span<const EntryList> lists,
                   const std::function<void(size_t list, Entry&)>& visit) {
  using Front = std::pair<Entry*, size_t>;
  const auto follows = [](const Front& left, const Front& right) {
    return std::tie(left.first->path, left.second) > std::tie(right.first->path, right.second);
  };
  std::priority_queue<Front, std::vector<Front>, decltype(follows)> fronts(follows);
  std::vector<EntryReader> readers;
  readers.reserve(lists.size());
  for (const EntryList& list : lists) {
    if (Entry* first = readers.emplace_back(scratch, list).next()) fronts.emplace(first, readers.size() - 1);
  }
  while (!fronts.empty()) {
    Front front = fronts.top();
    fronts.pop();
    // Lists seldom interleave, so one mostly stays ahead.
    while (front.first != nullptr && (fronts.empty() || follows(fronts.top(), front))) {
      visit(front.second, *front.first);
      front.first = readers[front.second].next();
    }
    if (front.first != nullptr) fronts.push(front);
  }
}

}  // namespace descry::indexer
