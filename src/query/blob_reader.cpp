#include "query/blob_reader.h"

#include <algorithm>

#include "base/vector_kernels.h"

namespace descry::query {

void DecodedBlock::load(const store::Segment& segment, store::BlockId id) {
  segment_ = nullptr;
  payload_ = segment.decode(id, buffer_);
  record_ = segment.block(id);
  segment_ = &segment;
  id_ = id;
  has_notes_ = has_regions_ = false;
  counted_to_ = counted_lines_ = 0;
}

const std::vector<store::BlockDefinition>& DecodedBlock::definitions() {
  if (!has_notes_) {
    store::decode_notes(payload_.substr(record_.text_size), text(), record_.place, definitions_);
    scopes_.clear();
    for (const store::BlockDefinition& definition : definitions_) {
      if (!lang::is_local(definition.kind) && definition.kind != lang::Kind::declaration)
        scopes_.push_back(&definition);
    }
    has_notes_ = true;
  }
  return definitions_;
}

const store::BlockDefinition* DecodedBlock::definition_at(Range match) {
  const std::vector<store::BlockDefinition>& all = definitions();
  const auto found = std::partition_point(
      all.begin(), all.end(),
      [&](const store::BlockDefinition& definition) { return definition.place.end <= match.begin; });
  return found != all.end() && found->place.begin < match.end ? &*found : nullptr;
}

const std::vector<const store::BlockDefinition*>& DecodedBlock::scopes() {
  definitions();
  return scopes_;
}

std::span<const lang::Token> DecodedBlock::regions(const lang::Language& language) {
  if (!has_regions_) {
    lang::LexerState state(store::lexer_state_in(payload_.substr(record_.text_size)));
    regions_.clear();
    lang::find_regions(language, text(), state, regions_);
    has_regions_ = true;
  }
  return regions_;
}

uint32_t DecodedBlock::line_at(uint32_t position) {
  if (position < counted_to_) counted_to_ = counted_lines_ = 0;
  counted_lines_ += count_newlines(Range{counted_to_, position}.of(text()));
  counted_to_ = position;
  return first_line() + counted_lines_;
}

void BlobReader::open(const store::Document& document) {
  document_ = &document;
  segment_ = &snapshot_.segment(document.address.segment);
  blob_ = &segment_->blob(document.address.blob);
  latest_ = blob_->first_block;
}

const lang::Language& BlobReader::language() {
  if (language_ == nullptr || language_number_ != document_->language) {
    language_number_ = document_->language;
    language_ = &languages_.named(snapshot_.catalog->languages()[language_number_]);
  }
  return *language_;
}

DecodedBlock& BlobReader::block(store::BlockId id) {
  DecodedBlock& slot = blocks_[id % blocks_.size()];
  if (slot.segment_ != segment_ || slot.id_ != id) slot.load(*segment_, id);
  latest_ = id;
  return slot;
}

uint32_t BlobReader::offset_of(store::BlockId id) const {
  return id < blob_->end_block() ? segment_->block(id).place.offset : ~uint32_t{0};
}

DecodedBlock& BlobReader::block_at(uint32_t store::BlockPlace::* measure, uint32_t value) {
  const auto starts_after = [&](store::BlockId id) {
    return id == blob_->end_block() || segment_->block(id).place.*measure > value;
  };
  if (!starts_after(latest_) && starts_after(latest_ + 1)) return block(latest_);
  store::BlockId low = blob_->first_block;
  for (store::BlockId high = blob_->end_block(); high - low > 1;) {
    const store::BlockId middle = low + (high - low) / 2;
    (starts_after(middle) ? high : low) = middle;
  }
  return block(low);
}

DecodedBlock& BlobReader::block_at_offset(uint32_t offset) {
  DecodedBlock& found = block_at(&store::BlockPlace::offset, offset);
  if (offset - found.offset() > found.text().size()) store::throw_malformed();
  return found;
}

DecodedBlock& BlobReader::block_at_line(uint32_t line) {
  return block_at(&store::BlockPlace::first_line, line);
}

Haystack BlobReader::joined_text(store::BlockId first, store::BlockId end) {
  joined_.clear();
  bool is_ascii = true;
  for (store::BlockId id = first; id < end; ++id) {
    const Haystack part = block(id).haystack();
    joined_ += part.text;
    is_ascii = is_ascii && part.is_ascii;
  }
  return {joined_, is_ascii};
}

}  // namespace descry::query
