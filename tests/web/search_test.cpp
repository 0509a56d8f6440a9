#include <set>

#include "served_tree.h"

namespace descry::test {
namespace {

std::vector<std::string> files_in(std::string_view html) {
  return between(html, R"(<td class="f">)", "</a>");
}
std::vector<std::string> hits_in(std::string_view html) {
  return between(html, R"(<span class="hit">)", "</span><span class=\"hit");
}

const ServedTree& shapes() {
  static const ServedTree tree(Files{{"lib/shape.cpp",
                                      "struct Shape {\n"
                                      "  int area() { return 1; }\n"
                                      "};\n"
                                      "int total(Shape shape) {\n"
                                      "  // The Area of it.\n"
                                      "  return shape.area() < 2;\n"
                                      "}\n"},
                                     {"app/main.cpp", "int main() {\n  return Shape().area();\n}\n"},
                                     {"app/notes.py", "print(area)\n"}});
  return tree;
}

TEST(Search, GroupsByDirectoryAndLabelsLines) {
  const std::string html = shapes().html("/search?refs=area&sort=fullpath");
  EXPECT_THAT(between(html, R"(<tr class="dir">)", "</tr>"), ElementsAre("/app/", "/lib/"));
  EXPECT_THAT(files_in(html), ElementsAre("main.cpp", "notes.py", "shape.cpp"));
  EXPECT_THAT(plain_text(html), HasSubstr("2 int area() { return 1; } in area() function in Shape"));
  EXPECT_THAT(plain_text(html), HasSubstr("6 return shape.area() < 2; in total()"));
  EXPECT_THAT(html, HasSubstr(R"(<a class="s" href="/xref/lib/shape.cpp#6"><span class="l">6</span>)"));
  EXPECT_THAT(html, HasSubstr("<b>area</b>"));
  EXPECT_THAT(plain_text(html), HasSubstr("1 – 3 of 3"));
}

TEST(Search, FiltersLeaveAsManyFilesAsTheySay) {
  const std::string html = shapes().html("/search?q=refs:area&sort=fullpath");
  const auto filtered = [&](std::string_view link) {
    return files_in(shapes().html(link_called(html, link)));
  };
  EXPECT_THAT(filtered("app/ 2"), ElementsAre("main.cpp", "notes.py"));
  EXPECT_THAT(filtered("Python 1"), ElementsAre("notes.py"));
  EXPECT_THAT(filtered("Defines it 1"), ElementsAre("shape.cpp"));
  EXPECT_THAT(filtered("Only uses it 2"), ElementsAre("main.cpp", "notes.py"));
}

TEST(Search, JumpsToALoneHitUnlessAskedNotTo) {
  EXPECT_EQ(shapes().redirection("/s?defs=total"), "/xref/lib/shape.cpp#4");
  EXPECT_EQ(shapes().redirection("/search?q=defs:total"), "/xref/lib/shape.cpp#4");
  EXPECT_EQ(shapes().redirection("/search?path=notes"), "/xref/app/notes.py");
  EXPECT_EQ(shapes().redirection("/search?full=print"), "/xref/app/notes.py#1");
  EXPECT_EQ(shapes().get("/s?defs=total&xrd=1").status, 200);
  EXPECT_EQ(shapes().get("/search?q=total").status, 200);
  EXPECT_EQ(shapes().redirection("/search?q=&full="), "/");
}

TEST(Search, SwitchesChangeTheReading) {
  EXPECT_THAT(files_in(shapes().html("/search?q=pr.nt&mode=regex")), ElementsAre("notes.py"));
  EXPECT_THAT(files_in(shapes().html("/search?q=pr.nt&mode=literal")), IsEmpty());
  EXPECT_THAT(files_in(shapes().html("/search?q=the&case=yes")), IsEmpty());
  EXPECT_THAT(files_in(shapes().html("/search?q=the")), ElementsAre("shape.cpp"));
}

TEST(Search, OffersACorrection) {
  const std::string html = shapes().html("/search?refs=totl");
  EXPECT_THAT(files_in(shapes().html(link_called(html, "total"))), ElementsAre("shape.cpp"));
}

TEST(Search, ABadQueryKeepsItsTextAndMarksThePlace) {
  const http::Response response = shapes().get("/search?q=%3Cb%3E+text:%22open");
  EXPECT_EQ(response.status, 400);
  EXPECT_THAT(response.body, HasSubstr(R"(value="&lt;b&gt; text:&quot;open")"));
  EXPECT_THAT(response.body, HasSubstr("&lt;b&gt; text:<mark>&quot;</mark>open"));
}

TEST(Search, EveryExampleInTheHelpRuns) {
  const std::vector<std::string> examples =
      between(shapes().html("/help"), R"(<a class="code" href=")", "\"");
  EXPECT_GT(examples.size(), 15);
  for (const std::string& url : examples) {
    // This tree is served without version control.
    if (url.find("hist") != std::string::npos) continue;
    EXPECT_EQ(shapes().get(url).status, 200) << url;
  }
}

TEST(Search, CompletesAtTheCaret) {
  EXPECT_THAT(shapes().html("/complete?q=defs:tot+area&caret=8"),
              HasSubstr(R"(data-before="defs:total" data-after=" area")"));
}

TEST(Search, PagesThroughEachFileOnce) {
  Files files;
  for (int i = 0; i < 300; ++i) files["d" + std::to_string(i % 7) + "/f" + std::to_string(i)] = "needle\n";
  const ServedTree tree(files);
  std::multiset<std::string> seen;
  std::string html = tree.html("/search?full=needle&n=50");
  for (int page = 1; page <= 6; ++page) {
    EXPECT_THAT(plain_text(html), HasSubstr("of 300"));
    for (const std::string& name : files_in(html)) seen.insert(name);
    if (page < 6) html = tree.html(link_called(html, "Next"));
  }
  EXPECT_THAT(html, Not(HasSubstr("Next")));
  EXPECT_EQ(seen.size(), 300);
  EXPECT_EQ(std::set(seen.begin(), seen.end()).size(), 300);
  EXPECT_EQ(files_in(tree.html("/search?full=needle&n=-4&start=x")).size(), 25);
  EXPECT_THAT(files_in(tree.html("/search?full=needle&start=99999999999")), IsEmpty());
}

TEST(Search, MarksTheCutsInAnEnormousLine) {
  const std::string padding(1 << 20, '.');
  const std::string html =
      ServedTree(Files{{"big.txt", padding + "needle" + padding}}).html("/search?q=needle");
  EXPECT_THAT(html, HasSubstr("… from byte 1,048,"));
  EXPECT_LT(html.size(), 30000);
}

TEST(AllLines, FollowsTheTenthLine) {
  std::string ten;
  for (int i = 0; i < 10; ++i) ten += "needle\n";
  const ServedTree tree(Files{{"ten.txt", ten}, {"eleven.txt", ten + "needle\n"}});
  const std::string html = tree.html("/search?q=needle");
  EXPECT_EQ(hits_in(html).size(), 20);
  EXPECT_EQ(link_called(html, "[all …]"), "/more/eleven.txt?q=needle");
  EXPECT_THAT(html, Not(HasSubstr(R"(/more/ten.txt?q=needle")")));
  EXPECT_EQ(hits_in(tree.html("/more/eleven.txt?q=needle")).size(), 11);
}

TEST(AllLines, ListsEachOccurrenceOfADefinedName) {
  const auto numbers = [](std::string_view html) { return between(html, R"(<span class="l">)", "<"); };
  const std::string html = shapes().html("/more/lib/shape.cpp?defs=area");
  EXPECT_THAT(plain_text(html), HasSubstr("Lines Matching defs:area"));
  EXPECT_THAT(numbers(html), ElementsAre("2", "6"));
  EXPECT_THAT(numbers(shapes().html(link_called(html, "Other letter cases and comments"))),
              ElementsAre("2", "5", "6"));
  EXPECT_THAT(numbers(shapes().html("/more/lib/shape.cpp?q=defs:Shape::area")), ElementsAre("2", "6"));
  EXPECT_THAT(numbers(shapes().html("/more/lib/shape.cpp?q=defs:total&context=1")),
              ElementsAre("3", "4", "5"));
  EXPECT_EQ(shapes().redirection("/more/lib?defs=area"), "/xref/lib/");
}

}  // namespace
}  // namespace descry::test
