#include "indexer/update.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.h"
#include "base/hash.h"
#include "base/parallel.h"
#include "indexer/analysis.h"
#include "indexer/compaction.h"
#include "indexer/drafting.h"
#include "indexer/remembered.h"
#include "mirrors/mirrors.h"

namespace descry::indexer {
namespace {

bool lists(const std::vector<std::string>& names, std::string_view name) {
  return std::find(names.begin(), names.end(), name) != names.end();
}

// Changes with whatever decides which files a revision has, or how they are read.
std::string fingerprint_of(const config::Config& config, const lang::Languages& languages) {
  const config::Indexing& indexing = config.indexing;
  uint64_t hash = reading_fingerprint(config, languages);
  const auto add = [&hash](const config::FileSelection& files) {
    for (const auto* patterns : {&files.ignore, &files.include, &files.keep}) {
      for (const std::string& pattern : *patterns) hash = hash64(pattern, hash);
      hash = hash64("/", hash);
    }
  };
  add(indexing.files);
  for (const config::Project& project : indexing.projects) {
    add(project.files);
    hash = hash64(project.path + '/' + project.encoding, hash);
  }
  return std::to_string(hash64(indexing.encoding, hash));
}

// One attempt at an update, with the writing lock held.
class Update {
 public:
  Update(const store::DataDirectory& data, const config::Config& config, const UpdateOptions& options,
         Progress& progress, const Cancellation& cancellation)
      : data_(data),
        data_path_(fs::canonical(data.path())),
        previous_(data),
        manifest_(previous_.manifest()),
        settings_(settle_settings(config, options, data_path_, manifest_)),
        languages_(settings_.config.languages),
        scratch_(new_scratch(data, options.memory_budget)),
        context_{settings_.config, data_path_, options, previous_, scratch_, progress, cancellation} {}

  Summary run() {
    // What a killed run left behind may be what fills the disk.
    if (manifest_.generation != 0) data_.remove_unused(manifest_);
    find_sources();
    std::vector<ProjectListing> listings = list_projects();
    SegmentPool segments(data_, previous_);
    summary_.files_analysed = analyse(sources_, listings, {context_, languages_, segments});
    describe_projects(listings);

    CatalogDraft draft;
    const auto describe = [this](const store::NewDocument& document) { describe_document(document); };
    summary_.published = draft_catalog(std::move(listings), context_, describe, draft) ||
                         manifest_.remembered != previous_.manifest().remembered ||
                         manifest_.source_root != previous_.manifest().source_root;
    context_.cancellation.check();
    if (summary_.published) segments.publish(draft, scratch_, manifest_);
    return summary_;
  }

  const lang::Languages& languages() const { return languages_; }

 private:
  void find_sources() {
    const UpdateOptions& options = context_.options;
    if (options.before_listing) options.before_listing(manifest_.source_root, "");
    sources_ =
        find_projects(settings_.config, languages_, store::DataDirectory(data_path_), summary_.problems);
    for (const std::string& name : options.only_projects) {
      const auto has_name = [&](const ProjectSource& source) { return source.settings.name == name; };
      if (std::none_of(sources_.begin(), sources_.end(), has_name) && previous_.project(name) == nullptr) {
        throw Error(ErrorKind::invalid_input, fmt::format("there is no project \"{}\"", name));
      }
    }
    std::string& stored = manifest_.remembered["selection"];
    const std::string fingerprint = fingerprint_of(settings_.config, languages_);
    context_.settings_are_unchanged = stored == fingerprint;
    if (options.only_projects.empty()) stored = fingerprint;
    std::erase_if(sources_, [&](const ProjectSource& source) {
      return lists(settings_.dropped_projects, source.settings.name) || is_left_alone(source.settings.name);
    });
  }

  bool is_left_alone(std::string_view project) const {
    return !context_.options.only_projects.empty() && !lists(context_.options.only_projects, project);
  }

  // In the order of `sources_`, followed by the projects that stay as they were.
  std::vector<ProjectListing> list_projects() {
    std::vector<ProjectListing> listings(sources_.size());
    parallel_for(sources_.size(), [&](size_t at) { listings[at] = list_project(sources_[at], context_); });
    if (previous_.catalog() == nullptr) return listings;

    std::error_code unreadable;
    const bool root_is_empty = settings_.config.indexing.directories_are_projects == true &&
                               fs::is_empty(manifest_.source_root, unreadable) &&
                               manifest_.source_root == previous_.manifest().source_root;
    for (const store::Project& project : previous_.catalog()->projects()) {
      const auto has_name = [&](const ProjectSource& source) { return source.settings.name == project.name; };
      if (!root_is_empty && !is_left_alone(project.name)) continue;
      if (lists(settings_.dropped_projects, project.name) ||
          std::any_of(sources_.begin(), sources_.end(), has_name))
        continue;
      listings.push_back(previous_listing(project, context_));
      if (root_is_empty)
        listings.back().project.problem =
            "the source root is suddenly empty, as if unmounted, so its last index is kept";
    }
    return listings;
  }

  void describe_projects(const std::vector<ProjectListing>& listings) {
    summary_.has_revisions = std::any_of(sources_.begin(), sources_.end(), [](const ProjectSource& source) {
      return source.repository.has_value();
    });
    for (const ProjectListing& listing : listings) {
      if (!listing.project.problem.empty())
        summary_.problems.push_back({listing.project.name, listing.project.problem});
    }
  }

  void describe_document(const store::NewDocument& document) {
    const store::DocumentKind kind = document.record.kind;
    summary_.files += kind == store::DocumentKind::file ? 1 : 0;
    summary_.bytes += kind == store::DocumentKind::file ? document.record.size : 0;
    if (!document.note.empty() && kind != store::DocumentKind::link)
      summary_.problems.push_back({document.path, document.note});
  }

  const store::DataDirectory& data_;
  fs::path data_path_;
  PreviousIndex previous_;
  store::Manifest manifest_;
  EffectiveSettings settings_;
  lang::Languages languages_;
  Scratch scratch_;
  ScanContext context_;
  std::vector<ProjectSource> sources_;
  Summary summary_;
};

uint64_t size_of_index(const store::DataDirectory& data) {
  const store::Manifest manifest = data.read_manifest();
  uint64_t size = fs::file_size(data.path() / manifest.catalog.name);
  for (const store::FileName& segment : manifest.segments) size += fs::file_size(data.path() / segment.name);
  return size;
}

}  // namespace

Summary update(const store::DataDirectory& data, const config::Config& config, const UpdateOptions& options,
               Progress& progress, const Cancellation& cancellation) {
  // A mistyped source root must not leave a data directory behind.
  if (!config.source_root.empty()) resolve_source_root(config.source_root);
  if (options.fetch_remotes)
    mirrors::fetch_remotes(data, config.indexing, options.only_projects, cancellation);
  const FileLock lock = data.lock_for_writing();
  // Damage that an attempt runs into is marked, so the next attempt does without that file.
  constexpr int most_attempts = 8;
  for (int attempt = 1;; ++attempt) {
    progress.files_found = progress.bytes_to_read = progress.bytes_read = 0;
    try {
      Update update(data, config, options, progress, cancellation);
      Summary summary = update.run();
      if (summary.published) compact(data, update.languages(), options.memory_budget, cancellation);
      summary.index_bytes = size_of_index(data);
      return summary;
    } catch (const Error& error) {
      if (error.kind() != ErrorKind::damaged_index || attempt == most_attempts) throw;
    }
  }
}

}  // namespace descry::indexer
