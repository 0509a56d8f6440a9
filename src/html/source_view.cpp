#include "html/source_view.h"

#include <algorithm>
#include <unordered_map>
#include <vector>

#include "base/text.h"
#include "base/unicode.h"
#include "base/vector_kernels.h"
#include "html/code.h"
#include "html/format.h"
#include "html/outline.h"
#include "lang/lexer.h"

namespace descry::html {
namespace {

// The stylesheet and the script rely on this number.
constexpr uint32_t lines_per_chunk = 200;
// A browser takes seconds to lay out a line of megabytes.
constexpr uint32_t longest_line = 20000;

bool has_anchor(const lang::Definition& definition) {
  return !lang::is_local(definition.kind) && definition.kind != lang::Kind::declaration;
}

// Writes a text chunk by chunk, so that a chunk's tokens are still in the processor's cache when they are
// used.
class SourceWriter {
 public:
  SourceWriter(Page& page, const Source& source)
      : page_(page), source_(source), definitions_(source.definitions) {}

  void write() {
    while (offset_ < source_.text.size()) {
      cut_chunk();
      page_.write("<pre>");
      for (const Range line : lines_) write_line(line);
      page_.write("</pre>");
      offset_ += text_.size();
    }
  }

 private:
  void cut_chunk() {
    const std::string_view rest = source_.text.substr(offset_);
    lines_.clear();
    uint32_t size = 0;
    while (size < rest.size() && lines_.size() < lines_per_chunk) {
      lines_.push_back({size, static_cast<uint32_t>(std::min(rest.find('\n', size), rest.size()))});
      size = lines_.back().end + 1;
    }
    text_ = rest.substr(0, size);
    regions_.clear();
    tokens_.clear();
    next_token_ = 0;
    lang::find_regions(source_.language, text_, state_, regions_);
    lang::tokenize(source_.language, text_, regions_, tokens_);
    if (!source_.links_every_name) {
      std::erase_if(tokens_, [](const lang::Token& token) { return !is_coloured(token.kind); });
    }
  }

  void write_line(Range line) {
    ++number_;
    line_begin_ = line.begin;
    if (source_.gutter) source_.gutter(page_, number_);
    page_.write(R"(<a class="l" name="{}" href="#{}">{}</a>)", number_, number_, number_);
    Range rest{line.begin, std::min(line.end, line.begin + longest_line)};
    while (rest.end < line.end && rest.end > line.begin && is_continuation(text_[rest.end])) --rest.end;

    for (; !definitions_.empty() && definitions_[0].line <= number_; definitions_ = definitions_.subspan(1)) {
      const lang::Definition& definition = definitions_[0];
      if (!has_anchor(definition) || definition.place.begin < offset_ + rest.begin ||
          definition.place.end > offset_ + rest.end) {
        continue;
      }
      const Range name{definition.place.begin - offset_, definition.place.end - offset_};
      write_tokens({rest.begin, name.begin});
      write_definition(definition, name);
      rest.begin = name.end;
    }
    write_tokens(rest);
    if (rest.end < line.end) {
      page_.write(R"(<em class="cut"> … {} more on this line; see Raw</em>)",
                  format_size(line.end - rest.end));
    }
    page_.write("\n");
  }

  void write_tokens(Range part) {
    for (; next_token_ < tokens_.size() && tokens_[next_token_].begin < part.end; ++next_token_) {
      const lang::Token& token = tokens_[next_token_];
      const Range inside{std::max(token.begin, part.begin), std::min(token.end, part.end)};
      if (inside.begin < inside.end) {
        page_.text(Range{part.begin, inside.begin}.of(text_));
        write_token(token.kind, inside);
        part.begin = inside.end;
      }
      if (token.end > part.end) break;
    }
    page_.text(part.of(text_));
  }

  void write_token(lang::TokenKind kind, Range place) {
    const std::string_view text = place.of(text_);
    if (kind == lang::TokenKind::include) {
      page_.write(R"(<a class="include" href="{}">{}</a>)",
                  page_.links().to_path("include", page_.options().path, {{"target", std::string(text)}}),
                  text);
    } else if (is_coloured(kind)) {
      page_.write("{}{}</span>", opening_tag(kind), text);
    } else if (kind == lang::TokenKind::identifier) {
      page_.write(R"(<a href="{}">{}</a>)", symbol_url(place, "definition"), text);
    } else {
      page_.text(text);
    }
  }

  // Overloads are anchored as NAME, NAME-2 and so on.
  void write_definition(const lang::Definition& definition, Range place) {
    const uint32_t count = ++times_defined_[definition.name];
    std::string anchor = count == 1 ? definition.name : definition.name + '-' + std::to_string(count);
    // A key of a data file may look like a line's number.
    if (!anchor.empty() && is_ascii_digit(anchor[0])) anchor.insert(0, 1, '_');
    page_.write(
        R"(<a class="{} intelliWindow-symbol" data-definition-place="def" name="{}" href="{}">{}</a>)",
        class_of(definition.kind), anchor,
        source_.links_every_name ? symbol_url(place, "symbol") : '#' + http::encode_component(anchor),
        place.of(text_));
  }

  std::string symbol_url(Range place, std::string_view route) const {
    if (!source_.is_indexed) return page_.links().to(route, {{"name", std::string(place.of(text_))}});
    const std::string position =
        std::to_string(number_) + '.' + std::to_string(place.begin - line_begin_ + 1);
    return page_.links().to_path(route, page_.options().path, {{"at", position}});
  }

  Page& page_;
  const Source& source_;
  std::span<const lang::Definition> definitions_;  // Those not yet reached.
  std::unordered_map<std::string_view, uint32_t> times_defined_;
  lang::LexerState state_;
  uint32_t number_ = 0;

  // The current chunk. Lines and tokens are placed within it.
  uint32_t offset_ = 0;
  std::string_view text_;
  std::vector<Range> lines_;
  std::vector<lang::Token> regions_;
  std::vector<lang::Token> tokens_;
  size_t next_token_ = 0;
  uint32_t line_begin_ = 0;
};

}  // namespace

void write_source_view(Page& page, const Source& source) {
  const size_t lines = count_newlines(source.text);
  const size_t bytes_per_line = source.gutter ? 300 : 80;
  page.reserve_more(source.text.size() * 9 / 8 + lines * bytes_per_line + source.definitions.size() * 100 +
                    8192);
  page.write(R"(<div class="panes"><nav class="pane tree scripted" aria-label="Files"></nav>)");
  write_outline(page, source.definitions);
  page.write(
      R"(<div class="reader"><div class="reader-bar">)"
      R"-(<button class="scripted" data-toggles="tree" data-key="f" title="File tree (f)">Files</button>)-"
      R"(<a class="current-scope"></a><span class="muted">{} · {}</span>)"
      R"-(<button class="scripted" data-toggles="outline" data-key="o" title="Outline (o)">Outline</button>)-"
      R"(</div><div class="source code{}" data-path="{}"{} role="region" aria-label="Source" )"
      R"(tabindex="0" autofocus>)",
      source.language.title(),
      format_count(lines + (source.text.empty() || source.text.ends_with('\n') ? 0 : 1), "line"),
      when(static_cast<bool>(source.gutter), " has-gutter"), http::encode_path(page.options().path),
      when(source.is_indexed, " data-indexed"));
  SourceWriter(page, source).write();
  page.write("</div></div></div>");
}

}  // namespace descry::html
