#include "store/block_indexer.h"

#include "store/text_tokens.h"
#include "store/word_signs.h"

namespace descry::store {

void BlockIndexer::add_marks(MarkRun run) {
  MarkRun& seen = runs_in_block_[to_key(run) % runs_in_block_.size()];
  if (seen == run) return;
  seen = run;
  seams_.add(marks_key(run));
  seams_.add(marks_key(run & 0xFFFF));
  seams_.add(marks_key(run & 0xFF));
}

// Once as pasted code sees the boundary, and once as a phrase does, which ignores separators.
void BlockIndexer::add_crossings(std::string_view text) {
  bool is_first = true;
  for (size_t at = 0; at < text.size();) {
    const Character character = character_at(text, at);
    const CharacterClass kind = class_of(character.code);
    if (kind != CharacterClass::spacing) {
      const std::string folded = fold_case(text.substr(at, character.size));
      const bool is_word = kind == CharacterClass::word || kind == CharacterClass::ideograph;
      const uint8_t byte = is_word ? WordEdges::of(folded).first : static_cast<uint8_t>(text[at]);
      if (std::exchange(is_first, false)) seams_.add(crossing_key(carried_.last_byte, byte));
      if (kind != CharacterClass::separator) {
        seams_.add(crossing_key(carried_.last_solid_byte, byte));
        return;
      }
    }
    at += character.size;
  }
}

void BlockIndexer::add_block(std::string_view text, uint32_t offset, std::span<const lang::Token> regions,
                             std::span<const lang::Definition> definitions) {
  if (offset != 0) add_crossings(text);
  runs_in_block_.fill(0);
  Carried carried = carried_;

  WordSigns signs(text, offset, regions, definitions);

  const auto on_word = [&](Range range, bool ascii) {
    const std::string_view word(text.data() + range.begin, range.size());
    if (word.size() <= max_word_size) [[likely]] {
      dictionary_.add_word(word, signs.of(range));
    } else {
      long_words_.add(word, block_);
    }
    const WordEdges edges = ascii ? WordEdges::of(word) : WordEdges::of(fold_case(word));
    seams_.add(carried.seam.key(edges));
    carried = {Seam(edges), 0, 0, edges.last, edges.last};
  };
  const auto on_mark = [&](uint32_t position) {
    const char mark = text[position];
    carried.seam.add_mark(mark);
    carried.run = extend(carried.run, mark);
    carried.last_byte = mark;
    add_marks(carried.run);
    if (is_separator_byte(mark)) return;
    carried.last_solid_byte = mark;
    carried.solid_run = extend(carried.solid_run, mark);
    if (carried.solid_run != carried.run) add_marks(carried.solid_run);
  };
  scan_tokens(text, on_word, on_mark);
  carried_ = carried;

  for (const lang::Definition& definition : definitions)
    dictionary_.add_definition(definition.name, definition.kind);
  dictionary_.end_block();
  seams_.end_item();
  ++block_;
}

void BlockIndexer::write(CheckedFileWriter& file) {
  seams_.write(file);
  dictionary_.write(file);
  long_words_.write(file);
}

}  // namespace descry::store
