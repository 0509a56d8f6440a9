// Entries in order of path, packed into scratch space, so that a tree of any size can be listed.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "base/scratch.h"
#include "indexer/entry.h"
#include "store/data_directory.h"

namespace descry::indexer {

// Some neighbouring entries: few enough to hold in memory, and to be one worker's job.
struct Run {
  uint64_t offset = 0;
  uint32_t size = 0;
  uint32_t files_to_read = 0;
  uint64_t bytes_to_read = 0;
};

using EntryList = std::vector<Run>;

// For the holder of the writing lock. Its memory is in proportion to a worker's budget.
Scratch new_scratch(const store::DataDirectory& data, size_t memory_budget);

class EntryWriter {
 public:
  explicit EntryWriter(Scratch& scratch) : scratch_(scratch) {}

  void add(const Entry& entry);
  void add_all(const EntryList& list);
  // Leaves the writer empty.
  EntryList finish();

 private:
  void end_run();

  Scratch& scratch_;
  EntryList list_;
  Run run_;
  std::string bytes_;
  std::string last_path_;
};

class EntryReader {
 public:
  EntryReader(const Scratch& scratch, std::span<const Run> runs) : scratch_(&scratch), runs_(runs) {}

  // Null at the end. The entry lasts until the next call, and all of it but the path may be changed.
  Entry* next();

 private:
  const Scratch* scratch_;
  std::span<const Run> runs_;
  std::vector<char> bytes_;
  store::Decoder decoder_{{}};
  Entry entry_;
};

// Visits the lists' entries in order of path, and those with one path in order of list.
void merge_by_path(const Scratch& scratch, std::span<const EntryList> lists,
                   const std::function<void(size_t list, Entry&)>& visit);

}  // namespace descry::indexer
