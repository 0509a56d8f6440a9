#include <fmt/core.h>

#include "history/diff.h"

namespace descry::history {
namespace {

void append_lines(std::string& patch, std::string_view sign, const std::vector<std::string_view>& lines,
                  Range range) {
  for (uint32_t i = range.begin; i < range.end; ++i) {
    patch.append(sign).append(lines[i]);
    if (!lines[i].ends_with('\n')) patch += "\n\\ No newline at end of file\n";
  }
}

std::string header_name(std::string_view prefix, std::string_view path) {
  if (path.empty()) return "/dev/null";
  std::string escaped;
  for (const char byte : path) {
    const bool is_plain = static_cast<unsigned char>(byte) >= ' ' && byte != '"' && byte != '\\';
    escaped += is_plain ? std::string(1, byte) : fmt::format("\\{:03o}", static_cast<int>(byte));
  }
  if (escaped != path) return fmt::format("\"{}{}\"", prefix, escaped);
  // Without a tab after it, `patch` ends a name at its first space.
  return fmt::format("{}{}{}", prefix, path, path.find(' ') == std::string_view::npos ? "" : "\t");
}

// An empty range is named by the line before it.
std::string unified_range(Range range) {
  if (range.size() == 1) return std::to_string(range.end);
  return fmt::format("{},{}", range.size() == 0 ? range.begin : range.begin + 1, range.size());
}

std::string classic_range(Range range) {
  return range.size() <= 1 ? std::to_string(range.end) : fmt::format("{},{}", range.begin + 1, range.end);
}

}  // namespace

std::string unified_patch(const Diff& diff, std::string_view old_path, std::string_view new_path,
                          uint32_t context) {
  if (diff.edits.empty()) return {};
  std::string patch =
      fmt::format("--- {}\n+++ {}\n", header_name("a/", old_path), header_name("b/", new_path));
  for (const Hunk& hunk : hunks(diff, context)) {
    patch +=
        fmt::format("@@ -{} +{} @@\n", unified_range(hunk.lines.before), unified_range(hunk.lines.after));
    uint32_t next = hunk.lines.before.begin;
    for (const Edit& edit : hunk.edits) {
      append_lines(patch, " ", diff.before, {next, edit.before.begin});
      append_lines(patch, "-", diff.before, edit.before);
      append_lines(patch, "+", diff.after, edit.after);
      next = edit.before.end;
    }
    append_lines(patch, " ", diff.before, {next, hunk.lines.before.end});
  }
  return patch;
}

std::string classic_patch(const Diff& diff) {
  std::string patch;
  for (const Edit& edit : diff.edits) {
    const char verb = edit.before.size() == 0 ? 'a' : edit.after.size() == 0 ? 'd' : 'c';
    patch += fmt::format("{}{}{}\n", classic_range(edit.before), verb, classic_range(edit.after));
    append_lines(patch, "< ", diff.before, edit.before);
    if (verb == 'c') patch += "---\n";
    append_lines(patch, "> ", diff.after, edit.after);
  }
  return patch;
}

}  // namespace descry::history
