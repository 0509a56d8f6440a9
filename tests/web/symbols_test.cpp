#include "exact/import.h"
#include "scip/writer.h"
#include "served_tree.h"

namespace descry::test {
namespace {

const ServedTree& program() {
  static const ServedTree tree(
      Files{{"inc/util.h", "int leaf(int n);\nstruct Base {};\nstruct Child : Base {};\n"},
            {"util.cpp",
             "#include \"inc/util.h\"\nint leaf(int n) { return n; }\nint middle() { return leaf(1); }\n"},
            {"main.cpp",
             "#include <stdio.h>\n#include \"inc/util.h\"\nint main() {\n  auto f = &leaf;\n  return "
             "middle();\n}\n"}});
  return tree;
}

TEST(Symbol, SeparatesTheRolesOfItsUses) {
  const std::string html = program().html("/symbol/util.cpp?at=3.23");
  EXPECT_THAT(between(html, R"(<details class="role" open>)", "</details>"),
              ElementsAre(HasSubstr("Definitions 1 in 1 fileutil.cpp"),
                          HasSubstr("Declarations 1 in 1 fileinc/util.h"),
                          "Calls 1 in 1 fileutil.cppmiddle3 int middle() { return leaf(1); }",
                          "Other uses 1 in 1 filemain.cppmain4 auto f = &leaf;"));
}

TEST(Symbol, MarksWhatACompilerConfirms) {
  const ServedTree site(
      Files{{"a.c", "void f(void) {}\nvoid g(void) { f(); }\n"}, {"b.c", "void h(void) { f(); }\n"}});
  EXPECT_THAT(site.text("/symbol/a.c?at=2.16"), Not(HasSubstr("exact")));
  const std::string_view symbol = "s . . . f().";
  const fs::path file = site.tree().scratch() / "index.scip";
  write_file_atomically(
      file,
      scip::encode_header("test", site.tree().root().native()) +
          scip::encode({"a.c", {}, "", {{0, 5, 6, symbol, scip::definition_role}, {1, 15, 16, symbol}}}));
  exact::import_scip(site.tree().data(), {{file, file}});
  EXPECT_THAT(site.text("/symbol/a.c?at=2.16&part=menu"), HasSubstr("function exact"));
  EXPECT_THAT(site.text("/symbol/a.c?at=2.16"), HasSubstr("Calls 2 in 2 files, 1 exacta.c exactg2"));
  EXPECT_THAT(between(site.html("/symbol/a.c?at=2.16&view=callers"), R"(<div class="node">)", "</p>"),
              ElementsAre("g a.c 2 exact", "h b.c 1"));
}

TEST(Symbol, TrustsTheNameOverAStalePlace) {
  EXPECT_EQ(program().redirection("/definition/util.cpp?at=3.23&name=leaf"), "/xref/util.cpp#2");
  EXPECT_EQ(program().redirection("/definition/util.cpp?at=3.23&name=main"), "/xref/main.cpp#3");
  EXPECT_EQ(program().get("/symbol/util.cpp?at=99.1").status, 404);
  EXPECT_THAT(program().text("/symbol?name=absent"), HasSubstr("No code uses this name"));
}

TEST(Symbol, ShowsTreesToTheDepthAskedFor) {
  const auto nodes = [](const char* url) {
    return between(program().html(url), R"(<div class="node">)", "</a>");
  };
  EXPECT_THAT(nodes("/symbol?name=leaf&view=callers"), ElementsAre("middle"));
  EXPECT_THAT(nodes("/symbol?name=leaf&view=callers&depth=2"), ElementsAre("middle", "main"));
  EXPECT_THAT(nodes("/symbol?name=middle&view=callees"), ElementsAre("leaf"));
  EXPECT_THAT(nodes("/symbol?name=Base&view=derived"), ElementsAre("Child"));
  EXPECT_THAT(between(program().html("/symbol?name=middle&view=callers"), "</title><rect", "</text>").size(),
              3);
}

TEST(Includes, LeadToTheFileAndBack) {
  const std::string source = program().html("/xref/main.cpp");
  EXPECT_EQ(program().redirection(link_called(source, "\"inc/util.h\"")), "/xref/inc/util.h");
  EXPECT_THAT(program().text(link_called(source, "<stdio.h>")), HasSubstr("Find files called stdio.h"));
  EXPECT_THAT(between(program().html("/includers/inc/util.h"), R"(<div class="uses">)", "</a>"),
              testing::UnorderedElementsAre("main.cpp", "util.cpp"));
}

TEST(Source, CanLinkEveryNameForBrowsersWithoutScripts) {
  const std::string linked = program().html(link_called(program().html("/xref/main.cpp"), "Link every name"));
  EXPECT_EQ(program().redirection(link_called(linked, "middle")), "/xref/util.cpp#3");
}

}  // namespace
}  // namespace descry::test
