// How a file's bytes relate to its searchable text, which is always UTF-8 with "\n" line ends.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace descry {

enum class ContentForm : uint8_t {
  text,      // The text is the file.
  rendered,  // The text was taken out of it: unpacked contents, entry names, symbols.
  binary,    // There is no text.
};

enum class LineEnd : uint8_t { lf, crlf, cr };

struct TextFormat {
  ContentForm form = ContentForm::text;
  LineEnd line_end = LineEnd::lf;
  bool byte_order_mark = false;
  // Whether restore_bytes() gives the file back exactly. If not, the index keeps its bytes too.
  bool reversible = true;
};

std::string restore_bytes(std::string_view text, TextFormat format);

}  // namespace descry
