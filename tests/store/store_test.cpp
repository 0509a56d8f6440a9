#include <gmock/gmock.h>

#include <random>
#include <set>

#include "base/error.h"
#include "store/key_lists_writer.h"
#include "store/segment_writer.h"
#include "store/text_tokens.h"
#include "support/rounds.h"
#include "support/temporary_directory.h"

namespace descry::store {
namespace {

std::string random_text(std::mt19937& random, size_t size) {
  const std::vector<std::string> parts{"a", "Word", "_",  "9", " ",  " ", "\n",
                                       "(", "->",   "\"", "é", "漢", "→", std::string(70, 'x')};
  const size_t choices = random() % 2 == 0 ? 10 : parts.size();
  std::string text;
  while (text.size() < size)
    text += random() % 400 == 0 ? parts.back() + parts.back() : parts[random() % choices];
  return text;
}

TEST(Encoding, VarintsAndStringsRoundTrip) {
  std::mt19937_64 random(test::seed());
  std::vector<uint64_t> values;
  std::string bytes;
  for (int count = 0; count < 5000; ++count) {
    put_varint(bytes, values.emplace_back(random() >> (random() % 64)));
    put_string(bytes, std::to_string(values.back()));
  }
  Decoder decoder(bytes);
  for (const uint64_t value : values) {
    ASSERT_EQ(decoder.varint(), value);
    ASSERT_EQ(decoder.string(), std::to_string(value));
  }
  EXPECT_THROW(decoder.varint(), Error);
}

TEST(TextTokens, TheVectorScanAgreesWithOneCharacterAtATime) {
  for (unsigned seed = 0; seed < 150; ++seed) {
    std::mt19937 random(seed);
    const std::string text = random_text(random, random() % (seed % 10 == 0 ? 20000 : 600));
    std::vector<std::pair<Range, bool>> found;
    auto on_word = [&](Range word, bool is_ascii) { found.emplace_back(word, is_ascii); };
    auto on_mark = [&](uint32_t mark) { found.emplace_back(Range{mark, mark}, false); };
    detail::scan_characters(text, 0, text.size(), on_word, on_mark);
    const auto expected = std::exchange(found, {});
    scan_tokens(text, on_word, on_mark);
    ASSERT_TRUE(found == expected) << "seed " << seed;
  }
}

TEST(KeyLists, SparseAndDenseListsLoseNoItem) {
  const test::TemporaryDirectory directory;
  for (const uint32_t item_count : {0U, 1U, 64U, 3000U}) {
    std::mt19937 random(item_count);
    std::map<Key, std::set<uint32_t>> expected;
    KeyListsWriter writer;
    for (uint32_t item = 0; item < item_count; ++item) {
      for (int count = 0; count < 20; ++count) {
        const Key key = to_key(random() % (1 + random() % 5000));
        writer.add(key);
        expected[key].insert(item);
      }
      writer.end_item();
    }
    CheckedFileWriter output(directory.path() / "lists");
    writer.write(output);
    output.commit();

    const CheckedFile file(directory.path() / "lists");
    const KeyLists lists(file.section(0), file.section(1), item_count);
    size_t extra = 0;
    for (const auto& [key, items] : expected) {
      Bitset found(item_count);
      lists.add_to(key, found);
      for (const uint32_t item : items) ASSERT_TRUE(found.test(item));
      extra += found.count() - items.size();
    }
    if (item_count == 3000) {
      EXPECT_LT(extra, item_count * 20);
    }
  }
}

TEST(Segment, GivesBackTextBytesDefinitionsAndEveryWordsBlocks) {
  const test::TemporaryDirectory directory;
  const lang::Languages languages;
  std::mt19937 random(test::seed());
  std::vector<std::string> texts{"", "no line end"};
  while (texts.size() < 12) texts.push_back(random_text(random, random() % 30000));
  std::vector<std::vector<lang::Definition>> definitions(texts.size());

  SegmentWriter writer(directory.path() / "segment");
  for (size_t number = 0; number < texts.size(); ++number) {
    const std::string& text = texts[number];
    for (size_t at = 0; (at = text.find("Word", at)) != std::string::npos; at += 1 + random() % 900) {
      const auto line = static_cast<uint32_t>(1 + count_newlines(std::string_view(text).substr(0, at)));
      definitions[number].push_back({at % 3 == 0 ? "operator <" : "Word",
                                     static_cast<lang::Kind>(random() % lang::kind_count),
                                     {static_cast<uint32_t>(at), static_cast<uint32_t>(at + 4)},
                                     line,
                                     line + static_cast<uint32_t>(random() % 500),
                                     at % 2 == 0 ? "Owner" : "",
                                     at % 5 == 0 ? "(int)" : ""});
    }
    LexedText lexed;
    lexed.assign(languages.named("c"), text);
    const TextFormat format{.line_end = LineEnd::crlf, .reversible = number % 2 == 0};
    writer.add({{number, 0}, restore_bytes(text, format), format, lexed, definitions[number]});
  }
  writer.finish();

  const Segment segment(directory.path() / "segment");
  for (BlobId blob = 0; blob < texts.size(); ++blob) {
    EXPECT_EQ(segment.text(blob), texts[blob]);
    EXPECT_EQ(segment.bytes(blob), restore_bytes(texts[blob], {.line_end = LineEnd::crlf}));
    EXPECT_TRUE(segment.definitions(blob) == definitions[blob]);
    EXPECT_EQ(segment.blob(blob).lines, split_lines(texts[blob]).size());
    EXPECT_EQ(segment.language_of(segment.blob(blob)), "c");
  }

  std::map<std::string, std::set<BlockId>> expected;
  BlockBuffer buffer;
  for (BlockId block = 0; block < segment.block_count(); ++block) {
    const std::string_view text = segment.decode(block, buffer).substr(0, segment.block(block).text_size);
    const auto on_word = [&](Range word, bool) {
      if (word.size() <= max_word_size) expected[std::string(word.of(text))].insert(block);
    };
    scan_tokens(text, on_word, [](uint32_t) {});
  }
  for (const auto& word : expected) {
    std::set<BlockId> found;
    segment.dictionary().for_each_equal(fold_case(word.first), [&](const DictionaryEntry& entry) {
      return entry.text != word.first ||
             entry.occurrences.for_each([&](BlockId block, unsigned) { return found.insert(block).second; });
    });
    ASSERT_EQ(found, word.second) << word.first;
  }
}

}  // namespace
}  // namespace descry::store
