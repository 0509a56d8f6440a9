#include "history/diff.h"

#include <gmock/gmock.h>

#include <random>

#include "support/temporary_directory.h"
#include "working_copy/working_copy.h"

namespace descry::history {
namespace {

using testing::ElementsAre;

std::string random_text(std::mt19937& random, size_t lines, unsigned variety) {
  std::string text;
  for (size_t i = 0; i < lines; ++i) text += std::to_string(random() % variety) + '\n';
  if (!text.empty() && random() % 4 == 0) text.pop_back();
  return text;
}

std::string apply_edits(const Diff& diff) {
  std::string text;
  uint32_t next = 0;
  for (const Edit& edit : diff.edits) {
    while (next < edit.before.begin) text += diff.before[next++];
    for (uint32_t line = edit.after.begin; line < edit.after.end; ++line) text += diff.after[line];
    next = edit.before.end;
  }
  while (next < diff.before.size()) text += diff.before[next++];
  return text;
}

size_t longest_common_subsequence(const Diff& diff) {
  std::vector<size_t> row(diff.after.size() + 1);
  for (const std::string_view line : diff.before) {
    const std::vector<size_t> above = row;
    for (size_t i = 0; i < diff.after.size(); ++i) {
      row[i + 1] = line == diff.after[i] ? above[i] + 1 : std::max(row[i], above[i + 1]);
    }
  }
  return row.back();
}

TEST(Diff, IsAShortestWayFromOneTextToTheOther) {
  for (unsigned seed = 0; seed < 500; ++seed) {
    std::mt19937 random(seed);
    const std::string before = random_text(random, random() % 30, 8);
    const std::string after = random_text(random, random() % 30, 10);
    const Diff diff = compare(before, after);
    ASSERT_EQ(apply_edits(diff), after) << "seed " << seed;
    ASSERT_EQ(diff.before.size() - diff.lines_removed(), longest_common_subsequence(diff)) << "seed " << seed;
  }
}

TEST(Diff, StaysRightWhenTheTextsAreTooDifferentToCompareWell) {
  for (const size_t lines : {3000, 200'000}) {
    std::mt19937 random(lines);
    const std::string before = random_text(random, lines, 500);
    const std::string after = random_text(random, lines, 500);
    const Diff diff = compare(before, after);
    EXPECT_EQ(diff.is_coarse, lines > 3000);
    EXPECT_TRUE(apply_edits(diff) == after);
  }
}

TEST(Diff, ItsPatchesApply) {
  const test::TemporaryDirectory directory;
  std::string patch;
  std::map<std::string, std::string> expected;
  for (unsigned seed = 0; seed < 100; ++seed) {
    std::mt19937 random(seed);
    const std::string name = (seed % 2 == 0 ? "my file " : "a\"\n") + std::to_string(seed);
    const std::string before = random_text(random, 1 + random() % 60, 2);
    expected[name] = random_text(random, 1 + random() % 60, 2);
    directory.write(name, before);
    patch += unified_patch(compare(before, expected[name]), name, name, 1 + seed % 3);
  }
  test::run_in(directory.path(), {"git", "apply"}, patch);
  for (const auto& [name, text] : expected) EXPECT_EQ(read_file(directory.path() / name), text) << name;
}

TEST(Diff, WritesTheClassicFormat) {
  EXPECT_EQ(classic_patch(compare("a\nb\nc\nd\n", "b\nx\ny\nd\ne\n")),
            "1d0\n< a\n3c2,3\n< c\n---\n> x\n> y\n4a5\n> e\n");
}

TEST(Diff, MarksWholeWordsInsideALine) {
  EXPECT_THAT(compare_words("  return größe(a, b);", "  return grüße(a, b, c);"),
              ElementsAre(Edit{{9, 16}, {9, 16}}, Edit{{21, 21}, {21, 24}}));
  EXPECT_THAT(compare_words("int total = 0;", "// nothing alike"), testing::IsEmpty());
}

}  // namespace
}  // namespace descry::history
