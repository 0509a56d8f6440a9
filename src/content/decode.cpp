#include "content/decode.h"

#include <simdjson.h>

#include <algorithm>
#include <array>

#include "content/encoding.h"

namespace descry::content {
namespace {

using namespace std::string_view_literals;

struct ByteOrderMark {
  std::string_view bytes;
  std::string_view encoding;
};

constexpr std::string_view utf8 = "UTF-8";

// UTF-32LE's mark begins with UTF-16LE's, so it comes first.
constexpr std::array<ByteOrderMark, 5> marks{{{"\xEF\xBB\xBF", utf8},
                                              {"\xFF\xFE\0\0"sv, "UTF-32LE"},
                                              {"\0\0\xFE\xFF"sv, "UTF-32BE"},
                                              {"\xFF\xFE", "UTF-16LE"},
                                              {"\xFE\xFF", "UTF-16BE"}}};

ByteOrderMark mark_of(std::string_view bytes) {
  for (const ByteOrderMark& mark : marks) {
    if (bytes.starts_with(mark.bytes)) return mark;
  }
  return {};
}

bool holds(std::string_view text, char byte) { return text.find(byte) != std::string_view::npos; }

Content binary() { return {.format = {.form = ContentForm::binary, .reversible = false}}; }

// Drops each CR that stands before an LF, in place, and returns how many it dropped.
size_t drop_returns_before_newlines(std::string& text) {
  size_t kept = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    if (text[at] != '\r' || text[at + 1] != '\n') text[kept++] = text[at];
  }
  const size_t dropped = text.size() - kept;
  text.resize(kept);
  return dropped;
}

void normalise_line_ends(Content& content, std::string& buffer) {
  if (!holds(content.text, '\r')) return;
  if (content.text.data() != buffer.data()) buffer = content.text;
  const size_t newlines = std::count(buffer.begin(), buffer.end(), '\n');
  if (newlines == 0) {
    std::replace(buffer.begin(), buffer.end(), '\r', '\n');
    content.format.line_end = LineEnd::cr;
  } else if (const size_t dropped = drop_returns_before_newlines(buffer); dropped > 0) {
    content.format.line_end = LineEnd::crlf;
    if (dropped != newlines) content.format.reversible = false;
  }
  content.text = buffer;
}

}  // namespace

Content decode(std::string_view bytes, std::string_view encoding, std::string& buffer) {
  const ByteOrderMark mark = mark_of(bytes);
  bytes.remove_prefix(mark.bytes.size());
  const bool is_wide = !mark.encoding.empty() && mark.encoding != utf8;
  if (!is_wide && holds(bytes, '\0')) return binary();

  Content content{.text = bytes, .format = {.byte_order_mark = !mark.bytes.empty()}};
  if (is_wide || !simdjson::validate_utf8(bytes)) {
    std::string name(mark.encoding.empty() ? encoding : mark.encoding);
    if (name.empty()) name = detect_encoding(bytes);
    if (!is_known_encoding(name)) {
      content.problem =
          "its encoding is unknown, so only ASCII is searchable; set `encoding` in the configuration";
      name = utf8;
    }
    buffer = to_utf8(bytes, name);
    if (holds(buffer, '\0')) return binary();
    content.text = buffer;
    content.format.reversible = false;
  }
  normalise_line_ends(content, buffer);
  return content;
}

}  // namespace descry::content
