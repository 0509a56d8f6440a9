#include "html/source_view.h"

#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>
#include <vector>

#include "base/parallel.h"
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
// An address on each line's number is a fifth of the browser's work, so in long files the script adds it.
constexpr size_t largest_with_line_links = size_t{128} << 10;

bool has_anchor(const lang::Definition& definition) {
  return !lang::is_local(definition.kind) && definition.kind != lang::Kind::declaration;
}

// The domain must have a dot, which sets an address apart from most uses of "@" in code.
bool is_at_sign_of_address(std::string_view text, size_t at) {
  if (text[at] != '@' || at == 0 || !is_ascii_word(text[at - 1])) return false;
  size_t end = at + 1;
  while (end < text.size() && (is_ascii_word(text[end]) || text[end] == '-')) ++end;
  return end > at + 1 && end + 1 < text.size() && text[end] == '.' && is_ascii_word(text[end + 1]);
}

// What can be known of a chunk only from those before it. With that, chunks are written side by side.
struct Chunk {
  uint32_t offset = 0;
  std::string_view text;
  uint32_t first_line = 1;
  // Placed within `text`.
  std::vector<Range> lines;
  std::vector<lang::Token> regions;

  struct Anchor {
    const lang::Definition* definition;
    uint32_t ordinal;  // Among the definitions of its name, from 1.
  };
  std::vector<Anchor> anchors;
};

std::vector<Chunk> cut_into_chunks(const Source& source) {
  std::vector<Chunk> chunks;
  boost::unordered_flat_map<std::string_view, uint32_t, std::hash<std::string_view>> times_defined(
      source.definitions.size());
  auto definition = source.definitions.begin();
  for (uint32_t offset = 0; offset < source.text.size();) {
    Chunk chunk{.offset = offset, .first_line = static_cast<uint32_t>(chunks.size() * lines_per_chunk + 1)};
    const std::string_view rest = source.text.substr(offset);
    chunk.lines.reserve(lines_per_chunk);
    uint32_t size = 0;
    while (size < rest.size() && chunk.lines.size() < lines_per_chunk) {
      chunk.lines.push_back({size, static_cast<uint32_t>(std::min(rest.find('\n', size), rest.size()))});
      size = chunk.lines.back().end + 1;
    }
    chunk.text = rest.substr(0, size);
    offset += chunk.text.size();
    for (; definition != source.definitions.end() && definition->place.begin < offset; ++definition) {
      if (has_anchor(*definition)) chunk.anchors.push_back({&*definition, ++times_defined[definition->name]});
    }
    chunks.push_back(std::move(chunk));
  }
  return chunks;
}

class ChunkWriter {
 public:
  ChunkWriter(Writer& out, const Page& page, const Source& source, const Chunk& chunk)
      : out_(out),
        page_(page),
        source_(source),
        chunk_(chunk),
        text_(chunk.text),
        obfuscates_email_(page.has_session() && page.session().config().display.obfuscate_email),
        anchors_(chunk.anchors),
        number_(chunk.first_line) {
    tokens_.reserve(text_.size() / 3);
    lang::tokenize(source.language, text_, chunk.regions, tokens_);
    if (!source.links_every_name) {
      std::erase_if(tokens_, [](const lang::Token& token) { return !is_coloured(token.kind); });
    }
  }

  void write() {
    out_.write("<pre>");
    for (const Range line : chunk_.lines) {
      write_line(line);
      ++number_;
    }
    out_.write("</pre>");
  }

 private:
  void write_line(Range line) {
    line_begin_ = line.begin;
    if (source_.gutter) source_.gutter(out_, number_);
    if (source_.links_every_name || source_.text.size() <= largest_with_line_links) {
      out_.write(R"(<a class="l" name="{}" href="#{}">{}</a>)", number_, number_, number_);
    } else {
      out_.write(R"(<a class="l" name="{}">{}</a>)", number_, number_);
    }
    Range rest{line.begin, std::min(line.end, line.begin + longest_line)};
    while (rest.end < line.end && rest.end > line.begin && is_continuation(text_[rest.end])) --rest.end;

    for (; !anchors_.empty() && anchors_[0].definition->line <= number_; anchors_ = anchors_.subspan(1)) {
      const Range place = anchors_[0].definition->place;
      if (place.begin < chunk_.offset + rest.begin || place.end > chunk_.offset + rest.end) continue;
      const Range name{place.begin - chunk_.offset, place.end - chunk_.offset};
      write_tokens({rest.begin, name.begin});
      write_definition(anchors_[0], name);
      rest.begin = name.end;
    }
    write_tokens(rest);
    if (rest.end < line.end) {
      out_.write(R"(<em class="cut"> … {} more on this line; see Raw</em>)",
                 format_size(line.end - rest.end));
    }
    out_.write("\n");
  }

  void write_tokens(Range part) {
    for (; next_token_ < tokens_.size() && tokens_[next_token_].begin < part.end; ++next_token_) {
      const lang::Token& token = tokens_[next_token_];
      const Range inside{std::max(token.begin, part.begin), std::min(token.end, part.end)};
      if (inside.begin < inside.end) {
        write_text({part.begin, inside.begin});
        write_token(token.kind, inside);
        part.begin = inside.end;
      }
      if (token.end > part.end) break;
    }
    write_text(part);
  }

  void write_text(Range part) {
    for (uint32_t at = part.begin; obfuscates_email_ && at < part.end; ++at) {
      if (!is_at_sign_of_address(text_, at)) continue;
      out_.write(R"({}<span class="at"> (at) </span>)", Range{part.begin, at}.of(text_));
      part.begin = at + 1;
    }
    out_.text(part.of(text_));
  }

  void write_token(lang::TokenKind kind, Range place) {
    const std::string_view text = place.of(text_);
    if (kind == lang::TokenKind::include) {
      out_.write(R"(<a class="include" href="{}">{}</a>)",
                 page_.links().to_path("include", page_.options().path, {{"target", std::string(text)}}),
                 text);
    } else if (is_coloured(kind)) {
      out_.write("{}", opening_tag(kind));
      write_text(place);
      out_.write("</span>");
    } else if (kind == lang::TokenKind::identifier) {
      out_.write(R"(<a href="{}">{}</a>)", symbol_url(place, "definition"), text);
    } else {
      out_.text(text);
    }
  }

  // Overloads are anchored as NAME, NAME-2 and so on.
  void write_definition(const Chunk::Anchor& defined, Range place) {
    const lang::Definition& definition = *defined.definition;
    std::string anchor = definition.name;
    if (defined.ordinal > 1) anchor += '-' + std::to_string(defined.ordinal);
    // A key of a data file may look like a line's number.
    if (!anchor.empty() && is_ascii_digit(anchor[0])) anchor.insert(0, 1, '_');
    out_.write(R"(<a class="{} intelliWindow-symbol" data-definition-place="def" name="{}" href="{}">{}</a>)",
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

  Writer& out_;
  const Page& page_;
  const Source& source_;
  const Chunk& chunk_;
  std::string_view text_;
  bool obfuscates_email_;
  std::vector<lang::Token> tokens_;

  // How far it has come.
  std::span<const Chunk::Anchor> anchors_;
  size_t next_token_ = 0;
  uint32_t number_;
  uint32_t line_begin_ = 0;
};

void write_chunks(Page& page, const Source& source, std::span<Chunk> chunks) {
  constexpr size_t window = 16;
  lang::LexerState state;
  const auto lex = [&](size_t i) {
    lang::find_regions(source.language, chunks[i].text, state, chunks[i].regions);
  };
  // A gutter is called in order of line, from one thread.
  if (source.gutter || chunks.size() < window) {
    for (size_t i = 0; i < chunks.size(); ++i) {
      lex(i);
      ChunkWriter(page, page, source, chunks[i]).write();
    }
    return;
  }
  // Each on a cache line of its own, as its cursor moves all the time.
  struct alignas(64) Piece : Writer {};
  std::array<Piece, window> pieces;
  parallel_in_order(
      chunks.size(), window,
      [&](size_t i) { ChunkWriter(pieces[i % window], page, source, chunks[i]).write(); },
      [&](size_t i) {
        pieces[i % window].move_into(page);
        return true;
      },
      lex);
}

}  // namespace

void write_source_view(Page& page, const Source& source) {
  const size_t lines =
      count_newlines(source.text) + (source.text.empty() || source.text.ends_with('\n') ? 0 : 1);
  const size_t bytes_per_line = source.gutter ? 300 : 70;
  page.write(R"(<div class="panes{}">)", when(static_cast<bool>(source.gutter), " crowded"));
  // The tree is that of the index, which beside any other text would mislead.
  if (source.is_indexed) page.write(R"(<nav class="pane tree scripted" aria-label="Files"></nav>)");
  std::vector<Chunk> chunks;
  run_both(
      source.text.size(), [&] { chunks = cut_into_chunks(source); },
      [&] {
        page.reserve_more(source.text.size() * 9 / 8 + lines * bytes_per_line +
                          source.definitions.size() * 50 + 8192);
        write_outline(page, source.definitions);
      });
  page.write(
      R"(<div class="reader"><div class="reader-bar">)"
      R"-(<button class="scripted" data-toggles="tree" data-key="f" title="File tree (f)">Files</button>)-"
      R"(<a class="current-scope"></a><span class="muted">{} · {}</span>)"
      R"-(<button class="scripted" data-toggles="outline" data-key="o" title="Outline (o)">Outline</button>)-"
      R"(</div><div class="source code{}" data-path="{}"{} role="region" aria-label="Source" )"
      R"(tabindex="0" autofocus>)",
      source.language.title(), format_count(lines, "line"),
      when(static_cast<bool>(source.gutter), " has-gutter"), http::encode_path(page.options().path),
      when(source.is_indexed, " data-indexed"));
  write_chunks(page, source, chunks);
  page.write("</div></div></div>");
}

}  // namespace descry::html
