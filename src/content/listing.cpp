#include "content/listing.h"

#include "base/unicode.h"

namespace descry::content {

void Listing::add(std::string_view line) {
  if (line.empty()) return;
  budget_.spend(line.size());
  Budget::check_held(bytes_.size() + line.size());
  if (!heading_.empty()) {
    if (!bytes_.empty()) bytes_ += '\n';
    bytes_.append("# ").append(std::exchange(heading_, {})).append("\n");
  }
  for (const char byte : line) bytes_ += is_spacing(byte) ? ' ' : byte;
  bytes_ += '\n';
}

}  // namespace descry::content
