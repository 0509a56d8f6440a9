#include "indexer/analysis.h"

#include <fcntl.h>
#include <sys/stat.h>

#include <boost/unordered/unordered_flat_map.hpp>
#include <deque>
#include <map>

#include "base/error.h"
#include "base/parallel.h"
#include "content/content.h"
#include "indexer/roles.h"
#include "indexer/work_shares.h"
#include "tags/definition_finder.h"
#include "vcs/git_plumbing.h"

namespace descry::indexer {
namespace {

using store::DocumentKind;

// Less than this is not worth another worker and its segment.
constexpr uint64_t least_bytes_for_worker = 2 << 20;
// For fewer, looking through every stored key each time is quicker than making a table of them.
constexpr size_t fewest_claims_for_table = 16;
constexpr size_t largest_kept_buffer = size_t{8} << 20;

// Where one distinct content is stored. Whoever claims its key first fills it in.
struct Slot {
  store::BlobAddress address;
  bool worth_retrying = false;
  std::unique_ptr<std::string> problem;
};

// Thread-safe.
class KnownContents {
 public:
  KnownContents(const PreviousIndex& previous, size_t claims)
      : previous_(previous), searches_previous_(claims < fewest_claims_for_table) {
    if (searches_previous_) return;
    size_t count = 0;
    for (const auto& segment : previous.segments()) count += segment ? segment->blob_count() : 0;
    by_key_.reserve(count);
    add_previous([](Hash128) { return true; });
  }

  // The key's slot, and whether it is the caller's to fill.
  std::pair<Slot*, bool> claim(Hash128 key) {
    const std::scoped_lock lock(mutex_);
    if (searches_previous_) add_previous([key](Hash128 stored) { return stored == key; });
    const auto [found, is_new] = by_key_.try_emplace(key);
    if (is_new) found->second = &slots_.emplace_back();
    return {found->second, is_new};
  }

 private:
  template <class Wanted>
  void add_previous(const Wanted& is_wanted) {
    for (uint32_t number = 0; number < previous_.segments().size(); ++number) {
      const store::Segment* segment = previous_.segments()[number].get();
      for (store::BlobId blob = 0; segment != nullptr && blob < segment->blob_count(); ++blob) {
        const Hash128 key = segment->blob(blob).key;
        if (is_wanted(key)) by_key_.emplace(key, &slots_.emplace_back(Slot{{number, blob}}));
      }
    }
  }

  struct KeyHash {
    size_t operator()(Hash128 key) const { return key.low; }
  };
  const PreviousIndex& previous_;
  bool searches_previous_;
  std::mutex mutex_;
  std::deque<Slot> slots_;
  boost::unordered_flat_map<Hash128, Slot*, KeyHash> by_key_;
};

class Worker {
 public:
  Worker(const AnalysisContext& context, KnownContents& known)
      : context_(context),
        known_(known),
        finder_(context.scan.config.indexing.ctags),
        writer_(context.segments, context.scan.options.memory_budget) {}

  // Returns the slot that will hold the entry's blob, or null if it has none.
  const Slot* process(const Job& job) {
    Entry& entry = *job.entry;
    if (!read(job)) return nullptr;
    if (entry.record.kind == DocumentKind::link) {
      entry.note = bytes_;
      return nullptr;
    }
    const content::Content content =
        content::read(entry.path, bytes_, {context_.languages, job.project->settings.encoding}, decoded_);
    entry.record.size = bytes_.size();
    entry.record.role =
        role_of(std::string_view(entry.path).substr(job.project->settings.path.size()), content.text);
    entry.language = content.language->name();
    entry.note = content.problem;

    uint64_t seed =
        hash64(entry.language, context_.previous.manifest().key_seed ^ content.language->fingerprint());
    if (!content.format.reversible) seed = hash64(content.text, seed);
    const Hash128 key = hash128(bytes_, seed);
    const auto [slot, is_new] = known_.claim(key);
    if (is_new) store_content(key, content, *slot);
    if (std::max(bytes_.size(), decoded_.size()) > largest_kept_buffer) release_buffers();
    return slot;
  }

  void finish() { writer_.finish(); }
  size_t stored() const { return stored_; }

 private:
  void release_buffers() {
    // Assigning an empty string would keep the capacity.
    std::string().swap(bytes_);
    std::string().swap(decoded_);
    lexed_ = {};
  }

  void read_from_disk(Entry& entry) {
    const fs::path path = context_.scan.config.source_root / entry.path;
    const FileDescriptor file(path, O_RDONLY | O_NONBLOCK | O_NOCTTY);
    struct stat status{};
    std::error_code gone;
    // Since the scan, an editor may have replaced it, or someone may have put a link in its way.
    if (fstat(file.get(), &status) != 0 || !S_ISREG(status.st_mode) ||
        (status.st_ino != entry.inode && fs::canonical(path, gone) != path)) {
      throw Error(ErrorKind::not_found, "it is no longer the same file");
    }
    entry.expect_file(status.st_size);
    if (entry.needs_reading) read_all(file.get(), "it", bytes_);
  }

  bool read(const Job& job) {
    Entry& entry = *job.entry;
    try {
      if (entry.object.empty()) {
        read_from_disk(entry);
      } else {
        if (objects_of_ != job.project) objects_.emplace(*job.project->repository);
        objects_of_ = job.project;
        objects_->read(entry.object, bytes_);
      }
      if (entry.needs_reading) entry.expect_file(bytes_.size());
    } catch (const Error& error) {
      // The cause without the full path, which readers of the index need not know.
      const std::string_view message = error.what();
      entry.is_gone = entry.object.empty() && error.kind() == ErrorKind::not_found;
      entry.record.stamp = entry.record.object_stamp = 0;
      entry.skip(DocumentKind::skipped_file,
                 "cannot be read:" + std::string(message.substr(message.rfind(':') + 1)));
    }
    return entry.needs_reading;
  }

  void store_content(Hash128 key, const content::Content& content, Slot& slot) {
    lexed_.assign(*content.language, content.text);
    tags::Found found = finder_.find(*content.language, content.text, lexed_.regions);
    if (!found.problem.empty()) slot.problem = std::make_unique<std::string>(found.problem);
    slot.worth_retrying = found.worth_retrying;
    if (found.worth_retrying) {
      // Under another key, so that the next update tries again, yet does not store a second failure.
      key.high = ~key.high;
      const auto [earlier, is_new] = known_.claim(key);
      if (!is_new) {
        slot.address = earlier->address;
        return;
      }
    }
    store::keep_storable(found.definitions, content.text);
    slot.address = writer_.add({key, bytes_, content.format, lexed_, found.definitions});
    ++stored_;
  }

  const AnalysisContext& context_;
  KnownContents& known_;
  tags::DefinitionFinder finder_;
  SegmentPool::Writer writer_;
  std::optional<vcs::ObjectReader> objects_;
  const ProjectSource* objects_of_ = nullptr;
  std::string bytes_;
  std::string decoded_;
  store::LexedText lexed_;
  size_t stored_ = 0;
};

void settle(Entry& entry, const Slot& slot, const PreviousIndex& previous) {
  entry.record.address = slot.address;
  if (slot.worth_retrying) entry.record.stamp = entry.record.object_stamp = 0;
  if (!entry.note.empty()) return;
  if (slot.problem) {
    entry.note = *slot.problem;
  } else if (slot.address.segment < previous.segments().size()) {
    entry.note = previous.note_of(slot.address);
  }
}

}  // namespace

size_t analyse(const std::vector<Job>& jobs, const AnalysisContext& context) {
  if (jobs.empty()) return 0;
  uint64_t bytes = 0;
  for (const Job& job : jobs) bytes += job.entry->record.size;
  Progress& progress = context.scan.progress;
  progress.bytes_to_read = bytes;
  const auto threads = static_cast<size_t>(context.scan.config.indexing.threads);
  const size_t workers =
      std::clamp<size_t>(bytes / least_bytes_for_worker, 1, threads == 0 ? core_count() : threads);

  KnownContents known(context.previous, jobs.size());
  std::vector<const Slot*> slots(jobs.size());
  std::atomic<size_t> stored = 0;
  WorkShares::run(jobs.size(), workers, [&](const WorkShares::NextJob& next) {
    Worker worker(context, known);
    while (const std::optional<size_t> job = next()) {
      context.scan.cancellation.check();
      const uint64_t size = jobs[*job].entry->record.size;
      slots[*job] = worker.process(jobs[*job]);
      progress.bytes_read += size;
    }
    worker.finish();
    stored += worker.stored();
  });
  for (size_t job = 0; job < jobs.size(); ++job) {
    if (slots[job] != nullptr) settle(*jobs[job].entry, *slots[job], context.previous);
  }
  return stored;
}

}  // namespace descry::indexer
