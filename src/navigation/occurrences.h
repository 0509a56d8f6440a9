// Finds where a name stands in code, nearest files first, on all cores and within limits.
#pragma once

#include <functional>
#include <map>

#include "base/literal_finder.h"
#include "navigation/crew.h"

namespace descry::navigation {

// A symbol that is asked about, as one resolver has it.
struct Target {
  size_t number = 0;  // Among those asked about.
  Entity entity;
};

// Nothing in it outlasts the call that it is passed to.
struct Occurrence {
  Resolver& resolver;
  std::span<const Target> targets;  // Those that the file may use.
  Cursor first;
  Range place;
};

// `calls` leaves out definitions, and blocks that the index knows to have no call.
enum class Sought : uint8_t { uses, calls };

class OccurrenceSearch {
 public:
  // Given `targets`, it looks where they can be meant: a local's own lines, and wherever a compiler saw them.
  OccurrenceSearch(Crew& crew, std::string_view name, std::span<const Entity> targets, ReferenceLimits limits,
                   Sought sought = Sought::uses);

  // `judge(occurrence, findings)` runs on any thread, and appends what it makes of an occurrence.
  // `take(document, finding)` then gets those, in order within each file, until it returns false.
  // Returns the files that were left out, wholly or partly.
  template <class Finding>
  std::span<const store::DocumentId> run(const auto& judge, const auto& take);

 private:
  // Returns whether to go on in that file.
  using Visitor = std::function<bool(size_t file, const Occurrence&)>;
  static constexpr size_t fewest_files_read_together = 64;

  void find_sites(std::span<const Entity> targets);
  void order_files(std::string_view near);
  void read_files(size_t first, size_t count, const Visitor& visit);
  void read_file(Resolver& resolver, std::span<const Target> targets, size_t number,
                 const Visitor& visit) const;
  std::vector<std::pair<Cursor, Range>> spellings_in(SourceFile& file, Site site) const;

  Crew& crew_;
  std::string_view name_;
  std::string_view spelling_;
  Sought sought_;
  LiteralFinder finder_;
  ReferenceLimits limits_;
  std::vector<std::vector<Target>> targets_;  // For each member of the crew.
  Range lines_{0, UINT32_MAX};
  std::vector<Site> sites_;
  std::multimap<Site, uint32_t> strays_;  // Offsets where only a compiler saw the name.
  std::vector<store::DocumentId> files_;  // In order of reading.
};

template <class Finding>
std::span<const store::DocumentId> OccurrenceSearch::run(const auto& judge, const auto& take) {
  size_t room = limits_.uses;
  const size_t end = std::min(files_.size(), limits_.files);
  for (size_t first = 0, count = 0; first < end; first += count) {
    count = std::min(end - first, std::max(first, fewest_files_read_together));
    std::vector<std::vector<Finding>> found(count);
    read_files(first, count, [&](size_t file, const Occurrence& occurrence) {
      judge(occurrence, found[file - first]);
      return found[file - first].size() <= room;
    });
    for (size_t file = first; file < first + count; ++file) {
      for (Finding& finding : found[file - first]) {
        if (room-- == 0 || !take(files_[file], finding)) return std::span(files_).subspan(file);
      }
    }
  }
  return std::span(files_).subspan(end);
}

}  // namespace descry::navigation
