#include "content/manual_page.h"

#include <fmt/core.h>

#include <algorithm>
#include <initializer_list>
#include <span>
#include <utility>

#include "base/text.h"
#include "content/mdoc.h"
#include "content/roff.h"

namespace descry::content {
namespace {

using Words = std::span<const std::string>;

// Filled and indented lines.
class Layout {
 public:
  void indent_to(size_t level) {
    end_line();
    level_ = std::min(level, max_level);
  }

  void fill(std::string_view text) {
    for (const std::string_view word : split(text, ' ')) {
      if (word.empty()) continue;
      if (column_ + word.size() >= width) end_line();
      append(word);
    }
  }

  void add_line(std::string_view line) {
    end_line();
    if (!line.empty()) append(line);
    text_ += '\n';
    column_ = 0;
  }

  void end_line() {
    if (std::exchange(column_, 0) > 0) text_ += '\n';
  }

  void end_paragraph() {
    end_line();
    if (!text_.empty() && !text_.ends_with("\n\n")) text_ += '\n';
  }

  std::string take() {
    end_line();
    return std::move(text_);
  }

 private:
  static constexpr size_t width = 80;
  static constexpr size_t max_level = 10;

  void append(std::string_view text) {
    const size_t spaces = column_ == 0 ? level_ * 4 : 1;
    text_.append(spaces, ' ').append(text);
    column_ += spaces + text.size();
  }

  std::string text_;
  size_t level_ = 0;
  size_t column_ = 0;
};

bool is_any(std::string_view name, std::initializer_list<std::string_view> names) {
  return std::find(names.begin(), names.end(), name) != names.end();
}

std::string joined(Words words, std::string_view separator) {
  std::string text;
  for (const std::string& word : words)
    text.append(text.empty() ? "" : separator).append(roff::unescape(word));
  return text;
}

class PageReader {
 public:
  std::string read(std::string_view source) {
    for (const std::string_view whole_line : split_lines(source)) {
      const std::string_view line = roff::without_comment(whole_line);
      if (passes_over(line)) continue;
      if (line.starts_with('.') || line.starts_with('\'')) {
        run(roff::split_arguments(line.substr(1)), line);
      } else if (whole_line.empty()) {
        layout_.end_paragraph();
      } else {
        add_text(roff::unescape(line));
      }
    }
    return layout_.take();
  }

 private:
  // Whether the line lies in a macro's definition or a conditional block.
  bool passes_over(std::string_view line) {
    if (in_definition_) {
      in_definition_ = trim(line) != "..";
      return true;
    }
    if (open_blocks_ == 0) return false;
    count_blocks(line);
    return true;
  }

  void count_blocks(std::string_view line) {
    for (size_t at = 0; (at = line.find('\\', at)) != std::string_view::npos; at += 2) {
      if (line.substr(at).starts_with("\\{")) ++open_blocks_;
      if (line.substr(at).starts_with("\\}") && open_blocks_ > 0) --open_blocks_;
    }
  }

  void run(Words words, std::string_view line) {
    if (words.empty()) return;
    const std::string& name = words.front();
    const Words arguments = words.subspan(1);
    if (is_any(name, {"de", "de1", "am", "ig"})) {
      in_definition_ = true;
    } else if (is_any(name, {"if", "ie", "el", "while"}) || name.starts_with("el\\")) {
      count_blocks(line);
    } else if (is_any(name, {"B", "I", "SM", "SB", "SY", "OP", "UR", "MT", "UE", "ME"})) {
      add_text(joined(arguments, " "));
    } else if (is_any(name, {"BR", "BI", "IB", "IR", "RB", "RI"})) {
      add_text(joined(arguments, ""));
    } else if (mdoc::is_inline_macro(name)) {
      if (name == "Nm" && page_name_.empty())
        page_name_ = joined(arguments.first(arguments.empty() ? 0 : 1), "");
      add_text(render(words));
    } else if (name == "so") {
      add_text("See " + joined(arguments, " "));
    } else {
      run_heading(name, arguments);
      run_paragraph(name, arguments);
      run_block(name, arguments);
    }
  }

  void run_heading(std::string_view name, Words arguments) {
    if (is_any(name, {"TH", "Dt"}) && arguments.size() >= 2) {
      layout_.add_line(fmt::format("{}({})", roff::unescape(arguments[0]), roff::unescape(arguments[1])));
    } else if (is_any(name, {"SH", "Sh", "SS", "Ss"})) {
      margin_ = 1;
      is_filled_ = true;
      begin_item(is_any(name, {"SH", "Sh"}) ? 0 : 1, 1);
      add_text(joined(arguments, " "));
    }
  }

  void run_paragraph(std::string_view name, Words arguments) {
    if (is_any(name, {"PP", "LP", "P", "HP"})) {
      layout_.end_paragraph();
      layout_.indent_to(margin_);
    } else if (is_any(name, {"sp", "Pp", "Lp"})) {
      layout_.end_paragraph();
    } else if (name == "br") {
      layout_.end_line();
    } else if (is_any(name, {"TP", "TQ", "IP", "It"})) {
      begin_item(margin_, margin_ + 1);
      if (name == "It") add_text(render(arguments));
      if (name == "IP" && !arguments.empty()) add_text(roff::unescape(arguments.front()));
      // Only these take their tag from the next line.
      if (!is_any(name, {"TP", "TQ"})) end_tag();
    }
  }

  void run_block(std::string_view name, Words arguments) {
    if (name == "RS") {
      layout_.indent_to(++margin_);
    } else if (name == "RE" || name == "El") {
      if (name == "RE" && margin_ > 1) --margin_;
      layout_.indent_to(margin_);
    } else if (is_any(name, {"D1", "Dl"})) {
      layout_.add_line("    " + render(arguments));
    } else if (is_any(name, {"nf", "EX", "Vb", "TS", "Bd", "fi", "EE", "Ve", "TE", "Ed"})) {
      layout_.end_line();
      is_filled_ = is_any(name, {"fi", "EE", "Ve", "TE", "Ed"});
    }
  }

  // The next text is a heading or a tag, alone on its line.
  void begin_item(size_t tag_level, size_t body_level) {
    layout_.end_paragraph();
    layout_.indent_to(tag_level);
    level_after_tag_ = body_level;
  }

  void end_tag() {
    if (level_after_tag_ > 0) layout_.indent_to(std::exchange(level_after_tag_, 0));
  }

  void add_text(const std::string& text) {
    if (text.empty()) return;
    if (is_filled_) {
      layout_.fill(text);
    } else {
      layout_.add_line(text);
    }
    end_tag();
  }

  // The name is repeated for each bare `Nm`, so a long one must not be.
  std::string render(Words words) const {
    constexpr size_t max_name_size = 64;
    return mdoc::render_inline(words,
                               page_name_.size() <= max_name_size ? std::string_view(page_name_) : "…");
  }

  Layout layout_;
  std::string page_name_;
  size_t margin_ = 1;
  size_t level_after_tag_ = 0;  // 0 unless a tag is awaited.
  size_t open_blocks_ = 0;
  bool in_definition_ = false;
  bool is_filled_ = true;
};

}  // namespace

std::string manual_page_text(std::string_view source) { return PageReader().read(source); }

}  // namespace descry::content
