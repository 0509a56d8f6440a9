#include "served_tree.h"

namespace descry::test {
namespace {

TEST(Projects, AreChosenByNameListOrGroup) {
  const ServedTree tree(
      Files{{"a1/x.c", "int needle;\n"}, {"a2/y.c", "long needle;\n"}, {"b/z.c", "char needle;\n"}},
      std::string(with_projects) + "[[group]]\nname = \"A\"\npattern = \"a.*\"\n");
  const auto found = [&](const std::string& choice) {
    return between(tree.html("/search?xrd=1&full=needle&sort=fullpath&" + choice), R"(<td class="f">)",
                   "</a>");
  };
  EXPECT_THAT(found("project=a1,b"), ElementsAre("x.c", "z.c"));
  EXPECT_THAT(found("group=A"), ElementsAre("x.c", "y.c"));
  EXPECT_THAT(found("project=b&searchall=true"), ElementsAre("x.c", "y.c", "z.c"));
  EXPECT_THAT(tree.html("/?project=a2"),
              HasSubstr(R"(<optgroup label="A"><option value="a1">a1</option><option value="a2" selected>)"));
  EXPECT_THAT(tree.html("/opensearch?project=b"),
              HasSubstr("http://localhost/search?project=b&amp;q={searchTerms}"));
}

TEST(Projects, FoldIdenticalHitsAndSwitchBetweenVersions) {
  const ServedTree tree(
      Files{{"v1/a.c", "int needle;\n"}, {"v2/a.c", "int needle;\n"}, {"v3/a.c", "long needle;\n"}},
      with_projects);
  EXPECT_THAT(between(tree.html("/search?q=needle&sort=fullpath"), R"(<td class="f">)", "</td>"),
              ElementsAre("a.c identical in v2", "a.c"));
  const std::string source = tree.html("/xref/v1/a.c");
  EXPECT_EQ(link_called(source, "v2 identical"), "/xref/v2/a.c");
  EXPECT_EQ(link_called(source, "v3 differs"), "/xref/v3/a.c");
  EXPECT_EQ(link_called(tree.html("/xref/v1/"), "v3"), "/xref/v3/");
}

TEST(Projects, FoldCopiesThatWouldBePagesApart) {
  Files files;
  for (const std::string project : {"v1/", "v2/", "v3/"}) {
    for (const std::string name : {"a.c", "b.c", "c.c"})
      files[project + name] = "int needle; // " + name + "\n";
  }
  files["v3/c.c"] = "long needle;\n";
  const ServedTree tree(files, with_projects);
  const auto rows = [](const std::string& html) { return between(html, R"(<td class="f">)", "</td>"); };
  const std::string first = tree.html("/search?q=needle&sort=fullpath&n=2");
  EXPECT_THAT(plain_text(first), HasSubstr("Files 1 – 2 of 4, and 5 identical copies"));
  EXPECT_THAT(rows(first), ElementsAre("a.c identical in v2 v3", "b.c identical in v2 v3"));
  EXPECT_THAT(rows(tree.html(link_called(first, "Next"))), ElementsAre("c.c identical in v2", "c.c"));
  EXPECT_THAT(tree.text(link_called(first, "5 identical copies")), HasSubstr("Files 1 – 2 of 9"));
  EXPECT_THAT(rows(tree.html("/search?full=needle&path=-v1+a.c&xrd=1")), ElementsAre("a.c identical in v3"));
}

TEST(Projects, AndTheOrderAreRememberedInOpenGroksCookies) {
  const ServedTree tree(Files{{"my app/x.c", "int needle;\n"}, {"b/z.c", "char needle;\n"}}, with_projects);
  EXPECT_EQ(header_of(tree.get("/search?q=needle&project=b,unknown"), "Set-Cookie"),
            "OpenGrokProject=b; Path=/; SameSite=Lax");
  EXPECT_THAT(header_of(tree.get("/search?q=needle&sort=fullpath"), "Set-Cookie"),
              HasSubstr("OpenGrokSorting=fullpath"));

  const http::Pairs project{{"cookie", "OpenGrokProject=my+app%2Cgone"}};
  EXPECT_THAT(tree.get("/", project).body, HasSubstr(R"(<option value="my app" selected>)"));
  EXPECT_EQ(header_of(tree.get("/search?full=needle", project), "Location"),
            "/search?full=needle&project=my%20app");
  for (const std::string all : {"full=needle&nn=0", "full=needle&searchall=true", "q=needle"}) {
    const http::Response response = tree.get("/search?" + all, project);
    EXPECT_THAT(plain_text(response.body), HasSubstr("Files 1 – 2 of 2")) << all;
    EXPECT_THAT(header_of(response, "Set-Cookie"), HasSubstr("OpenGrokProject=;")) << all;
  }
  EXPECT_EQ(tree.get("/search?full=needle", {project[0], {"referer", "http://localhost/"}}).status, 200);
  EXPECT_EQ(header_of(tree.get("/search?q=needle", {{"cookie", "OpenGrokSorting=lastmodtime"}}), "Location"),
            "/search?q=needle&sort=lastmodtime");
}

TEST(Filters, SetLocalsApartFromOtherDefinitions) {
  const ServedTree tree(Files{{"a.c", "int size;\n"}, {"b.c", "void f(void) { int size = 1; }\n"}});
  EXPECT_THAT(tree.text("/search?q=defs:size"), HasSubstr("Only as a local 1"));
}

TEST(Releases, ThatDefineASymbolAreNamedOnItsPage) {
  const std::string script =
      "cd app && git init -q && git add . && git commit -qm First && git tag v1 && "
      "echo 'int added(void) { return 2; }' >> a.c && git commit -qam Second && git tag v2";
  const ServedTree tree(Files{{"app/a.c", "int first(void) { int added = 1; return added; }\n"},
                              {"fork/a.c", "int added(void) { return 3; }\n"},
                              {"older/a.c", "int first;\n"},
                              {"unrelated/b.c", "int added(void) { return 4; }\n"}},
                        std::string(with_projects) + "[[project]]\nname = 'app'\nrevisions = ['v*']\n",
                        script);
  const std::string page = tree.html("/symbol/app/a.c?at=2.5");
  EXPECT_THAT(between(page, R"(<div class="releases">)", "</div>"),
              ElementsAre("Defined in working files v2 fork", "Not in v1 older"));
  EXPECT_EQ(link_called(page, "v2"), "/symbol?name=added&project=app&r=v2");
  EXPECT_THAT(tree.html("/symbol/unrelated/b.c?at=1.5"), Not(HasSubstr("Defined in")));
  EXPECT_EQ(link_called(tree.html("/find/file?text=a"), "v1"), "/find/file?text=a&r=v1");
}

TEST(Projects, ThatAreHiddenLeaveNoTrace) {
  const std::string code = "int needle() { return needle(); }\n";
  ServedTree tree(Files{{"open/a.c", code}, {"closed/a.c", code}},
                  std::string(with_projects) + "[[access]]\nprojects = [\"open\"]\nusers = [\"*\"]\n");
  tree.identity = {.name = "reader"};
  tree.site.banners = [](std::string_view tag) {
    return std::vector<html::Banner>{{"info", "About " + std::string(tag)}};
  };
  for (const char* url : {"/", "/search?q=needle", "/xref/", "/xref/open/a.c", "/tree/", "/status",
                          "/symbol?name=needle", "/find/file?text=a.c", "/find/symbol?text=needle"}) {
    EXPECT_THAT(tree.html(url), HasSubstr("open")) << url;
    EXPECT_THAT(tree.html(url), Not(HasSubstr("closed"))) << url;
  }
  for (const std::string route : {"xref", "raw", "more", "tree", "permalink", "edit", "includers"}) {
    EXPECT_EQ(tree.get("/" + route + "/closed/a.c?q=needle").status, 404) << route;
  }
}

TEST(Revisions, KeepTheReaderInsideTheChosenOne) {
  const std::string tag_then_edit =
      "git init -q && git add . && git commit -qm First && git tag v1 && "
      "printf '\\nint changed(void) { return 2; }\\n' > a.c";
  const ServedTree tree(
      Files{{"a.c", "int changed(void) { return 1; }\n"}, {"b.c", "int same(void) { return changed(); }\n"}},
      "[index]\nrevisions = [\"v*\"]\n", tag_then_edit);
  const std::string old = tree.html(link_called(tree.html("/xref/a.c"), "v1"));
  EXPECT_THAT(plain_text(old), HasSubstr("return 1;"));
  EXPECT_THAT(tree.html(link_called(old, "Raw")), HasSubstr("return 1;"));
  EXPECT_EQ(tree.redirection("/definition/b.c?at=1.25&r=v1"), "/xref/a.c?r=v1#1");
  EXPECT_EQ(tree.redirection("/definition/b.c?at=1.25"), "/xref/a.c#2");
  EXPECT_EQ(tree.redirection("/search?defs=changed&r=v1"), "/xref/a.c?r=v1#1");
  EXPECT_THAT(tree.redirection("/permalink/a.c?r=v1"), testing::MatchesRegex("/xref/a.c\\?r=[0-9a-f]{40}"));
  EXPECT_THAT(between(tree.html("/search?q=changed+rev:*"), R"(<td class="f">)", "</td>"),
              testing::UnorderedElementsAre("a.c working files", "a.c v1", "b.c working files v1"));
}

}  // namespace
}  // namespace descry::test
