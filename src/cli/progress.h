// Showing an update of the index, while it runs and when it is done.
#pragma once

#include <chrono>
#include <string>
#include <thread>

#include "indexer/update.h"

namespace descry::cli {

// Draws on standard error for as long as it lives, if that is a terminal, and then wipes its line.
class ProgressBar {
 public:
  explicit ProgressBar(const indexer::Progress& progress);

 private:
  std::jthread drawer_;
};

// To standard output, with what was skipped and why.
void print_summary(const indexer::Summary& summary, std::chrono::duration<double> time_taken);

// "1.5 MB"
std::string size_of(uint64_t bytes);

}  // namespace descry::cli
