#include "store/block.h"

#include <utility>

#include "store/dictionary.h"
#include "store/encoding.h"

namespace descry::store {
namespace {

// Beside the kind. What most definitions need fits in one byte.
constexpr unsigned spans_lines = 1U << kind_bits;
constexpr unsigned changes_container = 2U << kind_bits;
constexpr unsigned has_signature = 4U << kind_bits;
constexpr unsigned name_differs_from_text = 8U << kind_bits;

lang::Kind kind_from(uint64_t value) {
  if (value >= lang::kind_count) throw_malformed();
  return static_cast<lang::Kind>(value);
}

}  // namespace

void encode_notes(std::string& payload, std::string_view text, BlockPlace place, std::string_view lexer_state,
                  std::span<const lang::Definition* const> open, std::span<const lang::Definition> own) {
  if (lexer_state.empty() && open.empty() && own.empty()) return;
  put_string(payload, lexer_state);
  put_varint(payload, open.size());
  for (const lang::Definition* definition : open) {
    put_varint(payload, static_cast<unsigned>(definition->kind));
    put_varint(payload, place.first_line - definition->line);
    put_varint(payload, definition->end_line - place.first_line);
    put_string(payload, definition->name);
    put_string(payload, definition->container);
  }

  // Column by column: in a table of macros or enumerators, LZ4 then reduces the first three to almost
  // nothing.
  std::string all_flags;
  std::string lines;
  std::string offsets;
  std::string rest;
  std::string_view container;
  uint32_t offset = place.offset;
  uint32_t line = place.first_line;
  for (const lang::Definition& definition : own) {
    const std::string_view written =
        text.substr(definition.place.begin - place.offset, definition.place.size());
    const unsigned flags = (definition.end_line > definition.line ? spans_lines : 0) |
                           (definition.container != container ? changes_container : 0) |
                           (definition.signature.empty() ? 0 : has_signature) |
                           (definition.name != written ? name_differs_from_text : 0);
    put_varint(all_flags, flags | static_cast<unsigned>(definition.kind));
    put_varint(lines, definition.line - std::exchange(line, definition.line));
    put_varint(offsets, definition.place.begin - std::exchange(offset, definition.place.begin));
    put_varint(rest, written.size());
    if ((flags & spans_lines) != 0) put_varint(rest, definition.end_line - definition.line);
    if ((flags & changes_container) != 0) put_string(rest, container = definition.container);
    if ((flags & has_signature) != 0) put_string(rest, definition.signature);
    if ((flags & name_differs_from_text) != 0) put_string(rest, definition.name);
  }
  for (const std::string* column : {&all_flags, &lines, &offsets}) put_string(payload, *column);
  payload += rest;
}

void decode_notes(std::string_view encoded, std::string_view text, BlockPlace place,
                  std::vector<BlockDefinition>& definitions) {
  definitions.clear();
  if (encoded.empty()) return;
  Decoder decoder(encoded);
  decoder.string();
  for (uint32_t open = decoder.count(); open > 0; --open) {
    BlockDefinition& definition = definitions.emplace_back();
    definition.kind = kind_from(decoder.varint());
    definition.line = place.first_line - decoder.varint32();
    definition.end_line = place.first_line + decoder.varint32();
    definition.name = decoder.string();
    definition.container = decoder.string();
  }

  std::string_view container;
  uint32_t offset = 0;
  uint32_t line = place.first_line;
  const std::string_view flags_column = decoder.string();
  definitions.reserve(definitions.size() + flags_column.size());
  Decoder all_flags(flags_column);
  Decoder lines(decoder.string());
  Decoder offsets(decoder.string());
  while (!all_flags.done()) {
    BlockDefinition& definition = definitions.emplace_back();
    const uint64_t flags = all_flags.varint();
    definition.kind = kind_from(flags % (1U << kind_bits));
    definition.line = line += lines.varint32();
    offset += offsets.below(text.size() - offset);
    definition.place = {offset, offset + decoder.below(text.size() - offset + 1)};
    definition.end_line = line + ((flags & spans_lines) != 0 ? decoder.varint32() : 0);
    if ((flags & changes_container) != 0) container = decoder.string();
    definition.container = container;
    if ((flags & has_signature) != 0) definition.signature = decoder.string();
    definition.name = (flags & name_differs_from_text) != 0 ? decoder.string() : definition.place.of(text);
  }
}

std::string_view lexer_state_in(std::string_view encoded) {
  return encoded.empty() ? encoded : Decoder(encoded).string();
}

}  // namespace descry::store
