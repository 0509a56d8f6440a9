#include <gmock/gmock.h>

#include <random>

#include "fixture/indexed_tree.h"
#include "service/files.h"
#include "support/rounds.h"
#include "syntax/parser.h"

namespace descry::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

query::Search search_for(const service::Session& session, const std::string& line) {
  return session.search(syntax::parse({.line = line}).query);
}

std::vector<std::string> ranked(const service::Session& session, const std::string& line,
                                query::Order order = query::Order::relevance, size_t first = 0,
                                size_t count = 100) {
  std::vector<std::string> paths;
  for (const store::DocumentId id : search_for(session, line).rank(order, first, count).page)
    paths.emplace_back(session.view().catalog().path(id));
  return paths;
}

TEST(Ranking, PutsTheAnswerFirst) {
  IndexedTree tree;
  tree.write("a_part.cpp", "int MyWidgets;\n");
  tree.write("b_use.cpp", "void f() { use(Widget()); }\n");
  tree.write("c_local.cpp", "void f() { int Widget = 0; }\n");
  tree.write("test/d.cpp", "class Widget {};\n");
  tree.write("vendor/d.cpp", "class Widget { int a; };\n");
  tree.write("y_function.cpp", "void Widget() {}\n");
  tree.write("z_class.cpp", "class Widget { int b; };\n");
  tree.update();
  EXPECT_THAT(ranked(tree.session(), "Widget"),
              ElementsAre("z_class.cpp", "y_function.cpp", "vendor/d.cpp", "test/d.cpp", "c_local.cpp",
                          "b_use.cpp", "a_part.cpp"));
}

TEST(Ranking, PrefersTheCaseThatWasTyped) {
  IndexedTree tree;
  tree.write("a.c", "void Flush() {}\n");
  tree.write("b.c", "void flush() {}\n");
  tree.update();
  EXPECT_THAT(ranked(tree.session(), "flush"), ElementsAre("b.c", "a.c"));
}

TEST(Ranking, PagesAreStableAndSortByPathOrDate) {
  IndexedTree tree;
  for (int number = 100; number < 400; ++number)
    tree.write(std::to_string(number), "needle " + std::to_string(number % 7));
  tree.shell("touch -d tomorrow 250");
  tree.update();
  const service::Session session = tree.session();
  std::set<std::string> seen;
  for (size_t first = 0; first < 350; first += 50) {
    EXPECT_EQ(search_for(session, "needle").rank(query::Order::relevance, first, 50).total, 300U);
    for (const std::string& path : ranked(session, "needle", query::Order::relevance, first, 50))
      EXPECT_TRUE(seen.insert(path).second);
  }
  EXPECT_EQ(seen.size(), 300U);
  EXPECT_THAT(ranked(session, "needle", query::Order::path, 1, 2), ElementsAre("101", "102"));
  EXPECT_THAT(ranked(session, "needle", query::Order::newest_first, 0, 1), ElementsAre("250"));
}

TEST(Lines, KeepTheirScopeFarIntoAFunctionAndSayWhenThereAreMore) {
  IndexedTree tree;
  std::string text = "void Owner::run() {\n";
  for (int line = 0; line < 1000; ++line) text += "  filler(1, 2, 3);\n";
  tree.write("a.cpp", text + "  int needle = 0;\n  needle++; // needle\n}\nint needle;\n");
  tree.update();
  const service::Session session = tree.session();
  const query::FileHit hit =
      search_for(session, "refs:needle")
          .lines(0, {.max_lines = 2, .context_before = 1, .labels = true, .tokens = true});
  ASSERT_EQ(hit.lines.size(), 3U);
  EXPECT_TRUE(hit.has_more);
  EXPECT_TRUE(hit.lines[0].matches.empty());
  EXPECT_EQ(hit.lines[1].number, 1002U);
  EXPECT_EQ(hit.lines[1].scope, "run");
  EXPECT_EQ(hit.lines[1].kind, lang::Kind::local);
  EXPECT_THAT(hit.lines[2].matches, ElementsAre(Range{2, 8}));
  EXPECT_EQ(hit.lines[2].tokens.back().kind, lang::TokenKind::comment);
  EXPECT_EQ(tree.search("needle in:Owner"), (Hits{{"a.cpp", {1002, 1003}}}));
  EXPECT_EQ(tree.search("needle kind:variable"), (Hits{{"a.cpp", {1005}}}));
  EXPECT_EQ(tree.search("defs:Owner::run"), (Hits{{"a.cpp", {1}}}));
}

TEST(Lines, OfAPageKeepItsOrder) {
  IndexedTree tree;
  for (size_t file = 0; file < 30; ++file)
    tree.write(std::to_string(file), std::string(file, '\n') + "needle");
  tree.update();
  const service::Session session = tree.session();
  for (const size_t count : {0, 2, 30}) {
    query::Search search = search_for(session, "needle");
    std::vector<store::DocumentId> page = search.rank(query::Order::path, 0, count).page;
    std::reverse(page.begin(), page.end());
    const std::vector<query::FileHit> hits = search.lines(page, {});
    ASSERT_EQ(hits.size(), count);
    for (size_t at = 0; at < count; ++at) {
      EXPECT_EQ(hits[at].document, page[at]);
      EXPECT_EQ(std::to_string(hits[at].lines.at(0).number - 1), session.view().catalog().path(page[at]));
    }
  }
}

TEST(Lines, AnEnormousLineIsCutRoundItsMatch) {
  IndexedTree tree;
  std::string half;
  while (half.size() < (10 << 20)) half += "{\"é\":1},";
  tree.write("big.json", half + "needle," + half);
  tree.update();
  const service::Session session = tree.session();
  const query::Line line = search_for(session, "needle").lines(0, {.max_line_size = 90}).lines.at(0);
  EXPECT_LE(line.text.size(), 90U);
  EXPECT_EQ(line.matches.at(0).of(line.text), "needle");
  EXPECT_EQ(line.cut_before + line.matches[0].begin, half.size());
  EXPECT_GT(line.cut_after, 0U);
}

TEST(Search, ProximityCountsMovesAsLuceneDoes) {
  IndexedTree tree;
  tree.write("between", "quick x\ny fox");
  tree.write("swapped", "fox quick");
  tree.write("once", "quick");
  tree.update();
  EXPECT_EQ(tree.search("full:\"quick fox\"~1"), Hits());
  EXPECT_EQ(tree.search("full:\"quick fox\"~2"), (Hits{{"between", {1, 2}}, {"swapped", {1}}}));
  EXPECT_EQ(tree.search("full:\"quick quick\"~9"), Hits());
}

std::string repeated(const std::string& text, size_t times) {
  std::string all;
  while (times-- > 0) all += text;
  return all;
}

TEST(Search, ProximityTakesAPhraseThatRepeatsItself) {
  IndexedTree tree;
  tree.write("enough", repeated("a ", 3000) + "\nb b\na\n");
  tree.write("interrupted", repeated(repeated("a ", 500) + "b b\n", 6));
  tree.update();
  const std::string phrase = "full:\"" + repeated("A a ", 500) + "\"";
  EXPECT_EQ(tree.search(phrase + "~1"), (Hits{{"enough", {1}}}));
  EXPECT_EQ(tree.search(phrase + "~2"), (Hits{{"enough", {1, 3}}, {"interrupted", {1, 2, 3, 4, 5, 6}}}));
}

TEST(Search, ARegexMayNestAsDeeplyAsAQueryIsLong) {
  IndexedTree tree;
  tree.write("a.txt", "abcc\nxy\nZ\n");
  tree.write("b.txt", "ab\n");
  tree.update();
  const auto nested = [&](const std::string& core, const std::string& closer, size_t depth) {
    return tree.search("regex:/" + repeated("(", depth) + core + repeated(closer, depth) + "/");
  };
  EXPECT_EQ(nested("abc+", ")+", 30), (Hits{{"a.txt", {1}}}));
  EXPECT_EQ(nested("abc+", "|xyz+)", 30), (Hits{{"a.txt", {1}}}));
  EXPECT_EQ(nested("abc", ")", 8000), (Hits{{"a.txt", {1}}}));
  EXPECT_EQ(nested("(?i)y[)]?\\nz", ")", 100), (Hits{{"a.txt", {2, 3}}}));
  EXPECT_EQ(tree.search("regex:/abc+" + repeated("(?i)+", 3000) + "/"), (Hits{{"a.txt", {1}}}));
}

std::string random_letters(std::mt19937& random, size_t size) {
  std::string letters(size, 'a');
  for (char& letter : letters) letter = static_cast<char>('a' + random() % 26);
  return letters;
}

TEST(Search, FindsEveryPartOfAWordTooLongForTheDictionary) {
  std::mt19937 random(seed());
  const std::string word = random_letters(random, 3100);
  IndexedTree tree;
  tree.write("long.txt", "first\n" + random_letters(random, 300) + " " + word + " last\n");
  tree.write("other.txt", repeated(random_letters(random, 400) + "\n", 200));
  tree.update();
  const Hits there{{"long.txt", {2}}};
  for (size_t start = 980; start < 1060; ++start) {
    for (const size_t size : {9, 33, 1100}) EXPECT_EQ(tree.search(word.substr(start, size)), there) << start;
  }
  EXPECT_EQ(tree.search("full:" + word), there);
  EXPECT_EQ(tree.search("full:*" + word.substr(3060)), there);
  EXPECT_EQ(tree.search("regex:/" + word.substr(2040, 20) + "[a-z]+" + word.substr(3000, 5) + "/"), there);
}

TEST(Search, ExplainsItsPlanAndRefusesWhatItCannotMean) {
  IndexedTree tree;
  tree.update();
  const service::Session session = tree.session();
  EXPECT_THAT(search_for(session, "regex:/TODO.*(leak|overflow)/").explain(),
              HasSubstr("a word that holds TODO"));
  EXPECT_THAT([&] { search_for(session, "a type:pyhton"); },
              ThrowsMessage<Error>(HasSubstr("did you mean python")));
  EXPECT_THAT([&] { session.search(syntax::leaf({.form = syntax::Form::regex, .value = "a("})); },
              ThrowsMessage<Error>(HasSubstr("missing )")));
}

TEST(Permissions, AForbiddenProjectLooksMissingEvenWhenItSharesBlobs) {
  IndexedTree tree;
  tree.write("open/a.c", "int shared;\n");
  tree.write("closed/a.c", "int shared;\n");
  tree.config().indexing.directories_are_projects = true;
  tree.update();
  const service::Service service(tree.data(), config::parse(R"(
    [[group]]
    name = "secret"
    pattern = "cl.*"
    [[access]]
    projects = ["open"]
    users = ["*"]
    [[access]]
    project_groups = ["secret"]
    groups = ["staff"])",
                                                            "descry.toml"));
  const Cancellation cancellation;
  const service::Session guest = service.open({.name = "guest"}, cancellation);
  EXPECT_THAT(ranked(guest, "shared"), ElementsAre("open/a.c"));
  EXPECT_THAT(ranked(guest, "path:a"), ElementsAre("open/a.c"));
  EXPECT_TRUE(guest.groups().empty());
  EXPECT_EQ(guest.project_of("closed/a.c"), nullptr);
  EXPECT_FALSE(service::find_file(guest, "closed/a.c"));
  EXPECT_FALSE(service::is_directory(guest, "closed"));
  EXPECT_EQ(service::list_directory(guest, "").size(), 1U);
  EXPECT_EQ(ranked(service.open({.name = "member", .groups = {"staff"}}, cancellation), "shared").size(), 2U);
  EXPECT_TRUE(ranked(service.open({.is_admin = true}, cancellation), "shared").empty());
}

}  // namespace
}  // namespace descry::test
