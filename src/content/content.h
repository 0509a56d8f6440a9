// A file's bytes in, its searchable text out.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "base/text_format.h"
#include "lang/language.h"

namespace descry::content {

struct Content {
  // Valid UTF-8 with "\n" line ends and no NUL. Points into the file's bytes or the caller's buffer.
  std::string_view text;
  TextFormat format;
  const lang::Language* language = nullptr;  // Never null.
  std::string problem;                       // What could not be read, and why; empty if all went well.
};

struct ReadOptions {
  const lang::Languages& languages;
  std::string_view encoding;  // Of files that are not UTF-8 and have no byte-order mark; empty: detect.
};

// Never throws because of what a file holds. Clean UTF-8 is not copied.
Content read(std::string_view path, std::string_view bytes, const ReadOptions& options, std::string& buffer);

}  // namespace descry::content
