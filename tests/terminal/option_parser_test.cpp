#include "terminal/option_parser.h"

#include <gmock/gmock.h>

namespace descry::terminal {
namespace {

// "names=value" for each option, then the other arguments, then any problem.
std::string parsed(std::vector<std::string> typed, DashedWords dashed = DashedWords::options) {
  const std::vector<Option> options{{"-n,--number"}, {"-e,--regexp", "PATTERN"}, {"--files-only"}, {"-H,-S"}};
  typed.insert(typed.begin(), "command");
  const ParsedArguments result = parse_options(options, typed, dashed);
  std::string text;
  for (const auto& [option, value] : result.options) text += option->names.substr(0, 2) + "=" + value + " ";
  for (const std::string& other : result.others) text += "[" + other + "]";
  return text + result.problem;
}

TEST(OptionParser, TakesEverySpellingInTheOrderTyped) {
  EXPECT_EQ(parsed({"a", "-nSe1", "-", "--regexp=2=", "", "--regexp", "-n", "-e", ""}),
            "-n= -H= -e=1 -e=2= -e=-n -e= [a][-][]");
  EXPECT_EQ(parsed({"-n", "--", "-n", "--"}), "-n= [-n][--]");
  EXPECT_EQ(parsed({"-word", "-n", "-e", "-value", "--", "-last"}, DashedWords::arguments),
            "-n= -e=-value [-word][-last]");
}

TEST(OptionParser, NamesWhatIsWrong) {
  EXPECT_THAT(parsed({"--files"}), testing::StartsWith("unknown option --files;"));
  EXPECT_THAT(parsed({"-nZH"}), testing::StartsWith("-n= unknown option -Z;"));
  EXPECT_EQ(parsed({"--number=1"}), "--number takes no value");
  EXPECT_EQ(parsed({"-ne"}), "-n= -e needs a value: PATTERN");
  EXPECT_EQ(parsed({"--regexp"}), "--regexp needs a value: PATTERN");
  EXPECT_EQ(parsed({"-H"}), "-H= ");
}

}  // namespace
}  // namespace descry::terminal
