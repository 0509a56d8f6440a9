#include <gmock/gmock.h>

#include <random>

#include "html/code.h"
#include "html/format.h"
#include "html/links.h"
#include "html/outline.h"
#include "html/source_view.h"
#include "plain_text.h"

namespace descry::html {
namespace {

using testing::HasSubstr;
using testing::Not;

std::string source_html(const Source& source) {
  const Site site;
  const http::Request request{.path = "/xref/a.c", .parameters = {{"part", "1"}}};
  Page page(site, request, nullptr, {.path = "a.c"});
  write_source_view(page, source);
  const std::string html = page.take();
  return html.substr(html.find("<pre>"));
}

TEST(Writer, EscapesEveryValueButNoLiteralMarkup) {
  Writer out;
  out.write(R"(<a title="{}"{}>{} {}</a>)", std::string("\"><b>"), when(true, " hidden"), "<i>&", 12);
  EXPECT_EQ(out.take(), R"(<a title="&quot;&gt;&lt;b&gt;" hidden>&lt;i&gt;&amp; 12</a>)");
}

TEST(Writer, GrowsPastItsFirstRoom) {
  Writer out;
  out.text(std::string(100000, '"'));
  EXPECT_EQ(test::plain_text(out.take()), std::string(100000, '"'));
  EXPECT_EQ(out.take(), "");
}

TEST(Links, CarryThePrefixAndTheRevision) {
  const Links links("/source", "v1/x");
  EXPECT_EQ(links.file("C#/50%25 a+b.c", 7), "/source/xref/C%23/50%2525%20a%2Bb.c?r=v1%2Fx#7");
  EXPECT_EQ(links.at("").directory(""), "/source/xref/");
  EXPECT_EQ(links.to("search", {{"q", "a&b"}, {"defs", ""}, {"r", "v2"}}), "/source/search?q=a%26b&r=v2");
}

TEST(Format, ReadsAsPeopleWrite) {
  EXPECT_EQ(format_count(1002003, "file"), "1,002,003 files");
  EXPECT_EQ(format_count(1, "file"), "1 file");
  EXPECT_EQ(format_size(1023), "1023 B");
  EXPECT_EQ(format_size(3 << 19), "1.5 MiB");
  EXPECT_EQ(format_age(1000, 1030), "just now");
  EXPECT_EQ(format_age(0, 7200), "2 hours ago");
  EXPECT_EQ(format_age(86400, 86400 * 40), "1970-01-02");
}

TEST(Code, AMarkCutsThroughAToken) {
  const std::string_view text = "x // a<b c";
  const std::vector<lang::Token> tokens{{0, 1, lang::TokenKind::identifier},
                                        {2, 10, lang::TokenKind::comment}};
  const std::vector<Range> marks{{5, 8}};
  Writer out;
  write_code(out, text, {0, 10}, tokens, {marks});
  EXPECT_EQ(out.take(), "x <span class=c>// </span><b>a&lt;b</b><span class=c> c</span>");
}

TEST(Outline, NestsDefinitionsAndLeavesLocalsOut) {
  const std::vector<lang::Definition> definitions{
      {.name = "Box", .kind = lang::Kind::class_, .line = 1, .end_line = 5},
      {.name = "open", .kind = lang::Kind::function, .line = 2, .end_line = 4, .container = "Box"},
      {.name = "hidden", .kind = lang::Kind::local, .line = 3, .end_line = 4},
      {.name = "shut", .kind = lang::Kind::function, .line = 6, .end_line = 6, .container = "Box"}};
  Writer out;
  write_outline(out, definitions);
  const std::string html = out.take();
  EXPECT_THAT(html, HasSubstr(R"(data-depth="1" data-end="4">open</a>)"));
  EXPECT_THAT(html, HasSubstr(R"(title="function">shut<small>Box</small>)"));
  EXPECT_THAT(html, Not(HasSubstr("hidden")));
}

TEST(SourceView, AnchorsEachOverloadApart) {
  const lang::Languages languages;
  const std::vector<lang::Definition> definitions{{"f", lang::Kind::function, {4, 5}, 1, 1},
                                                  {"f", lang::Kind::function, {15, 16}, 2, 2}};
  const std::string html = source_html({"int f() {}\nint f(int) {}\n", languages.named("cxx"), definitions});
  EXPECT_THAT(html, HasSubstr(R"(name="f" href="#f">f</a>)"));
  EXPECT_THAT(html, HasSubstr(R"(name="f-2" href="#f-2">f</a>)"));
}

TEST(SourceView, SaysWhereItCutsAnEnormousLine) {
  const lang::Languages languages;
  const std::string text = "/*" + std::string(3 << 20, 'x') + "*/\nint next;\n";
  const std::string html = source_html({text, languages.named("c")});
  EXPECT_LT(html.size(), 30000);
  EXPECT_THAT(html, HasSubstr("3.0 MiB more on this line"));
  EXPECT_THAT(html, HasSubstr(">2</a><span class=k>int</span> next;"));
}

TEST(SourceView, ShowsAnyTextUnchanged) {
  const lang::Languages languages;
  const std::vector<std::string> pieces{
      "\n", "\n",  "\n",   "/*", "*/",  "//",    "\"", "'",    "\\",  " ",
      "\t", "int", "name", "12", "<b>", "&amp;", "é",  "R\"(", ")\"", "#include <a.h>"};
  for (unsigned seed = 0; seed < 40; ++seed) {
    std::mt19937 random(seed);
    std::string text = "x";
    for (size_t count = random() % (seed < 4 ? 60000 : 4000); count > 0; --count)
      text += pieces[random() % pieces.size()];
    text += '\n';
    std::string expected;
    std::vector<lang::Definition> definitions;
    uint32_t number = 0;
    for (const std::string_view line : split_lines(text)) {
      expected += std::to_string(++number) + std::string(line) + '\n';
      if (const size_t place = line.find("name"); place != std::string_view::npos) {
        const auto begin = static_cast<uint32_t>(line.data() - text.data() + place);
        definitions.push_back({"name", lang::Kind::variable, {begin, begin + 4}, number, number});
      }
    }
    const Source source{text, languages.named("cxx"), definitions, true, seed % 2 == 0};
    ASSERT_EQ(test::plain_text(source_html(source)), expected) << "seed " << seed;
  }
}

}  // namespace
}  // namespace descry::html
