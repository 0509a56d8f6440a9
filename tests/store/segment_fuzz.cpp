// Reads segments whose checksums are right but whose contents are not: the input says which bytes of a
// sound segment's sections to overwrite. The reader may refuse them, but must not crash.
#include <unistd.h>

#include "base/error.h"
#include "store/segment_writer.h"

namespace descry::store {
namespace {

constexpr size_t section_count = 10 + Dictionary::section_count;

fs::path scratch_file() { return fs::temp_directory_path() / ("descry-fuzz-" + std::to_string(getpid())); }

std::vector<std::string> sound_sections() {
  std::string text = "int main() { /* é */\n";
  for (int line = 0; line < 400; ++line) text += "  call_" + std::to_string(line % 90) + "(\"x\");\n";
  text += std::string(2500, 'f') + "\n";
  const lang::Languages languages;
  LexedText lexed;
  lexed.assign(languages.named("c"), text);
  const std::vector<lang::Definition> definitions{
      {"main", lang::Kind::function, {4, 8}, 1, 400, "Owner", "()"}};
  SegmentWriter writer(scratch_file());
  writer.add({{}, text, {}, lexed, definitions});
  writer.add({{}, text, {.reversible = false}, lexed, {}});
  writer.finish();
  const CheckedFile file(scratch_file());
  std::vector<std::string> sections;
  while (sections.size() < section_count) sections.emplace_back(file.section(sections.size()).bytes());
  return sections;
}

template <class Read>
void attempt(const Read& read) {
  try {
    read();
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::damaged_index) throw;
  }
}

void read_everything(const Segment& segment) {
  for (BlobId blob = 0; blob < segment.blob_count(); ++blob) {
    attempt([&] { segment.bytes(blob); });
    attempt([&] { segment.definitions(blob); });
    attempt([&] { segment.language_of(segment.blob(blob)); });
  }
  Bitset blocks(segment.block_count());
  const auto mark = [&](BlockId block, unsigned) {
    blocks.set(block);
    return true;
  };
  const Dictionary::Visitor visit = [&](const DictionaryEntry& entry) {
    return entry.occurrences.for_each(mark) && entry.definitions.for_each(mark);
  };
  attempt([&] { segment.dictionary().for_each_from("", visit); });
  attempt([&] { segment.dictionary().for_each_with_prefix("call_4", visit); });
  for (Key key = 0; key < 1U << key_bits; key += 1U << (key_bits - 6)) {
    attempt([&] { segment.seams().add_to(key, blocks); });
    attempt([&] { segment.long_words().add_blocks_having(std::span(&key, key == 0 ? 0 : 1), blocks); });
    attempt([&] { segment.dictionary().trigrams().having_all(std::span(&key, 1)); });
  }
}

}  // namespace
}  // namespace descry::store

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace descry::store;
  static const std::vector<std::string> sound = sound_sections();
  std::vector<std::string> sections = sound;
  for (; size >= 4; data += 4, size -= 4) {
    std::string& section = sections[data[0] % section_count];
    const size_t position = (data[1] | data[2] << 8) % (section.size() + 1);
    if (data[0] >= 240 || position == section.size()) {
      section.resize(position);
    } else {
      section[position] = static_cast<char>(data[3]);
    }
  }
  CheckedFileWriter writer(scratch_file());
  for (const std::string& section : sections) writer.add_section(section);
  writer.commit();
  attempt([] { read_everything(Segment(scratch_file())); });
  descry::fs::remove(scratch_file());
  return 0;
}
