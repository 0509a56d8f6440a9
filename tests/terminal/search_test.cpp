// `descry search`, from what is typed to what is printed.
#include <boost/json.hpp>

#include "source_tree.h"

namespace descry::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using Places = std::vector<std::string>;

// "PATH:LINE" for each hit, or "PATH" for a hit without lines.
Places places(const SourceTree& tree, const Arguments& query) {
  const CommandResult result =
      tree.descry(Arguments{"search", "--stale", "--json", "--sort", "path"} + query);
  EXPECT_EQ(result.status, result.output.empty() ? 1 : 0) << result.errors;
  Places found;
  for (const std::string& line : lines_of(result.output)) {
    const boost::json::value hit = boost::json::parse(line);
    found.emplace_back(hit.at("path").as_string());
    if (!hit.at("line").is_null()) found.back() += ":" + std::to_string(hit.at("line").as_int64());
  }
  return found;
}

void expect_places(const SourceTree& tree, const std::vector<std::pair<Arguments, Places>>& table) {
  tree.index();
  for (const auto& [query, expected] : table)
    EXPECT_EQ(places(tree, query), expected) << testing::PrintToString(query);
}

TEST(Search, PastedCodeFindsThatCode) {
  const std::vector<std::pair<std::string, std::string>> code_and_decoy{
      {"run(", "runner = 2;"},
      {"a[0]", "a[1] 0"},
      {"~Foo", "Foo ~"},
      {"!F && x", "F && x!"},
      {"struct proc *p", "struct proc p *"},
      {"std::string", "string::std"},
      {"type: string", "string type:"},
      {"-fno-exceptions", "fno exceptions -"}};
  const SourceTree tree;
  std::vector<std::pair<Arguments, Places>> table;
  for (const auto& [code, decoy] : code_and_decoy) {
    const std::string name = std::to_string(table.size()) + ".txt";
    tree.write(name, std::string(decoy).append("\n\n\n. ").append(code).append("\n"));
    table.push_back({{code}, {name + ":4"}});
  }
  table.push_back({{"struct  proc* p"}, {"4.txt:4"}});
  table.push_back({{"--full", "a[0]"}, {"1.txt:4"}});
  expect_places(tree, table);
}

TEST(Search, WordsQuotesAndRegexes) {
  expect_places(SourceTree({{"a.c", "f(\"boot\");\n"},
                            {"b.c", "int boot;\n"},
                            {"c.txt", "CatchReturnInst\nCatchReturn\nprimary server\nreboot\n"}}),
                {{{"CatchReturn"}, {"c.txt:1", "c.txt:2"}},
                 {{"catchreturni"}, {"c.txt:1"}},
                 {{"CatchreturnI"}, {}},
                 {{"full:CatchReturn"}, {"c.txt:2"}},
                 {{"\"boot\""}, {"a.c:1", "b.c:1"}},
                 {{R"(text:"\"boot\"")"}, {"a.c:1"}},
                 {{"--literal", "\"boot\""}, {"a.c:1"}},
                 {{"regex:/prim[a]ry server/"}, {"c.txt:3"}},
                 {{"--regex", "prim[a]ry server"}, {"c.txt:3"}},
                 {{"\"server reboot\""}, {"c.txt:3", "c.txt:4"}},
                 {{"\"server primary\"~2"}, {"c.txt:3"}},
                 {{"full:*boot full:prim?ry full:servr~1"}, {"c.txt:3", "c.txt:4"}}});
}

TEST(Search, ExclusionsAndFilters) {
  expect_places(SourceTree({{"NOTICE", "Widget\n"},
                            {"src/a.c", "int needle, lock;\n// lock\n"},
                            {"src/a.h", "int main(void);\n"},
                            {"src/m.py", "main = 1\n"},
                            {"vendor/b.c", "int needle, lock, unlock;\n"}}),
                {{{"lock", "-unlock"}, {"src/a.c:1", "src/a.c:2"}},
                 {{"lock -is:comment"}, {"src/a.c:1", "vendor/b.c:1"}},
                 {{"-path:vendor needle"}, {"src/a.c:1"}},
                 {{"--full", "needle", "--path", "-vendor"}, {"src/a.c:1"}},
                 {{"refs:Widget path:notice"}, {"NOTICE:1"}},
                 {{"main type:c"}, {"src/a.h:1"}},
                 {{"path:*.c"}, {"src/a.c", "vendor/b.c"}},
                 {{"--path", ".c"}, {"src/a.c", "vendor/b.c"}},
                 {{"--path", "\". c\""}, {"src/a.c", "vendor/b.c"}},
                 {{"path:src/*.h OR file:^NOT"}, {"NOTICE", "src/a.h"}}});
}

const char* const value_source =
    "class Value;\n"
    "class Value {\n"
    "  int getType() { return 1; }\n"
    "};\n"
    "class Other {\n"
    "  int getType() { return sizeof(Value); }\n"
    "  int operator<<(int) { return 2; }\n"
    "};\n";

TEST(Search, Definitions) {
  expect_places(SourceTree({{"v.cpp", value_source}}), {{{"defs:Value"}, {"v.cpp:2"}},
                                                        {{"Value kind:declaration"}, {"v.cpp:1"}},
                                                        {{"defs:Value::getType"}, {"v.cpp:3"}},
                                                        {{"defs:Other::operator<<"}, {"v.cpp:7"}},
                                                        {{"refs:Value in:getType"}, {"v.cpp:6"}}});
}

TEST(Search, HistoryAndRevisions) {
  const SourceTree tree({{"a.txt", "old needle\n"}});
  const std::string commit = "git add . && git -c user.name=A -c user.email=a@example.org commit -qm ";
  ASSERT_EQ(tree.run({"sh", "-c", "git init -q && " + commit + "first && git tag v1"}).status, 0);
  tree.index({"--revisions", "v*"});
  tree.write("b.txt", "new needle\n");
  fs::remove(tree.root() / "a.txt");
  ASSERT_EQ(tree.run({"sh", "-c", commit + "'Mend the frobnicator'"}).status, 0);
  EXPECT_EQ(tree.descry({"search", "hist:frobnicator"}).output, "b.txt\n");
  EXPECT_EQ(tree.descry({"search", "needle rev:*", "--sort", "path"}).output,
            "a.txt@v1:1:old needle\nb.txt:1:new needle\n");
  EXPECT_THAT(tree.descry({"search", "--json", "needle rev:v1"}).output, HasSubstr(R"("revisions":["v1"])"));
  EXPECT_EQ(tree.descry({"grep", "needle"}).output, "b.txt:new needle\n");
}

TEST(Search, Formats) {
  const SourceTree tree({{"a/use.cpp", "int x = sizeof(Value);\n"}, {"v.cpp", value_source}});
  tree.index();
  const boost::json::value hit =
      boost::json::parse(tree.descry({"search", "--json", "defs:Value::getType"}).output);
  EXPECT_EQ(boost::json::serialize(hit),
            R"({"path":"v.cpp","line":3,"text":"  int getType() { return 1; }","matches":[[6,13]],)"
            R"("scope":"getType","kind":"function","container":"Value","project":"source"})");
  EXPECT_EQ(tree.descry({"search", "-l", "Value"}).output, "v.cpp\na/use.cpp\n");
  EXPECT_EQ(tree.descry({"search", "-l", "Value"}, "a").output, "../v.cpp\nuse.cpp\n");
  EXPECT_EQ(tree.descry({"search", "--vimgrep", "defs:Other"}).output, "v.cpp:5:7:class Other {\n");
  EXPECT_THAT(tree.on_terminal("$DESCRY search --color never defs:getType"),
              HasSubstr("v.cpp\n3:  int getType() { return 1; }  in getType()  function in Value\n"));
  EXPECT_THAT(tree.on_terminal("$DESCRY search defs:getTpye"), HasSubstr("did you mean: defs:getType"));
  EXPECT_THAT(tree.descry({"search", "--explain", "run("}).output, HasSubstr("Query: code:\"run(\""));
}

TEST(Search, ALimitSaysWhatItLeftOut) {
  const SourceTree tree({{"a", "needle\nneedle\n"}, {"b", "needle\nneedle 2\n"}, {"c", "needle\n"}});
  tree.index();
  for (const std::string order : {"path", "relevance"}) {
    const CommandResult cut = tree.descry({"search", "needle", "--sort", order, "--limit", "1"});
    EXPECT_EQ(lines_of(cut.output).size(), 1);
    EXPECT_THAT(cut.errors, HasSubstr("of 3 matching files"));
    EXPECT_THAT(tree.descry({"search", "needle", "--sort", order, "--limit", "5"}).errors, IsEmpty());
    EXPECT_THAT(tree.descry({"search", "needle", "-l", "--sort", order, "--limit", "2"}).errors,
                HasSubstr("in 1 of 3"));
  }
  EXPECT_THAT(places(tree, {"needle", "--limit", "3"}), ElementsAre("a:1", "a:2", "b:1"));
}

TEST(Search, AnEnormousLineIsCutWithItsOffset) {
  const std::string half(1 << 20, ',');
  const SourceTree tree({{"big.json", half + "needle" + half}});
  tree.index();
  const boost::json::value hit = boost::json::parse(tree.descry({"search", "--json", "needle"}).output);
  EXPECT_LE(hit.at("text").as_string().size(), 4096);
  EXPECT_EQ(hit.at("cut_before").as_int64() + hit.at("matches").at(0).at(0).as_int64(), half.size());
}

TEST(Search, JsonIsValidWhateverTheFileName) {
  const SourceTree tree({{"caf\xe9 \"x\".txt", "needle\n"}});
  tree.index();
  EXPECT_THAT(places(tree, {"needle"}), ElementsAre("caf\uFFFD \"x\".txt:1"));
}

TEST(Search, StartsWithoutTheDynamicLoader) {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
  GTEST_SKIP() << "a sanitizer's runtime is a shared library";
#endif
  EXPECT_THAT(run_command({{"ldd", descry_program()}}).errors, HasSubstr("not a dynamic executable"));
}

TEST(Search, RefusesBadQueries) {
  const SourceTree tree({{"a.c", "int a;\n"}});
  tree.index();
  expect_refusal(tree.descry({"search", "a regex:/b(/"}), {"missing )", "column 11"});
  expect_refusal(tree.descry({"search", "a type:klingon"}), {"klingon"});
  expect_refusal(tree.descry({"search", " "}), {"expected a query"});
  expect_refusal(tree.descry({"search", "a", "--sort", "size"}), {"relevance|path|date"});
}

}  // namespace
}  // namespace descry::test
