#include "base/text_format.h"

namespace descry {

std::string restore_bytes(std::string_view text, TextFormat format) {
  std::string bytes = format.byte_order_mark ? "\xEF\xBB\xBF" : "";
  if (format.line_end != LineEnd::lf) {
    for (size_t end = 0; (end = text.find('\n')) != std::string_view::npos; text.remove_prefix(end + 1)) {
      bytes.append(text.substr(0, end)).append(format.line_end == LineEnd::crlf ? "\r\n" : "\r");
    }
  }
  return bytes.append(text);
}

}  // namespace descry
