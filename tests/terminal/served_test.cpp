// Commands that a running server answers.
#include <fmt/core.h>

#include <fstream>

#include "source_tree.h"

namespace descry::test {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

class Served : public testing::Test {
 protected:
  Served() {
    std::string many;
    for (int line = 0; line < 60'000; ++line) many += fmt::format("filler line {}\n", line);
    tree.write("many.txt", many);
    tree.run(
        {"sh", "-c", "git init -q . && git add . && git -c user.name=a -c user.email=a@b commit -qm first"});
    fs::copy_file(descry_program(), alone);
  }

  void serve(const Arguments& options) {
    server.emplace(
        Command{.arguments = Arguments{"sh", "-c", R"(echo $$ >"$0"; exec "$@")", tree.outside("pid"),
                                       descry_program(), "serve", "--listen", "127.0.0.1:0"} +
                             options,
                .directory = tree.root(),
                .environment = {"XDG_CACHE_HOME=" + tree.outside("cache").string()}});
    std::string said;
    const auto is_starting = [&](std::string_view text) {
      return said.append(text).find("Ready") == said.npos;
    };
    ASSERT_TRUE(server->exchange({}, is_starting, 1min)) << server->errors();
  }

  // Without descry-full beside it, this copy can answer only through a server.
  CommandResult ask(const Arguments& arguments, const fs::path& directory = ".") const {
    return tree.run(Arguments{alone} + arguments, directory);
  }
  CommandResult shell(const std::string& script) const { return tree.run({"bash", "-c", script, alone}); }

  SourceTree tree{{"lib/sum.c", "int sum(int a) {\n  return a; // \x1b[2J\n}\n"},
                  {"main.c", "int main() {\n  return sum(1);\n}\n"}};
  const fs::path alone = tree.outside("descry");
  std::optional<Subprocess> server;
};

TEST_F(Served, AnswersAreThoseOfTheCommandByItself) {
  tree.index();
  const std::vector<Arguments> commands{{"grep", "-n", "sum"},
                                        {"grep", "sum", "..", "missing"},
                                        {"grep", "filler", ".."},
                                        {"grep", "absent"},
                                        {"grep", "("},
                                        {"grep", "--help"},
                                        {"grep", "-e", "", "-c"},
                                        {"search", "--json", "defs:sum"},
                                        {"search", "hist:first", "-l"},
                                        {"symbol", "sum.c:1:5"},
                                        {"callers", "sum"},
                                        {"outline", "../main.c"},
                                        {"log", "sum.c"},
                                        {"blame", "sum.c"}};
  std::vector<CommandResult> expected;
  expected.reserve(commands.size());
  for (const Arguments& command : commands) expected.push_back(tree.descry(command, "lib"));
  const std::string shown = tree.on_terminal("$DESCRY grep return");
  serve({"."});
  for (size_t at = 0; at < commands.size(); ++at) {
    const CommandResult result = ask(commands[at], "lib");
    SCOPED_TRACE(testing::PrintToString(commands[at]));
    EXPECT_EQ(result.status, expected[at].status);
    EXPECT_EQ(result.errors, expected[at].errors);
    EXPECT_TRUE(result.output == expected[at].output);
  }
  EXPECT_EQ(tree.on_terminal(alone.string() + " grep return"), shown);
}

TEST_F(Served, AnEditIsInTheVeryNextAnswer) {
  serve({"."});
  const CommandResult result =
      shell(R"(for n in $(seq 40); do echo "edit$n" >lib/new; "$0" grep -q "^edit$n$" || exit; done)");
  EXPECT_EQ(result.status, 0) << result.errors;
}

TEST_F(Served, ACommandThatRunsByItselfLeavesTheUpdateToTheServer) {
  serve({"."});
  EXPECT_THAT(tree.descry({"status"}).output, HasSubstr("a server keeps it fresh"));
  std::ofstream(tree.outside("other.toml")) << "[index]\nignore = [\"new\"]\n";
  const CommandResult result = shell(R"(echo needle >new; "$DESCRY" grep needle --config ../other.toml)");
  EXPECT_EQ(result.output, "new:needle\n") << result.errors;
}

TEST_F(Served, ItsDataDirectoryMayHaveALongPath) {
  const std::string data = tree.outside(std::string(200, 'd'));
  serve({".", "--data", data});
  EXPECT_EQ(ask({"grep", "-l", "int main", "--data=" + data}, "lib").output, "main.c\n");
}

TEST_F(Served, OtherCommandsIndexesAndConfigurationsAreDeclined) {
  serve({"."});
  ASSERT_EQ(tree.descry({"index", "lib"}).status, 0);
  for (const Arguments& command :
       {Arguments{"status"}, {"grep", "sum", "lib"}, {"grep", "sum", "--config", "/dev/null"}}) {
    expect_refusal(ask(command), {"descry-full is missing"});
    EXPECT_EQ(tree.descry(command).status, 0);
  }
}

TEST_F(Served, AClosedPipeEndsQuietlyAndAFullDiskIsAnError) {
  serve({"."});
  const CommandResult cut =
      shell(R"(set -o pipefail; for n in $(seq 20); do "$0" grep filler | head -1 || exit; done)");
  EXPECT_EQ(cut.status, 0);
  EXPECT_EQ(cut.errors, "");
  expect_refusal(shell(R"("$0" grep filler >/dev/full)"), {"No space left"});
}

TEST_F(Served, PagersThatHoldEveryThreadDelayNobodyForLong) {
  serve({"."});
  const CommandResult result = shell(
      R"(for n in $(seq 12); do "$DESCRY" grep filler | { read -r; touch ../held$n; exec sleep 60; } &>/dev/null & done 2>/dev/null
         until [[ $(ls .. | grep -c held) == 12 ]]; do sleep 0.05; done
         "$DESCRY" grep -c 'int sum'; kill $(jobs -p) 2>/dev/null)");
  EXPECT_EQ(result.output, "lib/sum.c:1\n");
}

TEST_F(Served, AStoppedOrKilledServerIsDoneWithout) {
  serve({"."});
  EXPECT_EQ(shell(R"(kill -STOP $(<../pid); echo needle >new; "$DESCRY" grep needle)").output,
            "new:needle\n");
  server.reset();
  EXPECT_EQ(tree.descry({"grep", "-l", "int main"}).output, "main.c\n");
  serve({"."});
  EXPECT_EQ(ask({"grep", "-l", "int main"}).output, "main.c\n");
}

TEST_F(Served, AServerThatEndsMidwayIsAnError) {
  serve({"."});
  const CommandResult result =
      shell(R"(set -o pipefail; "$0" grep filler | { read -r; kill $(<../pid); sleep 1; cat >/dev/null; })");
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.errors, HasSubstr("the server stopped"));
}

}  // namespace
}  // namespace descry::test
