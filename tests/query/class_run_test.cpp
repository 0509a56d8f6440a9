#include "query/class_run.h"

#include <gtest/gtest.h>

#include <random>

#include "base/unicode.h"
#include "query/lines.h"
#include "query/regex.h"
#include "support/rounds.h"

namespace descry::query {
namespace {

TEST(ClassRun, NeverPassesOverALineThatMatches) {
  const std::vector<std::string> atoms{"\\d",     "[A-Z]", "\\.",    "k",      "S",          "[^a]",
                                       "[ \\t]",  ".",     "é",      "\u212A", "\\w",        "\\s",
                                       "(7|\\.)", "[k7é]", "(?i:k)", "\\D",    "[[:digit:]]"};
  const std::vector<std::string> repeats{"", "", "", "", "+", "*", "?", "{2}", "{1,3}", "{9}", "{41}"};
  const std::vector<std::string> edges{"", "", "", "", "", "", "", "", "^", "$", "\\b"};
  const std::vector<std::string> pieces{
      std::string(45, ' '), "7", "77777", "K", "k", "s", ".", " ", "\t", "a", "\n", "\n", "é", "\u212A"};
  size_t lines_matched = 0;
  size_t lines_passed_over = 0;
  for (unsigned seed = 0; seed < test::rounds(16000); ++seed) {
    std::mt19937 random(seed);
    const auto pick = [&](const std::vector<std::string>& from, size_t less = 0) {
      return from[random() % (from.size() - less)];
    };
    std::string pattern = pick(edges);
    for (size_t count = 1 + random() % 4; count > 0; --count)
      pattern += pick(atoms) + pick(repeats) + pick(edges);
    std::string text;
    for (size_t size = random() % 200; text.size() < size;) text += pick(pieces, seed % 2 * 2);
    const bool ignore_case = random() % 3 == 0;
    const std::optional<ClassRun> run = ClassRun::of(parse_regex(pattern), ignore_case);
    if (!run || !run->can_search({text, is_ascii(text)})) continue;

    const Regex regex(pattern, ignore_case, Regex::Lines::one);
    for (uint32_t from = 0; from <= text.size();) {
      const Range line = line_around(text, from);
      const uint32_t hint = run->find(text, from).value_or(UINT32_MAX);
      ASSERT_GE(hint, from);
      const bool matches = regex.occurs_in(line.of(text));
      ASSERT_TRUE(!matches || hint <= line.end)
          << "seed " << seed << ": " << pattern << " in " << line.of(text);
      ASSERT_TRUE(!matches || line.size() >= shortest_match(parse_regex(pattern).root)) << pattern;
      lines_matched += matches ? 1 : 0;
      lines_passed_over += hint > line.end ? 1 : 0;
      from = line.end + 1;
    }
  }
  EXPECT_GT(lines_matched, 500U);
  EXPECT_GT(lines_passed_over, 5000U);
}

}  // namespace
}  // namespace descry::query
