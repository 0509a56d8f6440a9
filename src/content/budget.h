// The limits on unpacking one file, shared by all its layers, so that a small file cannot cost much.
#pragma once

#include <cstddef>
#include <cstdint>

namespace descry::content {

// Each function throws `limit_exceeded`, with a message that names the limit.
class Budget {
 public:
  // Bytes held in memory: a layer's unpacked contents, or a listing.
  static constexpr size_t max_held = 64 << 20;
  // Bytes unpacked or scanned, those that are passed over included: a multiple of the file's size,
  // but never less than the minimum or more than the maximum.
  static constexpr uint64_t max_ratio = 250;
  static constexpr uint64_t min_allowance = 4 << 20;
  static constexpr uint64_t max_allowance = uint64_t{2} << 30;
  static constexpr int max_depth = 3;

  explicit Budget(size_t file_size);

  void spend(uint64_t bytes);
  void enter_layer();
  static void check_held(size_t bytes);

 private:
  uint64_t allowance_;
  uint64_t spent_ = 0;
  int depth_ = 0;
};

}  // namespace descry::content
