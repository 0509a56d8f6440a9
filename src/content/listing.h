// The readable text that stands for an archive or a binary: one item on each line, under headings.
#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "content/budget.h"

namespace descry::content {

// What was added stays when a limit or damage cuts the listing short.
class Listing {
 public:
  explicit Listing(Budget& budget) : budget_(budget) {}

  // The heading appears only if a line follows it. The view must last until then.
  void begin_section(std::string_view heading) { heading_ = heading; }
  // Control characters become spaces, so that an item is always one line.
  void add(std::string_view line);

  Budget& budget() { return budget_; }
  // In the encoding of what was added.
  std::string take() { return std::move(bytes_); }

 private:
  Budget& budget_;
  std::string_view heading_;
  std::string bytes_;
};

}  // namespace descry::content
