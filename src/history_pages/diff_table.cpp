#include "history_pages/diff_table.h"

#include <algorithm>

#include "base/unicode.h"
#include "history/diff.h"
#include "html/code.h"
#include "html/format.h"
#include "web/preview.h"

namespace descry::history_pages {
namespace {

using history::Edit;

// A browser takes too long to lay out more.
constexpr uint32_t longest_line = 4000;
constexpr size_t most_rows_alone = 30'000;
constexpr size_t most_rows_among_others = 2000;

struct Side {
  Side(const history::Version& version, const std::vector<std::string_view>& lines)
      : text(version.text), lines(lines) {
    if (version.language != nullptr) tokens = lang::tokenize(*version.language, text);
  }

  // Without its line end, and cut short if need be.
  Range place_of(uint32_t line) const {
    const auto begin = static_cast<uint32_t>(lines[line].data() - text.data());
    uint32_t end =
        begin + std::min<size_t>(lines[line].size() - (lines[line].ends_with('\n') ? 1 : 0), longest_line);
    while (end < text.size() && is_continuation(text[end])) --end;
    return {begin, end};
  }

  std::string_view text;
  const std::vector<std::string_view>& lines;
  std::vector<lang::Token> tokens;
  std::vector<Range> marks;  // Of the edit being written.
};

class TableWriter {
 public:
  TableWriter(html::Page& page, const DiffTable& table, const history::Diff& diff)
      : page_(page),
        table_(table),
        diff_(diff),
        before_(table.before, diff.before),
        after_(table.after, diff.after) {}

  void write() {
    page_.write(R"(<table class="diff"{}>)", html::when(table_.is_alone, R"( id="difftable")"));
    uint32_t next = 0;
    for (const history::Hunk& hunk : hunks(diff_, table_.context)) {
      write_gap(hunk.lines.before.begin - next);
      next = hunk.lines.before.begin;
      for (const Edit& edit : hunk.edits) {
        write_common({next, edit.before.begin}, edit.after.begin);
        write_edit(edit);
        next = edit.before.end;
      }
      write_common({next, hunk.lines.before.end}, hunk.lines.after.end);
      next = hunk.lines.before.end;
    }
    write_gap(diff_.before.size() - next);
    page_.write("</table>");
    if (!has_room())
      page_.write(
          R"(<p class="banner" data-level="warning">The rest is too long to show here; the patch has all of it.</p>)");
  }

 private:
  bool is_split() const { return table_.layout == DiffLayout::side_by_side; }
  bool has_room() const { return rows_ <= (table_.is_alone ? most_rows_alone : most_rows_among_others); }

  bool begin_row() {
    ++rows_;
    if (has_room())
      page_.write("<tr{}>", html::when(std::exchange(starts_edit_, false), R"( class="chunk")"));
    return has_room();
  }

  void write_gap(size_t lines) {
    if (lines == 0 || !has_room()) return;
    page_.write(R"(<tr><td class="gap"{}><a href="{}">{} hidden</a></td></tr>)",
                html::when(is_split(), R"( colspan="2")"), table_.whole_url,
                html::format_count(lines, "unchanged line"));
  }

  void write_line(const Side& side, uint32_t line) {
    const Range place = side.place_of(line);
    html::write_code(page_, side.text, place, side.tokens, {side.marks, "<mark>", "</mark>"});
    const bool is_cut = place.size() + 1 < side.lines[line].size();
    if (is_cut)
      page_.write(R"(<em class="cut"> … {} more</em>)",
                  html::format_size(side.lines[line].size() - place.size()));
    if (!side.lines[line].ends_with('\n')) page_.write(R"(<em class="cut"> (no line end)</em>)");
    page_.write("<br></td>");
  }

  void write_old(uint32_t line, bool is_changed) {
    if (is_changed) {
      page_.write(R"(<td class="removed"><del class="d">{}</del>)", line + 1);
    } else {
      page_.write(R"(<td><span class="it">{}</span>)", line + 1);
    }
    write_line(before_, line);
  }

  void write_new(uint32_t line, bool is_changed) {
    page_.write("<td{}", html::when(is_changed, R"( class="added")"));
    if (table_.is_alone) page_.write(R"( id="{}")", line + 1);
    page_.write(R"(><span class="{}it">{}</span>)", html::when(is_changed, "a "), line + 1);
    write_line(after_, line);
  }

  void write_common(Range old_lines, uint32_t new_end) {
    for (uint32_t line = old_lines.begin; line < old_lines.end && begin_row(); ++line) {
      if (is_split() || table_.layout == DiffLayout::old_side) write_old(line, false);
      if (table_.layout != DiffLayout::old_side) write_new(new_end - (old_lines.end - line), false);
      page_.write("</tr>");
    }
  }

  // Lines are paired in order.
  void mark_words(const Edit& edit) {
    before_.marks.clear();
    after_.marks.clear();
    const uint32_t pairs = std::min<size_t>({edit.before.size(), edit.after.size(), most_rows_alone});
    for (uint32_t i = 0; i < pairs && has_room(); ++i) {
      const Range old_line = before_.place_of(edit.before.begin + i);
      const Range new_line = after_.place_of(edit.after.begin + i);
      for (const Edit& words : history::compare_words(old_line.of(before_.text), new_line.of(after_.text))) {
        if (words.before.size() > 0)
          before_.marks.push_back({old_line.begin + words.before.begin, old_line.begin + words.before.end});
        if (words.after.size() > 0)
          after_.marks.push_back({new_line.begin + words.after.begin, new_line.begin + words.after.end});
      }
    }
  }

  void write_edit(const Edit& edit) {
    mark_words(edit);
    starts_edit_ = true;
    if (is_split()) {
      write_split_edit(edit);
      return;
    }
    for (uint32_t line = edit.before.begin;
         table_.layout != DiffLayout::new_side && line < edit.before.end && begin_row(); ++line) {
      write_old(line, true);
      page_.write("</tr>");
    }
    for (uint32_t line = edit.after.begin;
         table_.layout != DiffLayout::old_side && line < edit.after.end && begin_row(); ++line) {
      write_new(line, true);
      page_.write("</tr>");
    }
  }

  void write_split_edit(const Edit& edit) {
    for (uint32_t i = 0; i < std::max(edit.before.size(), edit.after.size()) && begin_row(); ++i) {
      i < edit.before.size() ? write_old(edit.before.begin + i, true)
                             : page_.write(R"(<td class="absent"></td>)");
      i < edit.after.size() ? write_new(edit.after.begin + i, true)
                            : page_.write(R"(<td class="absent"></td>)");
      page_.write("</tr>");
    }
  }

  html::Page& page_;
  const DiffTable& table_;
  const history::Diff& diff_;
  Side before_;
  Side after_;
  size_t rows_ = 0;
  bool starts_edit_ = false;
};

void write_binary(html::Page& page, const history::Version& version, std::string_view age) {
  if (version.language == nullptr) return;
  const std::string url = page.links().at(version.revision).to_path("download", version.path);
  page.write("<figure>");
  if (!web::image_type_of(version.path).empty()) page.write(R"(<img src="{}" alt="The {} image">)", url, age);
  page.write(R"(<figcaption><a href="{}">Download the {} file</a> · {}</figcaption></figure>)", url, age,
             html::format_size(version.bytes.size()));
}

}  // namespace

void write_diff(html::Page& page, const DiffTable& table) {
  const auto is_shown_as_text = [](const history::Version& version) {
    return version.form == ContentForm::text ||
           (version.form == ContentForm::rendered && web::image_type_of(version.path).empty());
  };
  if (table.before.bytes == table.after.bytes) {
    page.write(R"(<p class="diff-note">{}</p>)",
               table.after.bytes.empty() ? "The file is empty." : "The contents are identical.");
  } else if (!is_shown_as_text(table.before) || !is_shown_as_text(table.after)) {
    page.write(R"(<div class="binary-sides">)");
    write_binary(page, table.before, "old");
    write_binary(page, table.after, "new");
    page.write("</div>");
  } else if (table.before.text == table.after.text) {
    page.write(
        R"(<p class="diff-note">The text is the same. Only its line ends, encoding or packing differ.</p>)");
  } else {
    const history::Diff diff = history::compare(table.before.text, table.after.text);
    page.write(R"(<p class="diff-note">{} added, {} removed.{}</p>)",
               html::format_count(diff.lines_added(), "line"), html::format_count(diff.lines_removed()),
               html::when(diff.is_coarse, " They differ too much to find every line that they share."));
    TableWriter(page, table, diff).write();
  }
}

}  // namespace descry::history_pages
