// A tool's answer: some notes, then as many items as fit the size budget, then how to get the rest.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace descry::mcp {

class Reply {
 public:
  // `first` is the number of the first item wanted: the cursor. `site` is the pages' URL, or empty.
  Reply(size_t first, size_t budget, std::string site)
      : first_(first), budget_(budget), site_(std::move(site)) {}

  size_t first() const { return first_; }
  void note(std::string_view line);
  // Notes where a file or directory can be seen, for citing. Nothing if there are no pages.
  void note_link(std::string_view route, std::string_view path, std::string_view revision = {});
  // Adds the items from first() on, of `count`, until the budget is spent or `last` is reached.
  void items(size_t count, const std::function<std::string(size_t)>& render, size_t last = SIZE_MAX);
  std::string take() { return std::move(text_); }

 private:
  size_t first_;
  size_t budget_;
  std::string site_;
  std::string text_;
};

// `text`, or its start and a mark that says how much was left out.
std::string cut_to(std::string_view text, size_t size);

}  // namespace descry::mcp
