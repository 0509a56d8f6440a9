#include "store/segment_writer.h"

#include <lz4hc.h>
#include <zstd.h>

#include <algorithm>

#include "base/error.h"
#include "base/unicode.h"
#include "base/vector_kernels.h"
#include "store/block_indexer.h"

namespace descry::store {
namespace {

// With one more file of the greatest size, offsets still fit in 32 bits.
constexpr uint64_t max_contents_size = uint64_t{1} << 30;
// A block names only its innermost open scopes, so deep nesting cannot multiply its size.
constexpr size_t max_open_scopes = 8;

bool opens_scope(const lang::Definition& definition) {
  return !lang::is_local(definition.kind) && definition.kind != lang::Kind::declaration &&
         definition.end_line > definition.line;
}

}  // namespace

void keep_storable(std::vector<lang::Definition>& definitions, std::string_view text) {
  std::erase_if(definitions, [&](const lang::Definition& definition) {
    return definition.name.empty() || definition.name.size() > max_word_size ||
           definition.place.begin >= definition.place.end || definition.place.end > text.size();
  });
  const auto by_place = [](const lang::Definition& left, const lang::Definition& right) {
    return left.place.begin < right.place.begin;
  };
  if (!std::is_sorted(definitions.begin(), definitions.end(), by_place)) {
    std::stable_sort(definitions.begin(), definitions.end(), by_place);
  }
}

struct SegmentWriter::State {
  explicit State(const fs::path& path) : file(path) { LZ4_initStreamHC(&lz4, sizeof lz4); }

  Range append(std::string_view bytes) {
    const auto start = static_cast<uint32_t>(file.section_size());
    file.append(bytes);
    return {start, static_cast<uint32_t>(file.section_size())};
  }

  Range store_original(std::string_view bytes) {
    const auto start = static_cast<uint32_t>(file.section_size());
    if (compressed.size() < ZSTD_CStreamOutSize()) compressed.resize(ZSTD_CStreamOutSize());
    ZSTD_CCtx_setParameter(zstd.get(), ZSTD_c_compressionLevel, 1);
    ZSTD_inBuffer input{bytes.data(), bytes.size(), 0};
    for (size_t rest = 1; rest > 0;) {
      ZSTD_outBuffer output{compressed.data(), compressed.size(), 0};
      rest = ZSTD_compressStream2(zstd.get(), &output, &input, ZSTD_e_end);
      if (ZSTD_isError(rest) != 0) throw Error(ErrorKind::unavailable, ZSTD_getErrorName(rest));
      file.append({compressed.data(), output.pos});
    }
    return {start, static_cast<uint32_t>(file.section_size())};
  }

  Range store_payload() {
    const auto size = static_cast<int>(payload.size());
    const int room = LZ4_compressBound(size);
    if (compressed.size() < static_cast<size_t>(room)) compressed.resize(room);
    // Longer matches take a tenth less room and decode faster; higher levels gain little more.
    LZ4_resetStreamHC_fast(&lz4, LZ4HC_CLEVEL_MIN);
    return append({compressed.data(), static_cast<size_t>(LZ4_compress_HC_continue(
                                          &lz4, payload.data(), compressed.data(), size, room))});
  }

  uint16_t language_number(std::string_view name) {
    const auto found = std::find(languages.begin(), languages.end(), name);
    if (found != languages.end()) return static_cast<uint16_t>(found - languages.begin());
    languages.emplace_back(name);
    return static_cast<uint16_t>(languages.size() - 1);
  }

  // Returns the number of lines.
  uint32_t add_blocks(const LexedText& lexed, std::span<const lang::Definition> definitions);

  CheckedFileWriter file;
  std::vector<Blob> blobs;
  std::vector<BlockRecord> blocks;
  std::vector<BlobId> block_blobs;
  std::vector<std::string> languages;
  BlockIndexer indexer;
  std::string payload;
  std::string compressed;
  LZ4_streamHC_t lz4;
  std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> zstd{ZSTD_createCCtx(), ZSTD_freeCCtx};
};

uint32_t SegmentWriter::State::add_blocks(const LexedText& lexed,
                                          std::span<const lang::Definition> definitions) {
  indexer.start_blob();
  std::span<const lang::Token> regions = lexed.regions;
  std::vector<const lang::Definition*> open;
  BlockPlace place;
  for (size_t number = 0; number < lexed.block_ends.size(); ++number) {
    const uint32_t end = lexed.block_ends[number];
    const std::string_view text = Range{place.offset, end}.of(lexed.text);
    const auto own = definitions.first(std::partition_point(definitions.begin(), definitions.end(),
                                                            [end](const lang::Definition& definition) {
                                                              return definition.place.begin < end;
                                                            }) -
                                       definitions.begin());
    definitions = definitions.subspan(own.size());
    while (!regions.empty() && regions.front().end <= place.offset) regions = regions.subspan(1);
    std::erase_if(open, [&](const lang::Definition* scope) { return scope->end_line < place.first_line; });

    payload = text;
    encode_notes(payload, text, place, lexed.block_states[number],
                 std::span(open).last(std::min(open.size(), max_open_scopes)), own);
    blocks.push_back({.stored = store_payload(),
                      .place = place,
                      .text_size = static_cast<uint32_t>(text.size()),
                      .notes_size = static_cast<uint32_t>(payload.size() - text.size()),
                      .is_ascii = is_ascii(text) ? 1U : 0U});
    block_blobs.push_back(static_cast<BlobId>(blobs.size()));
    payload.append(DictionaryWriter::padding, '\0');
    indexer.add_block({payload.data(), text.size()}, place.offset, regions, own);

    for (const lang::Definition& definition : own) {
      if (opens_scope(definition)) open.push_back(&definition);
    }
    place = {end, place.first_line + static_cast<uint32_t>(count_newlines(text))};
  }
  return lexed.text.empty() || lexed.text.ends_with('\n') ? place.first_line - 1 : place.first_line;
}

SegmentWriter::SegmentWriter(const fs::path& path) : state_(std::make_unique<State>(path)) {}

SegmentWriter::~SegmentWriter() = default;

BlobId SegmentWriter::add(const NewBlob& blob) {
  State& state = *state_;
  const bool reversible = blob.format.reversible && blob.format.form == ContentForm::text;
  Blob record{.key = blob.key,
              .size = static_cast<uint32_t>(blob.bytes.size()),
              .text_size = static_cast<uint32_t>(blob.lexed.text.size()),
              .first_block = static_cast<BlockId>(state.blocks.size()),
              .block_count = static_cast<uint32_t>(blob.lexed.block_ends.size()),
              .code_lines = blob.lexed.count_code_lines(),
              .original = reversible ? Range{} : state.store_original(blob.bytes),
              .language = state.language_number(blob.lexed.language->name()),
              .form = blob.format.form,
              .line_end = blob.format.line_end,
              .byte_order_mark = blob.format.byte_order_mark,
              .reversible = reversible};
  if (blob.when_done_with_bytes) blob.when_done_with_bytes();
  record.lines = state.add_blocks(blob.lexed, blob.definitions);
  state.blobs.push_back(record);
  return static_cast<BlobId>(state.blobs.size() - 1);
}

bool SegmentWriter::is_full(size_t memory_budget) const {
  const size_t records = state_->blobs.size() * sizeof(Blob) + state_->blocks.size() * sizeof(BlockRecord);
  return state_->file.section_size() >= max_contents_size ||
         state_->indexer.memory_needed() + records * 2 >= memory_budget;
}

void SegmentWriter::finish() {
  State& state = *state_;
  state.file.end_section();
  state.file.add_section(bytes_of(state.blobs));
  state.file.add_section(bytes_of(state.blocks));
  state.file.add_section(bytes_of(state.block_blobs));
  std::string names;
  for (const std::string& name : state.languages) put_string(names, name);
  state.file.add_section(names);
  state.indexer.write(state.file);
  state.file.commit();
}

}  // namespace descry::store
