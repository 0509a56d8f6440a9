// Typed reading of one TOML table. A wrong key or value is refused with its file, line and nearest right
// name.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/file.h"

namespace descry::config {

class Table {
 public:
  using Reader = std::function<void(Table&)>;

  // Parses `text` and passes its top table to `reader`. Keys that a reader does not ask for are errors.
  static void parse(std::string_view text, const fs::path& file, const Reader& reader);

  // Each leaves `value` alone, and returns false, if the key is absent.
  bool read(std::string_view key, bool& value);
  bool read(std::string_view key, std::string& value);
  bool read(std::string_view key, std::vector<std::string>& value);
  bool read(std::string_view key, int64_t& value, int64_t least, int64_t most);
  // Relative to the configuration file.
  bool read(std::string_view key, fs::path& value);
  // A string that RE2 must accept.
  bool read_regex(std::string_view key, std::string& value);
  std::string require(std::string_view key);

  // [key], if present; each [[key]].
  void table(std::string_view key, const Reader& reader);
  void tables(std::string_view key, const Reader& reader);

  // Throws "FILE:LINE: KEY problem".
  [[noreturn]] void refuse(std::string_view key, std::string_view problem) const;

 private:
  struct Source;
  explicit Table(Source& source) : source_(source) {}
  static void visit(Source source, const Reader& reader);

  Source& source_;
};

}  // namespace descry::config
