#include "served_tree.h"
#include "web/web.h"

namespace descry::test {
namespace {

TEST(Source, KeepsWhatOpenGroksClientsRead) {
  const ServedTree tree(Files{{"p/a.c", "// é\nint twice(int n) {\n  return 2 * n;\n}\n"}});
  const std::string html = tree.html("/xref//p/a.c?r=unknown");
  EXPECT_THAT(html, HasSubstr("cross reference for /p/a.c"));
  EXPECT_THAT(html, HasSubstr(R"(<a class="l" name="3" href="#3">3</a>)"));
  EXPECT_THAT(html,
              HasSubstr(R"(<a class="xf intelliWindow-symbol" data-definition-place="def" name="twice")"));
  EXPECT_THAT(html, HasSubstr(R"(<span class="scope-signature">(int n)</span>)"));
  EXPECT_EQ(tree.redirection("/xref/p/a.c?mo=5"), "/xref/p/a.c#2");
  EXPECT_EQ(tree.redirection("/xref/p"), "/xref/p/");
  EXPECT_EQ(tree.get("/xref/p/a.c?r=other").status, 404);
  EXPECT_EQ(tree.get("/raw/p").status, 404);
}

TEST(Source, IsOnlyConfirmedToABrowserThatHasIt) {
  const ServedTree tree(Files{{"a.c", "int a;\n"}});
  const std::string tag = header_of(tree.get("/xref/a.c"), "ETag");
  EXPECT_EQ(tree.get("/xref/a.c", {{"if-none-match", tag}}).status, 304);
  EXPECT_EQ(tree.get("/xref/a.c", {{"if-none-match", tag}, {"cookie", "descry-theme=dark"}}).status, 200);
  const std::string modified = header_of(tree.get("/raw/a.c"), "Last-Modified");
  EXPECT_EQ(tree.get("/raw/a.c", {{"if-modified-since", modified}}).status, 304);
}

TEST(Source, NumbersLinesAlikeForEveryLineEnd) {
  const ServedTree tree(
      Files{{"cr.c", "int a;\rint b;\rint c;\r"}, {"crlf.c", "int a;\r\nint b;\r\nint c;\r\n"}});
  EXPECT_THAT(tree.text("/xref/cr.c"), HasSubstr("\n3int c;\n"));
  EXPECT_THAT(tree.text("/xref/crlf.c"), HasSubstr("\n3int c;\n"));
}

TEST(Files, EveryLinkOpensTheRightOneUnderAPrefix) {
  Files files;
  for (const char* path :
       {"C#/a.cs", "x::y.js", "gtk+/b.c", "my dir/c.c", "50%25.txt", "<i>\"&?.txt", "\xff.txt"}) {
    files[path] = "needle " + std::to_string(files.size()) + "\n";
  }
  ServedTree tree(files);
  tree.base = "/code";
  for (const auto& [path, contents] : files) {
    const std::string_view name = file_name_of(path);
    const std::string source = tree.html(link_called(tree.html("/code/search?q=needle"), name));
    EXPECT_THAT(plain_text(source), HasSubstr(contents)) << path;
    EXPECT_THAT(source, Not(HasSubstr("<i>")));
    EXPECT_EQ(tree.html(link_called(source, "Raw")), contents);
    const std::string listing =
        tree.html(link_called(source, directory_of(path).empty() ? "/" : directory_of(path)));
    EXPECT_EQ(tree.html(link_called(listing, name)), source);
    for (const std::string& url : between(source + listing, "href=\"", "\"")) {
      EXPECT_TRUE(url.starts_with("/code/") || url.starts_with('#')) << url;
    }
  }
}

TEST(Files, AreSentByteForByteAndNeverAsAPage) {
  const std::string latin =
      "greeting=Gr\xfc\xdf"
      "e\r\n";
  const ServedTree tree(Files{{"a\"\r\né.html", latin}, {"b.svg", "<svg><script/></svg>"}});
  const http::Response download = tree.get("/download/a%22%0D%0A%C3%A9.html");
  EXPECT_EQ(download.body, latin);
  EXPECT_EQ(download.content_type, "application/octet-stream");
  EXPECT_EQ(header_of(download, "Content-Disposition"),
            "attachment; filename=\"a_____.html\"; filename*=UTF-8''a%22%0D%0A%C3%A9.html");
  EXPECT_THAT(tree.text("/xref/a%22%0D%0A%C3%A9.html"), HasSubstr("Grüße"));
  EXPECT_EQ(tree.get("/image/a%22%0D%0A%C3%A9.html").status, 404);
  EXPECT_EQ(tree.get("/raw/b.svg").content_type, "text/plain; charset=utf-8");
  EXPECT_THAT(header_of(tree.get("/image/b.svg"), "Content-Security-Policy"), HasSubstr("sandbox"));
}

TEST(Files, WithoutTextSayWhatTheyAre) {
  const ServedTree tree(Files{{"a.bin", std::string("\0\1\2\0", 4)},
                              {"a.png", std::string("\x89PNG\r\n\x1a\n\0\0", 10)},
                              {"tool.1", ".TH TOOL 1\n.SH NAME\ntool \\- does it\n"}});
  EXPECT_THAT(tree.text("/xref/a.bin"), HasSubstr("binary file"));
  EXPECT_THAT(tree.html("/xref/a.png"), HasSubstr(R"(<img class="preview" src="/image/a.png")"));
  EXPECT_THAT(tree.text("/xref/tool.1?view=rendered"), HasSubstr("tool - does it"));
}

TEST(Files, OpenInTheChosenEditor) {
  const ServedTree tree(Files{{"p/a b.c", ""}}, with_projects);
  const auto target = [&](const char* cookie) {
    return header_of(tree.get("/edit/p/a%20b.c?line=4", {{"cookie", cookie}}), "Location");
  };
  EXPECT_EQ(target(""), "/settings?editing=1");
  EXPECT_EQ(target("descry-checkout=/src; descry-editor=javascript"), "vscode://file/src/p/a%20b.c:4");
  EXPECT_EQ(target("descry-checkout=/src/p; descry-editor=idea"),
            "idea://open?file=%2Fsrc%2Fp%2Fa%20b.c&line=4");
}

TEST(Listing, SortsByEachColumn) {
  const ServedTree tree(
      Files{{"a.c", "//\n//\n//\n"}, {"b.c", "int long_name_of_it;\n"}, {"z/y/x.c", "a;\nb;\n"}});
  const auto names = [&](const char* url) { return between(tree.html(url), "<tr><td>", "</td>"); };
  EXPECT_THAT(names("/xref/"), ElementsAre("z/y/", "a.c", "b.c"));
  EXPECT_THAT(names("/xref/?sort=size"), ElementsAre("b.c", "a.c", "z/y/"));
  EXPECT_THAT(names("/xref/?sort=lines&reverse=1"), ElementsAre("b.c", "z/y/", "a.c"));
  EXPECT_THAT(names("/xref/?sort=code"), ElementsAre("z/y/", "b.c", "a.c"));
}

TEST(FileTree, IsOpenOnTheWayToTheFile) {
  const ServedTree tree(Files{{"a/b/c.c", ""}, {"a/b.c", ""}, {"a/d/e/f.c", ""}, {"z", ""}});
  EXPECT_EQ(tree.text("/tree/?open=a/b/c.c"), "abc.cdb.cz");
  EXPECT_THAT(tree.html("/tree/?open=a/b/c.c"), HasSubstr(R"(<details data-branch="/tree/a/d">)"));
  EXPECT_EQ(tree.text("/tree/a/d"), "ef.c");
}

TEST(Markdown, IsRenderedWithNothingThatRunsOrLoadsFromElsewhere) {
  const ServedTree tree(
      Files{{"doc/README.md",
             "# Get `it` going\n\n<script>run()</script>\n\n[bad](javascript:run()) [up](../../../a%20b.c#3) "
             "![far](https://example.com/a.png) ![near](a.png) ![odd](javascript:run()) "
             "[odd](100%)\n\n|h|\n|-|\n|~~x~~|\n"}});
  const std::string html = tree.html("/xref/doc/");
  EXPECT_THAT(html, Not(HasSubstr("run()")));
  EXPECT_THAT(html, HasSubstr(R"(<h1><a name="get-it-going"></a>Get)"));
  EXPECT_THAT(html, HasSubstr(R"(<a href="https://example.com/a.png">far</a>)"));
  EXPECT_THAT(html, HasSubstr(R"(<img src="/image/doc/a.png" alt="near")"));
  EXPECT_THAT(html, HasSubstr("<td><del>x</del></td>"));
  EXPECT_EQ(link_called(html, "up"), "/xref/a%20b.c?view=rendered#3");
}

TEST(Assets, AreCachedOnlyUnderTheirOwnVersion) {
  const ServedTree tree(Files{{"a.c", ""}});
  const http::Response script = tree.get(between(tree.html("/"), "<script defer src=\"", "\"").at(0));
  EXPECT_THAT(header_of(script, "Cache-Control"), HasSubstr("immutable"));
  EXPECT_GT(script.body.size(), 1000);
  EXPECT_EQ(header_of(tree.get("/assets/old/descry.js"), "Cache-Control"), "no-store");
}

TEST(Indexing, ShowsItsProgressAndReloads) {
  const http::Response response = web::indexing_page(web::make_site(), {.path = "/"}, {1200, 4096, 1024});
  EXPECT_EQ(response.status, 503);
  EXPECT_EQ(header_of(response, "Refresh"), "1");
  EXPECT_THAT(response.body, HasSubstr("Read 1.0 KiB of 4.0 KiB, in 1,200 files"));
}

TEST(Source, DisguisesAddressesOnlyIfConfigured) {
  const Files files{{"a.py", "# By ada@example.org.\n@cache\ndef f(a, b): return a@b\n"}};
  EXPECT_THAT(ServedTree(files).text("/xref/a.py"), HasSubstr("ada@example.org"));
  const std::string text = ServedTree(files, "[display]\nobfuscate_email = true\n").text("/xref/a.py");
  EXPECT_THAT(text, testing::AllOf(HasSubstr("ada (at) example.org"), HasSubstr("@cache"), HasSubstr("a@b")));
}

}  // namespace
}  // namespace descry::test
