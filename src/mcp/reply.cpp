#include "mcp/reply.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/unicode.h"
#include "http/message.h"

namespace descry::mcp {
namespace {

constexpr size_t room_for_marks = 120;

}  // namespace

void Reply::note(std::string_view line) { text_.append(cut_to(line, budget_ / 4)) += '\n'; }

void Reply::note_link(std::string_view route, std::string_view path, std::string_view revision) {
  if (site_.empty()) return;
  note(fmt::format("link: {}/{}/{}{}{}{}", site_, route, http::encode_path(path),
                   revision.empty() ? "" : "?r=", http::encode_component(revision),
                   route == "xref" ? "#LINE" : ""));
}

void Reply::items(size_t count, const std::function<std::string(size_t)>& render, size_t last) {
  size_t next = first_;
  for (; next < std::min(count, last); ++next) {
    const std::string item = render(next);
    const size_t room = budget_ - std::min(budget_, text_.size() + room_for_marks);
    // The first item always goes in, so that following the cursors comes to an end.
    if (item.size() > room && next > first_) break;
    text_.append(cut_to(item, room)) += '\n';
  }
  if (next < count) {
    text_ += fmt::format("[cut: {} more; repeat the call with cursor \"{}\"]\n", count - next, next);
  } else if (next == first_) {
    text_ += first_ == 0 ? "[none]\n" : "[no more]\n";
  }
}

std::string cut_to(std::string_view text, size_t size) {
  if (text.size() <= size) return std::string(text);
  while (size > 0 && is_continuation(text[size])) --size;
  return fmt::format("{}[cut: {} more bytes]", text.substr(0, size), text.size() - size);
}

}  // namespace descry::mcp
