#include "content/budget.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.h"

namespace descry::content {
namespace {

[[noreturn]] void refuse(uint64_t limit, std::string_view unit) {
  throw Error(ErrorKind::limit_exceeded, fmt::format("unpacking stopped at the limit of {} {}", limit, unit));
}

}  // namespace

Budget::Budget(size_t file_size)
    : allowance_(std::clamp<uint64_t>(file_size * max_ratio, min_allowance, max_allowance)) {}

void Budget::spend(uint64_t bytes) {
  if (bytes > allowance_ - spent_) {
    if (allowance_ == max_allowance) refuse(max_allowance >> 30, "GiB");
    refuse(max_ratio, "times the file's size");
  }
  spent_ += bytes;
}

void Budget::enter_layer() {
  if (++depth_ > max_depth) refuse(max_depth, "layers of compression");
}

void Budget::check_held(size_t bytes) {
  if (bytes > max_held) refuse(max_held >> 20, "MiB");
}

}  // namespace descry::content
