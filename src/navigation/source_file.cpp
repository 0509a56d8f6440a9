#include "navigation/source_file.h"

#include <algorithm>

#include "base/unicode.h"
#include "base/vector_kernels.h"
#include "cfamily/definitions.h"
#include "query/match_filter.h"

namespace descry::navigation {
namespace {

using lang::TokenKind;

constexpr size_t max_bracket_distance = 2000;
constexpr size_t max_angle_distance = 64;
constexpr uint32_t bytes_lexed_together = 800;
constexpr uint32_t lines_per_passage = 4;
// Past this size, a passage ends at the next comma or semicolon, which no token but a region can span.
constexpr uint32_t long_passage = 512;
// A longer line is cut to this much on either side of the name.
constexpr uint32_t excerpt_margin = 160;

// Drops comments and line continuations, and joins `::`, `->` and `?.`.
void tidy(std::vector<lang::Token>& tokens, std::string_view text) {
  size_t kept = 0;
  for (const lang::Token token : tokens) {
    const bool is_punctuation = token.kind == TokenKind::punctuation;
    if (token.kind == TokenKind::comment || (is_punctuation && text[token.begin] == '\\')) continue;
    if (is_punctuation && kept > 0 && tokens[kept - 1].kind == TokenKind::punctuation) {
      const std::string_view pair = Range{tokens[kept - 1].begin, token.end}.of(text);
      if (pair == "::" || pair == "->" || pair == "?.") {
        tokens[kept - 1].end = token.end;
        continue;
      }
    }
    tokens[kept++] = token;
  }
  tokens.resize(kept);
}

bool is_function(const store::BlockDefinition& definition) {
  return lang::is_callable(definition.kind) || definition.kind == lang::Kind::macro;
}

}  // namespace

uint32_t Cursor::line() const { return *this ? file().line_at(block(), token_->begin) : 0; }

Cursor Cursor::first_of_next_passage() const {
  return *this ? file().first_from(block(), passage_->number + 1) : Cursor();
}

Cursor Cursor::last_of_previous_passage() const {
  return *this ? file().last_before(block(), passage_->number) : Cursor();
}

Cursor Cursor::partner() const {
  constexpr std::string_view brackets = "()[]{}<>";
  if (!is_any(brackets)) return {};
  const size_t which = brackets.find(text()[0]);
  const bool is_angle = is_any("<>");
  size_t depth = 0;
  Cursor at = *this;
  for (size_t steps = is_angle ? max_angle_distance : max_bracket_distance; at && steps > 0; --steps) {
    if (is_angle && at.is_any(";{}|=?")) break;
    if (at.is_any(brackets.substr(which, 1))) ++depth;
    if (at.is_any(brackets.substr(which ^ 1, 1)) && --depth == 0) return at;
    at = which % 2 == 0 ? at.next() : at.previous();
  }
  return {};
}

Cursor Entity::cursor() const { return file->cursor_from(block, definition->place.begin); }

const Parameters& Entity::parameters() const { return file->parameters_of(*definition); }

std::tuple<store::DocumentId, uint32_t, uint32_t> Entity::position() const {
  return {file->id(), block, definition->place.begin};
}

void DecodedBlock::load(const store::Segment& segment, store::BlockId id) {
  const store::BlockRecord& record = segment.block(id);
  const std::string_view payload = segment.decode(id, buffer);
  text = payload.substr(0, record.text_size);
  offset = record.place.offset;
  first_line = record.place.first_line;
  store::decode_notes(payload.substr(record.text_size), text, record.place, definitions);
  lexer_state = store::lexer_state_in(payload.substr(record.text_size));
}

SourceFile::SourceFile(const service::Session& session, store::DocumentId id, const exact::Overlay* overlay)
    : file_(session, id),
      view_(&session.view()),
      overlay_(overlay),
      language_(&file_.language()),
      is_c_family_(cfamily::is_c_family(*language_)) {
  if (const store::Blob* blob = file_.blob()) {
    segment_ = &session.view().snapshot().segment(document().address.segment);
    first_block_ = blob->first_block;
    block_count_ = blob->block_count;
    blocks_.resize(block_count_);
  }
}

KeptBlock& SourceFile::load(uint32_t number) {
  std::unique_ptr<KeptBlock>& block = blocks_.at(number);
  if (block == nullptr) {
    block = std::make_unique<KeptBlock>();
    block->decoded.load(*segment_, first_block_ + number);
    block->lexer_state = block->decoded.lexer_state;
  }
  return *block;
}

uint32_t SourceFile::last_block_that(
    const std::function<bool(const store::BlockPlace&)>& starts_in_time) const {
  uint32_t first = 0;
  for (uint32_t end = block_count_; end - first > 1;) {
    const uint32_t middle = first + (end - first) / 2;
    (starts_in_time(segment_->block(first_block_ + middle).place) ? first : end) = middle;
  }
  return first;
}

uint32_t SourceFile::block_of_line(uint32_t line) const {
  return last_block_that([line](const store::BlockPlace& place) { return place.first_line <= line; });
}

const std::vector<lang::Token>& SourceFile::regions(uint32_t number, uint32_t through) {
  KeptBlock& block = load(number);
  const std::string_view text = block.decoded.text;
  while (block.lexed_size <= through && block.lexed_size < text.size()) {
    const size_t line_end =
        std::min(text.find('\n', block.lexed_size + bytes_lexed_together), text.size() - 1);
    const Range piece{block.lexed_size, static_cast<uint32_t>(line_end + 1)};
    lang::find_regions(*language_, piece.of(text), block.lexer_state, block.regions, piece.begin);
    block.lexed_size = piece.end;
  }
  return block.regions;
}

const std::vector<uint32_t>& SourceFile::passage_starts(uint32_t number) {
  KeptBlock& block = load(number);
  if (!block.passage_starts.empty()) return block.passage_starts;
  const std::vector<uint32_t>& lines = line_starts(number);
  block.passage_starts.reserve(lines.size() / lines_per_passage + 1);
  for (size_t row = 0; row < lines.size(); row += lines_per_passage) {
    std::string_view text = block.decoded.text;
    if (row + lines_per_passage < lines.size()) text = text.substr(0, lines[row + lines_per_passage]);
    for (size_t at = lines[row]; at != std::string_view::npos;
         at = text.find_first_of(",;", at + long_passage))
      block.passage_starts.push_back(static_cast<uint32_t>(at));
  }
  return block.passage_starts;
}

const Passage& SourceFile::passage(uint32_t number, uint32_t passage_number) {
  KeptBlock& block = load(number);
  const std::vector<uint32_t>& starts = passage_starts(number);
  block.passages.resize(starts.size());
  std::unique_ptr<Passage>& passage = block.passages[passage_number];
  if (passage != nullptr) return *passage;

  const std::string_view text = block.decoded.text;
  const auto start_of = [&](size_t at) -> uint32_t { return at < starts.size() ? starts[at] : text.size(); };
  Range part{start_of(passage_number), start_of(passage_number + 1)};
  const std::vector<lang::Token>& all = regions(number, part.end);
  const auto first_from = [&](uint32_t offset) {
    return std::partition_point(all.begin(), all.end(),
                                [offset](const lang::Token& region) { return region.begin < offset; });
  };
  const auto first = first_from(part.begin);
  if (first != all.begin()) part.begin = std::clamp(first[-1].end, part.begin, part.end);
  passage = std::make_unique<Passage>(Passage{this, text.data(), number, passage_number});
  passage->tokens.reserve(part.size() / 3);
  lang::tokenize(*language_, text, part, {first, first_from(part.end)}, passage->tokens);
  tidy(passage->tokens, text);
  return *passage;
}

const std::vector<uint32_t>& SourceFile::line_starts(uint32_t number) {
  KeptBlock& block = load(number);
  if (block.line_starts.empty()) {
    const std::string_view text = block.decoded.text;
    block.line_starts.resize(count_newlines(text) + 1);
    vector_kernels().list_line_ends(text, block.line_starts.data() + 1);
  }
  return block.line_starts;
}

uint32_t SourceFile::line_at(uint32_t number, uint32_t offset) {
  const std::vector<uint32_t>& starts = line_starts(number);
  return block(number).first_line +
         (std::upper_bound(starts.begin(), starts.end(), offset) - starts.begin()) - 1;
}

Cursor SourceFile::cursor_from(uint32_t number, uint32_t offset) {
  if (number >= block_count_) return {};
  const lang::Token* region = query::region_at(regions(number, offset), offset);
  const std::vector<uint32_t>& starts = passage_starts(number);
  const auto later = std::ranges::upper_bound(starts, region != nullptr ? region->begin : offset);
  const Passage& near = passage(number, later - starts.begin() - 1);
  const auto found = std::partition_point(near.tokens.begin(), near.tokens.end(),
                                          [offset](const lang::Token& token) { return token.end <= offset; });
  return found != near.tokens.end() ? Cursor(near, *found) : first_from(number, near.number + 1);
}

Cursor SourceFile::first_from(uint32_t number, uint32_t passage_number) {
  for (; number < block_count_; ++number, passage_number = 0) {
    for (const size_t count = passage_starts(number).size(); passage_number < count; ++passage_number) {
      if (const Passage& next = passage(number, passage_number); !next.tokens.empty())
        return {next, next.tokens.front()};
    }
  }
  return {};
}

Cursor SourceFile::last_before(uint32_t number, uint32_t passage_number) {
  while (number > 0 || passage_number > 0) {
    if (passage_number == 0) passage_number = passage_starts(--number).size();
    if (const Passage& previous = passage(number, --passage_number); !previous.tokens.empty())
      return {previous, previous.tokens.back()};
  }
  return {};
}

Cursor SourceFile::cursor_at(uint32_t line, uint32_t column) {
  if (block_count_ == 0 || line == 0 || column == 0) return {};
  const uint32_t number = block_of_line(line);
  const std::vector<uint32_t>& starts = line_starts(number);
  const size_t row = line - block(number).first_line;
  if (row >= starts.size() || column > block(number).text.size() - starts[row]) return {};
  const uint32_t offset = starts[row] + column - 1;
  const Cursor found = cursor_from(number, offset);
  const bool covers = found && found.block() == number && found.token().begin <= offset;
  return covers && line_at(number, offset) == line ? found : Cursor();
}

Cursor SourceFile::cursor_at(uint32_t offset) {
  if (block_count_ == 0) return {};
  const uint32_t number =
      last_block_that([offset](const store::BlockPlace& place) { return place.offset <= offset; });
  offset -= block(number).offset;
  const Cursor found = cursor_from(number, offset);
  return found && found.block() == number && found.token().begin <= offset ? found : Cursor();
}

std::span<const exact::Occurrence> SourceFile::exact() {
  if (overlay_ == nullptr) return {};
  if (!exact_) exact_ = overlay_->occurrences_in(*view_, id());
  return *exact_;
}

std::span<const exact::Occurrence> SourceFile::exact_at(uint32_t number, uint32_t offset) {
  const std::span<const exact::Occurrence> all = exact();
  if (all.empty()) return {};
  offset += block(number).offset;
  const auto first = std::partition_point(all.begin(), all.end(),
                                          [offset](const auto& each) { return each.offset < offset; });
  return {first,
          std::find_if(first, all.end(), [offset](const auto& each) { return each.offset != offset; })};
}

// For a definition that the index's own readers miss.
Entity SourceFile::defined_by_compiler(const Cursor& cursor) {
  const std::span<const exact::Occurrence> here = exact_at(cursor.block(), cursor.token().begin);
  if (here.empty() || here.front().role > exact::Role::declaration) return {};
  const store::BlockDefinition definition{
      .name = cursor.text(),
      .place = {cursor.token().begin, cursor.token().end},
      .line = cursor.line(),
      .end_line = cursor.line(),
      .kind = here.front().role == exact::Role::definition ? here.front().kind : lang::Kind::declaration};
  return {this, cursor.block(), &compiler_definitions_.try_emplace(here.data(), definition).first->second};
}

Entity SourceFile::defined_at(const Cursor& cursor) {
  const Entity noted = noted_at(cursor.block(), {cursor.token().begin, cursor.token().end});
  return noted ? noted : defined_by_compiler(cursor);
}

Entity SourceFile::noted_at(uint32_t number, Range place) {
  const std::vector<store::BlockDefinition>& all = block(number).definitions;
  auto found = std::partition_point(all.begin(), all.end(), [&](const store::BlockDefinition& definition) {
    return definition.place.begin < place.end;
  });
  if (found == all.begin() || found[-1].place.end <= place.begin) return {};
  --found;
  while (found != all.begin() && found[-1].place == found->place) --found;
  return {this, number, &*found};
}

Entity SourceFile::entity_for(uint32_t number, const store::BlockDefinition& definition) {
  if (definition.place.size() > 0) return {this, number, &definition};
  const uint32_t home = block_of_line(definition.line);
  for (const store::BlockDefinition& own : block(home).definitions) {
    if (own.line == definition.line && own.name == definition.name && own.kind == definition.kind)
      return {this, home, &own};
  }
  return {};
}

std::vector<Entity> SourceFile::enclosing(uint32_t line) {
  std::vector<Entity> found;
  const uint32_t number = block_of_line(line);
  for (const store::BlockDefinition& definition : block(number).definitions) {
    if (definition.line > line) break;
    if (definition.end_line < line || lang::is_local(definition.kind)) continue;
    if (const Entity entity = entity_for(number, definition)) found.push_back(entity);
  }
  std::reverse(found.begin(), found.end());
  return found;
}

const store::BlockDefinition* SourceFile::function_round(uint32_t line) {
  const uint32_t number = block_of_line(line);
  const store::BlockDefinition* function = nullptr;
  for (const store::BlockDefinition& definition : block(number).definitions) {
    if (definition.line > line) break;
    if (definition.end_line < line || !is_function(definition)) continue;
    // Of two names for one function, the first is the one that is written.
    if (function != nullptr && function->line == definition.line) {
      const Entity first = entity_for(number, *function);
      const Entity second = entity_for(number, definition);
      if (first && second && first->place == second->place) continue;
    }
    function = &definition;
  }
  return function;
}

Entity SourceFile::function_at(uint32_t line) {
  const store::BlockDefinition* function = function_round(line);
  return function != nullptr ? entity_for(block_of_line(line), *function) : Entity();
}

Use SourceFile::use_at(uint32_t number, Range place) {
  const std::string_view text = block(number).text;
  const std::vector<uint32_t>& starts = line_starts(number);
  const auto after = std::upper_bound(starts.begin(), starts.end(), place.begin);
  const uint32_t line_end = after == starts.end() ? text.size() : *after - 1;
  uint32_t begin = std::max(after[-1], place.begin - std::min(place.begin, excerpt_margin));
  uint32_t end = std::max(place.end, std::min(line_end, place.end + excerpt_margin));
  while (begin < place.begin && (is_spacing(text[begin]) || is_continuation(text[begin]))) ++begin;
  while (end > place.end && (is_spacing(text[end - 1]) || (end < line_end && is_continuation(text[end]))))
    --end;
  return {.line = line_at(number, place.begin),
          .column = place.begin - after[-1] + 1,
          .text = std::string(Range{begin, end}.of(text)),
          .match = {place.begin - begin, place.end - begin}};
}

const Parameters& SourceFile::parameters_of(const store::BlockDefinition& own) {
  return parameters_.try_emplace(&own, own.signature).first->second;
}

std::string qualified_name(std::string_view container, std::string_view name) {
  return std::string(container).append(container.empty() ? "" : "::").append(name);
}

Symbol to_symbol(const Entity& entity, std::string_view revision) {
  Use use = entity.file->use_at(entity.block, entity->place);
  return {.position = {std::string(entity.file->path()), std::string(revision), use.line, use.column},
          .name = std::string(entity->name),
          .kind = entity->kind,
          .container = std::string(entity->container),
          .signature = std::string(entity->signature),
          .end_line = entity->end_line,
          .text = std::move(use.text)};
}

}  // namespace descry::navigation
