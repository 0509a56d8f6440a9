#include <fmt/core.h>
#include <gmock/gmock.h>
#include <re2/re2.h>
#include <zlib.h>

#include <algorithm>
#include <random>

#include "base/bitset.h"
#include "base/error.h"
#include "base/literal_finder.h"
#include "base/on_demand.h"
#include "base/parallel.h"
#include "base/scratch.h"
#include "base/subprocess.h"
#include "base/text.h"
#include "base/unicode.h"
#include "support/rounds.h"
#include "support/temporary_directory.h"

namespace descry {
namespace {

using namespace std::chrono_literals;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

std::string random_text(std::mt19937& random, size_t size, std::string_view alphabet) {
  std::string text;
  while (text.size() < size) text += alphabet[random() % alphabet.size()];
  return text;
}

TEST(LiteralFinder, AgreesWithStringFindAtEveryLengthAndOffset) {
  std::mt19937 random(test::seed());
  for (int round = 0; round < 20000; ++round) {
    const std::string text = random_text(random, random() % 150, "abAB@`\n");
    const std::string needle = random_text(random, 1 + random() % 4, "abAB@`\n");
    const size_t from = random() % (text.size() + 2);
    ASSERT_EQ(LiteralFinder(needle).find(text, from), text.find(needle, from)) << round;
    ASSERT_EQ(LiteralFinder(needle, AsciiCase::ignored).find(text, from),
              fold_case(text).find(fold_case(needle), from))
        << round;
    ASSERT_EQ(count_newlines(text), static_cast<size_t>(std::count(text.begin(), text.end(), '\n'))) << round;
  }
}

TEST(Unicode, FoldsAsRe2DoesAndKeepsEachCharactersClass) {
  size_t folded_count = 0;
  for (char32_t code = 0x21; code < 0x1F000; ++code) {
    if (code >= 0xD800 && code < 0xE000) continue;
    const char32_t folded = fold_case(code);
    if (folded == code) continue;
    ++folded_count;
    std::string character;
    append_character(character, code);
    const RE2 any_case(fmt::format("(?i)\\x{{{:x}}}", static_cast<uint32_t>(folded)));
    EXPECT_TRUE(RE2::FullMatch(character, any_case)) << std::hex << static_cast<uint32_t>(code);
    EXPECT_EQ(fold_case(folded), folded);
    EXPECT_EQ(class_of(code), CharacterClass::word);
    EXPECT_EQ(class_of(folded), CharacterClass::word);
  }
  EXPECT_GT(folded_count, 1400U);
}

TEST(Unicode, ReplacesStrayBytes) {
  EXPECT_EQ(to_valid_utf8("a\xFF\xC3\xA9"), "a\xEF\xBF\xBD\xC3\xA9");
  EXPECT_FALSE(is_valid_utf8("\xC3"));
  EXPECT_TRUE(is_valid_utf8("\xEF\xBF\xBD"));
}

TEST(Text, SplitsAndMeasures) {
  EXPECT_THAT(split("a,,b,", ','), ElementsAre("a", "", "b", ""));
  EXPECT_THAT(split_lines("a\n\nb\n"), ElementsAre("a", "", "b"));
  EXPECT_EQ(edit_distance("ignroe", "ignore", 2), 1U);
  EXPECT_EQ(edit_distance("grüße", "grüsse", 2), 2U);
  EXPECT_EQ(edit_distance("abc", "xyz", 1), 2U);
}

TEST(Bitset, KeepsBitsPastItsSizeClear) {
  Bitset set = Bitset::full(70);
  EXPECT_EQ(set.count(), 70U);
  set.clear();
  set.set_range(3, 68);
  set.flip();
  EXPECT_EQ(set.count(), 5U);
  EXPECT_EQ(set.next(3, 70), 68U);
  EXPECT_EQ(set.next(3, 60), 60U);
}

TEST(Parallel, ConsumesInOrderAndStopsWhenTold) {
  std::vector<size_t> ring(4);
  std::vector<size_t> seen;
  parallel_in_order(
      1000, ring.size(), [&](size_t item) { ring[item % 4] = item * item; },
      [&](size_t item) {
        seen.push_back(ring[item % 4]);
        return item < 4;
      });
  EXPECT_THAT(seen, ElementsAre(0, 1, 4, 9, 16));
}

TEST(Parallel, PreparesInOrderBeforeProducing) {
  std::vector<size_t> sums(1000);
  size_t sum = 0;
  parallel_in_order(
      sums.size(), 4, [&](size_t item) { sums[item] *= 2; }, [](size_t) { return true; },
      [&](size_t item) { sums.at(item) = sum += item; });
  for (size_t item = 0; item < sums.size(); ++item) ASSERT_EQ(sums[item], item * (item + 1));
}

TEST(Subprocess, PassesMoreThanAPipeHoldsBothWays) {
  const std::string input(3 << 20, 'x');
  EXPECT_EQ(run_command({{"cat"}}, input).output, input);
  const CommandResult failed = run_command({{"sh", "-c", "echo $A >&2; exit 3"}, {}, {"A=why"}}, input);
  EXPECT_EQ(failed.status, 3);
  EXPECT_EQ(failed.errors, "why\n");
}

TEST(Subprocess, NamesAMissingOrHangingProgram) {
  EXPECT_THAT([] { run_command({{"no-such-program"}}); }, ThrowsMessage<Error>(HasSubstr("no-such-program")));
  EXPECT_THAT([] { run_command({{"sleep", "60"}}, "", 50ms); },
              ThrowsMessage<Error>(HasSubstr("sleep gave no answer")));
}

TEST(Scratch, GivesBackEachPieceFromMemoryOrFromAFileWithoutAName) {
  const test::TemporaryDirectory directory;
  Scratch scratch(directory.path() / "scratch", 1000);
  std::mt19937 random(test::seed());
  std::vector<std::pair<uint64_t, std::string>> pieces(50);
  for (auto& [offset, piece] : pieces) {
    piece = random_text(random, random() % 200, "abc");
    offset = scratch.reserve(piece.size());
  }
  std::shuffle(pieces.begin(), pieces.end(), random);
  for (const auto& [offset, piece] : pieces) scratch.write(offset, piece);
  for (const auto& [offset, piece] : pieces) {
    std::string read(piece.size(), ' ');
    scratch.read(offset, read);
    EXPECT_EQ(read, piece);
  }
  EXPECT_TRUE(fs::is_empty(directory.path()));
}

DESCRY_ON_DEMAND("libz.so.1", adler32);
DESCRY_ON_DEMAND("libdescry-absent.so", zlibVersion);

TEST(OnDemand, CallsTheFunctionOrNamesWhatIsMissing) {
  const unsigned char letter = 'a';
  EXPECT_EQ(adler32(1UL, &letter, 1U), 0x00620062U);
  EXPECT_THAT([] { zlibVersion(); }, ThrowsMessage<Error>(HasSubstr("cannot load libdescry-absent.so")));
  EXPECT_THAT([] { load_function("libz.so.1", "absent"); }, ThrowsMessage<Error>(HasSubstr("absent")));
}

TEST(File, AppearsOnlyOnCommitAndLocksExclude) {
  const test::TemporaryDirectory directory;
  AtomicFile(directory.path() / "abandoned").write("half");
  EXPECT_TRUE(fs::is_empty(directory.path()));
  write_file_atomically(directory.path() / "whole", "all");
  EXPECT_EQ(read_file(directory.path() / "whole"), "all");

  const fs::path lock = directory.path() / "lock";
  EXPECT_TRUE(FileLock::try_acquire(lock));
  const FileLock held = FileLock::acquire(lock);
  EXPECT_FALSE(FileLock::try_acquire(lock));
}

}  // namespace
}  // namespace descry
