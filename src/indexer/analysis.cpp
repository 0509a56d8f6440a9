#include "indexer/analysis.h"

#include <fcntl.h>
#include <sys/stat.h>

#include "base/error.h"
#include "base/parallel.h"
#include "content/content.h"
#include "indexer/known_contents.h"
#include "indexer/roles.h"
#include "indexer/work_shares.h"
#include "tags/definition_finder.h"
#include "vcs/git_plumbing.h"

namespace descry::indexer {
namespace {

using store::DocumentKind;

// Less than this is not worth another worker and its segment.
constexpr uint64_t least_bytes_for_worker = 2 << 20;
constexpr size_t largest_kept_buffer = size_t{8} << 20;
// Jobs with more to read are left until the others are done, and then taken one at a time.
constexpr uint64_t largest_shared_job = 25 << 20;
// The list of so many files takes memory enough that the segments must do with less.
constexpr uint64_t many_files = 200'000;

// A pipe or a terminal may have taken a file's place.
constexpr int source_flags = O_RDONLY | O_NONBLOCK | O_NOCTTY;

struct Job {
  const Run* run;
  const ProjectSource* project;
  EntryList result;
};

class Worker {
 public:
  Worker(const AnalysisContext& context, KnownContents& known, size_t memory_budget)
      : context_(context),
        known_(known),
        finder_(context.scan.config.indexing.ctags),
        writer_(context.segments, memory_budget) {}

  // Returns what takes the run's place.
  EntryList process(const Job& job) {
    read_ahead(job);
    EntryWriter done(context_.scan.scratch);
    for (EntryReader reader(context_.scan.scratch, {job.run, 1}); Entry* entry = reader.next();) {
      if (!entry->needs_reading || process(*entry, *job.project)) done.add(*entry);
    }
    return done.finish();
  }

  void finish() { writer_.finish(); }
  size_t stored() const { return stored_; }

 private:
  // Only a hint: the disk fetches the job's files together, and while we compute.
  void read_ahead(const Job& job) const {
    for (EntryReader reader(context_.scan.scratch, {job.run, 1}); const Entry* entry = reader.next();) {
      if (!entry->needs_reading || !entry->object.empty() || entry->record.kind != DocumentKind::file)
        continue;
      const fs::path path = context_.scan.config.source_root / entry->path;
      const FileDescriptor file(open(path.c_str(), source_flags | O_CLOEXEC));
      if (file) posix_fadvise(file.get(), 0, 0, POSIX_FADV_WILLNEED);
    }
  }

  // Returns whether the file still exists.
  bool process(Entry& entry, const ProjectSource& project) {
    context_.scan.cancellation.check();
    const uint64_t size = entry.record.size;
    if (size > largest_kept_buffer) writer_.make_room();
    const bool exists = read(entry, project);
    if (std::exchange(entry.needs_reading, false)) settle(entry, project);
    if (std::max(bytes_.size(), decoded_.size()) > largest_kept_buffer) release_buffers();
    writer_.finish_if_full();
    context_.scan.progress.bytes_read += size;
    return exists;
  }

  void settle(Entry& entry, const ProjectSource& project) {
    if (entry.record.kind == DocumentKind::link) {
      entry.note = bytes_;
      return;
    }
    const content::Content content =
        content::read(entry.path, bytes_, {context_.languages, project.settings.encoding}, decoded_);
    entry.record.size = bytes_.size();
    entry.record.role =
        role_of(std::string_view(entry.path).substr(project.settings.path.size()), content.text);
    entry.language = content.language->name();

    uint64_t seed =
        hash64(entry.language, context_.scan.previous.manifest().key_seed ^ content.language->fingerprint());
    if (!content.format.reversible) seed = hash64(content.text, seed);
    const Hash128 key = hash128(bytes_, seed);
    const StoredContent stored = known_.find_or_store(key, [&] { return store_content(key, content); });
    entry.record.address = stored.address;
    entry.note = content.problem.empty() ? stored.problem : content.problem;
    if (stored.worth_retrying) entry.record.stamp = entry.record.object_stamp = 0;
  }

  void release_buffers() {
    // Assigning an empty string would keep the capacity.
    std::string().swap(bytes_);
    std::string().swap(decoded_);
    lexed_ = {};
  }

  void read_from_disk(Entry& entry) {
    const fs::path path = context_.scan.config.source_root / entry.path;
    const FileDescriptor file(path, source_flags);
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

  // Returns whether the file still exists. One that cannot be read no longer needs reading.
  bool read(Entry& entry, const ProjectSource& project) {
    try {
      if (entry.object.empty()) {
        read_from_disk(entry);
      } else {
        if (objects_of_ != &project) objects_.emplace(*project.repository);
        objects_of_ = &project;
        objects_->read(entry.object, bytes_);
      }
      if (entry.needs_reading) entry.expect_file(bytes_.size());
    } catch (const Error& error) {
      // The cause without the full path, which readers of the index need not know.
      const std::string_view message = error.what();
      entry.record.stamp = entry.record.object_stamp = 0;
      entry.skip(DocumentKind::skipped_file,
                 "cannot be read:" + std::string(message.substr(message.rfind(':') + 1)));
      return !entry.object.empty() || error.kind() != ErrorKind::not_found;
    }
    return true;
  }

  StoredContent store_content(Hash128 key, const content::Content& content) {
    lexed_.assign(*content.language, content.text);
    tags::Found found = finder_.find(*content.language, content.text, lexed_.regions);
    if (found.worth_retrying) {
      // Under another key, so that the next update tries again, yet does not store a second failure.
      key.high = ~key.high;
      if (const std::optional<StoredContent> earlier = known_.find(key))
        return {earlier->address, found.problem, true};
    }
    store::keep_storable(found.definitions, content.text);
    ++stored_;
    const auto release_bytes = [&] {
      const bool text_is_a_copy = content.text.data() == decoded_.data();
      if (!text_is_a_copy || bytes_.size() <= largest_kept_buffer) return;
      bytes_.clear();
      bytes_.shrink_to_fit();
    };
    return {writer_.add({key, bytes_, content.format, lexed_, found.definitions, release_bytes}),
            found.problem, found.worth_retrying};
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

// Returns the number of new blobs.
size_t run_jobs(std::span<Job* const> jobs, size_t workers, size_t memory_budget,
                const AnalysisContext& context, KnownContents& known) {
  if (jobs.empty()) return 0;
  std::atomic<size_t> stored = 0;
  WorkShares::run(jobs.size(), workers, [&](const WorkShares::NextJob& next) {
    Worker worker(context, known, memory_budget);
    while (const std::optional<size_t> job = next()) jobs[*job]->result = worker.process(*jobs[*job]);
    worker.finish();
    stored += worker.stored();
  });
  return stored;
}

// In the listings, each job's run gives way to its result.
void replace_runs(std::span<ProjectListing> listings, const std::vector<Job>& jobs, Scratch& scratch) {
  auto job = jobs.begin();
  for (ProjectListing& listing : listings) {
    EntryWriter writer(scratch);
    for (const Run& run : listing.entries)
      writer.add_all(run.files_to_read > 0 ? job++->result : EntryList{run});
    listing.entries = writer.finish();
  }
}

}  // namespace

size_t analyse(std::span<const ProjectSource> sources, std::span<ProjectListing> listings,
               const AnalysisContext& context) {
  std::vector<Job> jobs;
  uint64_t files = 0;
  uint64_t bytes = 0;
  for (size_t at = 0; at < sources.size(); ++at) {
    for (const Run& run : listings[at].entries) {
      if (run.files_to_read > 0) jobs.push_back({&run, &sources[at]});
      files += run.files_to_read;
      bytes += run.bytes_to_read;
    }
  }
  if (jobs.empty()) return 0;
  context.scan.progress.bytes_to_read = bytes;
  const auto threads = static_cast<size_t>(context.scan.config.indexing.threads);
  const size_t workers =
      std::clamp<size_t>(bytes / least_bytes_for_worker, 1, threads == 0 ? core_count() : threads);

  size_t memory_budget = context.scan.options.memory_budget;
  if (files > many_files) memory_budget -= memory_budget / 6;

  KnownContents known(context.scan.previous, context.scan.scratch, files);
  std::vector<Job*> shared;
  std::vector<Job*> large;
  for (Job& job : jobs) (job.run->bytes_to_read > largest_shared_job ? large : shared).push_back(&job);
  size_t stored = run_jobs(shared, workers, memory_budget, context, known);
  stored += run_jobs(large, 1, memory_budget, context, known);
  replace_runs(listings, jobs, context.scan.scratch);
  return stored;
}

}  // namespace descry::indexer
