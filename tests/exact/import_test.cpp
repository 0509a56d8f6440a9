#include <fmt/core.h>

#include "compiled_tree.h"

namespace descry::test {
namespace {

constexpr std::string_view far = "s . . . far/run().";
constexpr std::string_view caller = "s . . . go().";

// The compiler says that go() calls the farther of two functions, which the rules alone would not choose.
class Import : public testing::Test {
 protected:
  Import() {
    tree.write("app/far/run.c", "void run(void) {}\n");
    tree.write("app/run.c", "void run(void) {}\n");
    tree.write("app/go.c", "void go(void) {\n  run();\n}\n");
  }

  std::vector<scip::Document> documents{
      {"app/far/run.c", {}, "", {{0, 5, 8, far, scip::definition_role}}},
      {"app/run.c", {}, "", {{0, 5, 8, "s . . . near/run().", scip::definition_role}}},
      {"app/go.c", {}, "", {{0, 5, 7, caller, scip::definition_role}, {1, 2, 5, far}}}};
  CompiledTree tree;

  CommandResult import() const { return tree.index({"--scip", tree.write_scip(documents)}); }
  std::string call() const { return tree.meaning("app/go.c", "run"); }
};

constexpr std::string_view exact_answer = "app/far/run.c:1 exact";
constexpr std::string_view inferred_answer = "app/run.c:1 perhaps";

TEST_F(Import, ReachesAnOpenServiceAndSurvivesUpdatesAndRebuilds) {
  tree.index();
  EXPECT_EQ(call(), inferred_answer);
  EXPECT_THAT(import().output, HasSubstr("Imported the exact meaning of 4 names in 3 files.\n"));
  EXPECT_EQ(call(), exact_answer);
  EXPECT_EQ(tree.uses("app/run.c", "run"), "");
  tree.write("app/new.c", "void more(void) { run(); }\n");
  tree.index();
  EXPECT_EQ(call(), exact_answer);
  EXPECT_EQ(tree.uses("app/far/run.c", "run"), "app/go.c:2! app/new.c:1");
  fs::remove(tree.data().path() / "manifest");
  tree.index();
  EXPECT_EQ(call(), exact_answer);
  tree.index({"--scip", ""});
  EXPECT_EQ(call(), inferred_answer);
}

TEST_F(Import, HoldsOnlyWhileBothFilesAreUnchanged) {
  import();
  tree.write("app/go.c", "void to(void) {\n  run();\n}\n");
  tree.index();
  EXPECT_EQ(call(), inferred_answer);
  tree.write("app/go.c", "void go(void) {\n  run();\n}\n");
  tree.index();
  EXPECT_EQ(call(), exact_answer);
  tree.write("app/far/run.c", "void ran(void) {}\n");
  tree.index();
  EXPECT_THAT(call(), testing::StartsWith("app/run.c:1"));
  EXPECT_THAT(call(), Not(HasSubstr("exact")));
}

TEST_F(Import, TakesTheNearestOfSeveralDefinitionsOrNone) {
  documents[1].occurrences[0].symbol = far;
  import();
  EXPECT_EQ(call(), "app/run.c:1 exact perhaps");
  tree.write("app/run.c", "\nvoid run(void) {}\n");
  tree.index();
  EXPECT_EQ(call(), "app/run.c:2 perhaps");
}

TEST_F(Import, LeavesOutWhatHadChangedAlready) {
  tree.write("app/go.c", "void stop(void) {\n  run();\n}\n");
  documents.push_back({"app/gone.c"});
  EXPECT_THAT(import().output,
              testing::EndsWith("compiled:\n  app/go.c\nLeft out, as they are not indexed:\n  app/gone.c\n"));
  EXPECT_EQ(call(), inferred_answer);

  tree.write("app/go.c", "void go(void) {\n  ran();\n}\n");
  import();
  EXPECT_EQ(tree.meaning("app/go.c", "ran"), "nothing");
}

TEST_F(Import, KeepsLocalSymbolsOfFilesApart) {
  documents[0].occurrences[0].symbol = documents[2].occurrences[1].symbol = "local 1";
  import();
  EXPECT_EQ(call(), inferred_answer);
}

TEST_F(Import, FindsWhereAnotherMachinesPathsStart) {
  for (scip::Document& document : documents) document.path.remove_prefix(std::string_view("app/").size());
  for (const Words& setup : {Words{"/ci/job 7/app", "--no-projects"}, Words{"/ci/checkout", "--projects"}}) {
    tree.index({"--scip", ""});
    EXPECT_EQ(tree.index({"--scip", tree.write_scip(documents, setup[0]), setup[1]}).errors, "");
    EXPECT_EQ(call(), exact_answer);
  }
}

TEST_F(Import, JoinsSeveralFiles) {
  tree.index({"--scip", tree.write_scip({documents[0]}, "", "a.scip"), "--scip",
              tree.write_scip({documents[2]}, "", "b.scip")});
  EXPECT_EQ(call(), exact_answer);
}

TEST_F(Import, OfABadFileLosesNothing) {
  import();
  const std::string whole = read_file(tree.write_scip(documents));
  const std::string foreign = read_file(tree.write_scip({{"other.c"}}, "/elsewhere"));
  const fs::path bad = tree.scratch() / "bad.scip";
  for (const Words& each :
       {Words{whole.substr(0, whole.size() - 3), "is cut short"}, Words{"{}", "is not a SCIP index"},
        Words{"", "is empty"}, Words{foreign, "it was made in /elsewhere"}}) {
    write_file_atomically(bad, each[0]);
    const CommandResult result = tree.index({"--scip", tree.write_scip({documents[1]}), "--scip", bad});
    EXPECT_EQ(result.status, 2);
    EXPECT_THAT(result.errors, testing::AllOf(HasSubstr(bad.native()), HasSubstr(each[1])));
    EXPECT_EQ(call(), exact_answer);
  }
  EXPECT_THAT(tree.index({"--scip", "absent.scip"}).errors, HasSubstr("cannot open absent.scip"));
  EXPECT_THAT(tree.index({"--scip", tree.root()}).errors, HasSubstr("is a directory"));
}

TEST_F(Import, IsCheckedAndDroppedIfDamaged) {
  import();
  EXPECT_EQ(tree.descry({"check"}).status, 0);
  const fs::path overlay = tree.data().path() / "exact";
  std::string bytes = read_file(overlay);
  bytes[0] ^= 1;
  write_file_atomically(overlay, bytes);
  const CommandResult checked = tree.descry({"check"});
  EXPECT_EQ(checked.status, 2);
  EXPECT_THAT(checked.errors, HasSubstr(overlay.native() + " is damaged"));
  EXPECT_EQ(call(), inferred_answer);
  EXPECT_THAT(tree.index().errors, HasSubstr("import them again"));
  EXPECT_EQ(tree.descry({"check"}).status, 0);
}

TEST_F(Import, NeverLeadsOutOfTheProject) {
  tree.write("closed/run.c", "void run(void) {}\nvoid spy(void) { go(); }\n");
  documents[0].path = "closed/run.c";
  documents[0].occurrences.push_back({1, 17, 19, caller});
  const auto answers = [&] {
    tree.index({"--projects", "--scip", tree.write_scip(documents)});
    return call() + "; " + tree.uses("app/go.c", "go");
  };
  const std::string beside_closed = answers();
  EXPECT_THAT(beside_closed, Not(HasSubstr("closed")));
  documents.erase(documents.begin());
  fs::remove_all(tree.root() / "closed");
  EXPECT_EQ(answers(), beside_closed);
}

TEST_F(Import, IsMarkedInTheTerminalAndForAgents) {
  import();
  EXPECT_EQ(tree.descry({"symbol", "app/go.c:2:3"}).output,
            "1 definition\n  app/far/run.c:1 function run(void) (exact)\n\n1 call\n  app/go.c:2 go (exact): "
            "run();\n");
  EXPECT_THAT(tree.descry({"callers", "app/far/run.c:1:6", "--json"}).output,
              testing::EndsWith(",\"exact\":true}\n"));
  for (const char* tool : {"definition", "references", "callers"}) {
    const std::string request = fmt::format(
        R"({{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{{"name":"{}","arguments":{}}}}})"
        "\n",
        tool, R"({"name":"run","path":"app/go.c","line":2})");
    EXPECT_THAT(run_command({{descry_program(), "mcp", "--data", tree.data().path()}}, request).output,
                HasSubstr(" [exact]"))
        << tool;
  }
}

}  // namespace
}  // namespace descry::test
