// The manual's commands, options, queries and configurations must work as they are written.
#include <fmt/core.h>
#include <re2/re2.h>

#include "base/file.h"
#include "base/text.h"
#include "config/config.h"
#include "source_tree.h"

namespace descry::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

std::string page(const fs::path& name) { return read_file("../.." / name); }

std::vector<std::string> captures(std::string_view text, const RE2& pattern) {
  std::vector<std::string> found;
  re2::StringPiece rest(text.data(), text.size());
  for (std::string capture; RE2::FindAndConsume(&rest, pattern, &capture);) found.push_back(capture);
  EXPECT_TRUE(pattern.ok());
  return found;
}

std::string whole_manual() {
  std::string text = page("README.md");
  for (const fs::directory_entry& entry : fs::directory_iterator("../../docs")) {
    if (entry.path().extension() == ".md") text += read_file(entry.path());
  }
  return text;
}

std::vector<std::string> blocks_of(std::string_view language) {
  std::vector<std::string> blocks = captures(whole_manual(), fmt::format("(?s)```{}\n(.*?)```", language));
  EXPECT_THAT(blocks, Not(IsEmpty()));
  return blocks;
}

// What the examples ask for, at the places where LLVM has it.
class Manual : public testing::Test {
 protected:
  SourceTree tree{{"src/llvm/llvm/lib/IR/Instructions.cpp",
                   "class Value;\nclass Value { int getType() { return 1; } };\n"
                   "class CatchReturnInst { void init(); CatchReturnInst() { init(); } };\n"
                   "void CatchReturnInst::init() { isStructTy(); }\n"},
                  {"src/llvm/main.c",
                   "// -fno-exceptions; TODO: a leak in CatchReturn\n"
                   "int main(struct proc *p) { lock(); return run(a[0], !F && x, \"boot\"); }\n"}};
};

TEST_F(Manual, TerminalSessionsRun) {
  const std::string start = R"(set -e; HOME=$PWD; PATH=${DESCRY%/*}:$PATH; cd src/llvm; descry index .; )";
  for (const std::string& block : blocks_of("console")) {
    std::string script = start;
    for (const std::string& command : captures(block, R"((?m)^\$ ((?:descry|cd) .*\n))")) script += command;
    const CommandResult result = tree.run({"bash", "-c", script});
    EXPECT_EQ(result.status, 0) << script << result.errors;
  }
}

TEST_F(Manual, EveryCommandAndOptionExists) {
  const std::vector<std::string> commands =
      captures(whole_manual(), R"((?m)(?:^|`|\$ )descry ([a-z][^`|\n]*)[`\n])");
  const std::string overview = tree.descry({"--help"}).output;
  size_t options = 0;
  for (const std::string& command : commands) {
    const std::string name(split(command, ' ').front());
    const std::vector<std::string> named = captures(command, R"([ \[](--[a-z-]+))");
    if (named.empty()) continue;
    EXPECT_THAT(overview, HasSubstr("\n  " + name + ' ')) << command;
    const std::string help = tree.descry({name, "--help"}).output;
    for (const std::string& option : named) EXPECT_THAT(help, HasSubstr(option)) << command;
    options += named.size();
  }
  EXPECT_GT(options, 5);
}

TEST_F(Manual, ExampleQueriesFindSomething) {
  tree.index();
  const std::string table = captures(page("docs/searching.md"), R"((?s)\| Typed \| Finds \|(.*?)\n\n)").at(0);
  const std::vector<std::string> cells = captures(table, R"((?m)^\| (`.*?`) \| )");
  EXPECT_GT(cells.size(), 5);
  for (const std::string& cell : cells) {
    for (std::string query : captures(cell, "`([^`]*)`")) {
      RE2::GlobalReplace(&query, R"(\\\|)", "|");
      EXPECT_EQ(tree.descry({"search", "--", query}).status, 0) << query;
    }
  }
}

TEST_F(Manual, ExampleConfigurationsAreAccepted) {
  std::vector<std::string> examples = blocks_of("toml");
  examples.push_back(page("packaging/descry.toml"));
  for (std::string& example : examples) {
    RE2::Replace(&example, "sha256:…", "sha256:" + std::string(64, '0'));
    EXPECT_NO_THROW(config::parse(example, tree.outside("descry.toml"))) << example;
  }
}

}  // namespace
}  // namespace descry::test
