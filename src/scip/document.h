// The part of SCIP, the open format of compilers' cross-references, that descry uses.
// Strings point into memory that the reader's or writer's caller owns.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace descry::scip {

// What a column counts. The values are SCIP's.
enum class Encoding : uint8_t { unspecified, utf8, utf16, utf32 };

// SCIP's role bits.
constexpr uint32_t definition_role = 0x1;
constexpr uint32_t declaration_role = 0x40;

// Lines and columns count from 0.
struct Occurrence {
  uint32_t line = 0;
  uint32_t begin = 0;
  uint32_t end = 0;
  std::string_view symbol;
  uint32_t roles = 0;
  auto operator<=>(const Occurrence&) const = default;
};

struct Document {
  std::string_view path;  // Below the project root.
  Encoding encoding = Encoding::unspecified;
  std::string_view text;  // Most tools leave it empty.
  std::vector<Occurrence> occurrences;
};

}  // namespace descry::scip
