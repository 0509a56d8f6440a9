#include <gtest/gtest.h>

#include <random>

#include "marked_tree.h"

namespace descry::navigation {
namespace {

void expect_resolved(MarkedTree::Files files) { MarkedTree(files).expect_uses_resolve(); }

TEST(Resolve, LocalsShadowWhileInScope) {
  expect_resolved({{"a.c", R"(
int `g:n;
int f(int `a:n) {
  {
    int `l:n = 1;
    if (`l>n) goto `o>out;
  }
`o:out:
  return `a>n;
}
int h(void) { return `g>n; })"}});
}

TEST(Resolve, LocalsAndReceiversAcrossBlocks) {
  std::string padding;
  for (int line = 0; line < 2000; ++line) padding += "  work();\n";
  expect_resolved({{"a.c", "struct a { int x; };\nstruct b { int `x:x; };\nvoid f(struct b *`p:p) {\n" +
                               padding + "  `p>p->`x>x = 1;\n}\n"}});
}

TEST(Resolve, AnywhereInALongLine) {
  std::string line;
  for (size_t gap = 0; gap < 200; ++gap)
    line += "work(1," + std::string(gap, ' ') + R"(`p>p->`x>x, "q->x, ;"); /* , */ )";
  expect_resolved(
      {{"a.c", "struct a { int x; };\nstruct b { int `x:x; };\nvoid f(struct b *`p:p) { " + line + "}\n"}});
}

TEST(Resolve, MembersOfTheEnclosingClassAndItsBases) {
  expect_resolved({{"shape.h", R"(
struct Other { int area; int sides(); };
struct Base {
  int `s:sides() { return 0; }
};
class Shape : public Base {
  int `a:area;
  Shape(int area);
  int size();
};)"},
                   {"shape.cpp", R"(
#include "shape.h"
int area;
Shape::Shape(int `p:area)
    : `a>area(`p>area) {}
int Shape::size() { return `a>area + `s>sides(); })"}});
}

TEST(Resolve, AnIncludedTypeWhoseNamespaceAMacroOpens) {
  expect_resolved(
      {{"lib/list.h", "BEGIN_LIB\ntemplate <class T> struct list {\n  void `s:sort() {}\n};\nEND_LIB\n"},
       {"other/mock.h", "namespace lib {\ntemplate <class T> struct list {\n  void sort() {}\n};\n}\n"},
       {"main.cpp", R"(
#include "lib/list.h"
struct Cat {
  void `c:sort() {}
};
void tidy(lib::list<Cat> cats) {
  cats.`s>sort();
  cats[0].`c>sort();
})"}});
}

TEST(Resolve, APointerChoosesTheOverloadThatTakesOne) {
  expect_resolved({{"a.cpp", R"(
struct Cat {};
void feed(Cat &cat) {}
void `p:feed(Cat *cat) {}
void morning(Cat *cat) { `p>feed(cat); })"}});
}

TEST(Resolve, QualifiersAndDeclaredTypes) {
  expect_resolved({{"types.h", R"(
namespace one {
int `n:pick() { return 1; }
}
namespace two {
int pick() { return 2; }
}
struct Cat {
  int `c:name() { return 1; }
};
struct Dog {
  int `d:name() { return 2; }
  Cat *enemy();
};
using Pet = Dog;)"},
                   {"use.cpp", R"(
#include "types.h"
void f(Dog &dog, Pet *pet, std::unique_ptr<Dog> owned, std::vector<Cat> cats, void *any) {
  one::`n>pick();
  dog.`d>name();
  pet->`d>name();
  owned->enemy()->`c>name();
  auto *cast_dog = dyn_cast<Dog>(any);
  cast_dog->`d>name();
  ((Dog *)any)->`d>name();
  Dog *first = nullptr, *second;
  second->`d>name();
  for (auto &cat : cats) cat.`c>name();
  cats[0].`c>name();
  cats.front().`c>name();
})"}});
}

TEST(Resolve, CTagsTypedefsAndDesignators) {
  expect_resolved({{"a.c", R"(
struct other { int open; };
struct `t:stat { int size; };
int `f:stat(void) { return 0; }
typedef struct {
  int `o:open;
} Operations;
Operations table[] = {{.`o>open = 1}};
int use(Operations *ops) {
  struct `t>stat s;
  return `f>stat() + ops->`o>open;
})"}});
}

TEST(Resolve, ABareNameMeansTheTypedefAndNotTheTag) {
  const std::string use =
      "#include \"list.h\"\nint f(`t>list *a, struct `s>list *b) { return a->`n>size; }\n";
  expect_resolved({{"list.h", "typedef struct `s:list {\n  int `n:size;\n} `t:list;\n`t>list *make(void);\n"},
                   {"use.c", use},
                   {"use.cpp", use}});
}

TEST(Resolve, OverloadsByCountAndType) {
  expect_resolved(
      {{"draw.h",
        "struct Line {};\nstruct Ring {};\nvoid draw(Line l);\nvoid `r>draw(Ring r);\n"
        "void draw(int x, int y, int z = 0);\n"},
       {"draw.cpp",
        "void `l:draw(Line) {}\nvoid `r:draw(Ring ring) {}\nvoid `p:draw(int x, int y, int z) {}\n"},
       {"use.cpp",
        "#include \"draw.h\"\nvoid f(Line line, Ring ring) {\n`l>draw(line);\n`r>draw(ring);\n"
        "`p>draw(max(1, 2), 3);\n}\n"}});
}

TEST(Resolve, PrefersThisFileThenIncludesThenNearDirectories) {
  expect_resolved({{"a/x.h", "#define LIMIT 1\n"},
                   {"z/include/lib/inner.h", "#define `i:LIMIT 2\n"},
                   {"z/include/lib/outer.h", "#include \"inner.h\"\n"},
                   {"a/far.c", "int shared(void) { return 1; }\nint own(void) { return 1; }\n"},
                   {"m/near.c", "int `n:shared(void) { return 1; }\n"},
                   {"m/hidden.c", "static int shared(void) { return 1; }\n"},
                   {"m/use.c",
                    "#include <lib/outer.h>\nstatic int `o:own(void) { return 1; }\n"
                    "int f(void) { return `i>LIMIT + `n>shared() + `o>own(); }\n"}});
}

TEST(Resolve, Python) {
  expect_resolved(
      {{"app/other.py", "def load():\n    pass\ndef save():\n    pass\n"},
       {"lib/store.py", "def `l:load():\n    pass\nclass Store:\n    def `f:flush(self):\n        pass\n"},
       {"lib/disk.py", "def `s:save():\n    pass\n"},
       {"app/main.py", R"(from lib.store import load, Store
from lib import disk
class Log:
    def flush(self):
        pass
class Cache(Store):
    def run(self, `p:path):
        `l>load(`p>path)
        disk.`s>save()
        self.`f>flush()
def main():
    store = Store()
    store.`f>flush()
)"}});
}

TEST(Resolve, JavaGoAndTypeScript) {
  expect_resolved(
      {{"j/Cat.java", "class Cat {\n  void speak() {}\n}\n"},
       {"j/Dog.java", "class Dog {\n  void `j:speak() {}\n}\n"},
       {"j/Main.java", "class Main {\n  Dog dog;\n  void run() {\n    dog.`j>speak();\n  }\n}\n"},
       {"g/disk/a.go", "package disk\nfunc Open() {}\n"},
       {"g/net/a.go", "package net\nfunc `g:Open() {}\n"},
       {"g/main.go",
        "package main\nimport (\n\t\"example.org/g/net\"\n)\nfunc main() {\n\tnet.`g>Open()\n}\n"},
       {"t/a.ts", "export function parse() {}\n"},
       {"t/util/index.ts", "export function `t:parse() {}\n"},
       {"t/main.ts", "import { parse } from './util';\n`t>parse();\n"}});
}

TEST(Resolve, IsSureOnlyWithEvidence) {
  const MarkedTree tree({{"a.cpp", R"(
struct A { void `a:run() {} };
struct B { void run() {} };
void move() {}
void f(A a) {
  a.`a>run();
  unknown().`u>run();
  std::`m>move(a);
})"}});
  EXPECT_TRUE(resolve(tree.session(), tree.first_use('a')).is_sure);
  const Resolution unsure = resolve(tree.session(), tree.first_use('u'));
  EXPECT_FALSE(unsure.is_sure);
  EXPECT_EQ(unsure.candidates.size(), 2);
  EXPECT_TRUE(resolve(tree.session(), tree.first_use('u'), 1).has_more);
  EXPECT_TRUE(resolve(tree.session(), tree.first_use('m')).candidates.empty());
}

TEST(Resolve, PositionsWithoutAName) {
  const MarkedTree tree({{"a.c", "int a; // a\nint b;\n"}, {"empty.c", ""}});
  for (const Position& position : {Position{"a.c", "", 1, 11},
                                   {"a.c", "", 1, 17},
                                   {"a.c", "", 0, 0},
                                   {"a.c", "", 9, 1},
                                   {"a.c", "", 1, 4000000000},
                                   {"empty.c", "", 1, 1}}) {
    EXPECT_EQ(resolve(tree.session(), position).name, "") << spell(position);
  }
  EXPECT_THROW(resolve(tree.session(), {"missing.c", "", 1, 1}), Error);
}

TEST(Resolve, CyclesEnd) {
  const MarkedTree tree(
      {{"a.h",
        "#include \"a.h\"\nstruct A : B {};\nstruct B : A {};\ntypedef U T;\ntypedef T U;\n"
        "struct C { int `x:x; };\nvoid f(A a, T t) {\n auto s = s;\n a.`x>x + t.`x>x + s.`x>x; }\n"}});
  tree.expect_uses_resolve();
}

TEST(Resolve, FollowsTheLastOfManyIncludes) {
  std::string includes;
  for (int number = 0; number < 500; ++number)
    includes += "#include <absent" + std::to_string(number) + ".h>\n";
  expect_resolved({{"app/use.c", includes + "#include <lib/size.h>\nint size = `s>SIZE;\n"},
                   {"app/size.h", "#define SIZE 1\n"},
                   {"app/mylib/size.h", "#define SIZE 2\n"},
                   {"far/lib/size.h", "#define `s:SIZE 3\n"}});
}

TEST(Resolve, StaysInItsRevision) {
  test::IndexedTree tree;
  tree.write("use.c", "int f(void) { return g(); }\n");
  tree.write("old.c", "int g(void) { return 1; }\n");
  tree.shell(
      "git init -q && git add . && git -c user.name=a -c user.email=a@example.org commit -qm one && "
      "git tag v1 && mv old.c new.c");
  tree.config().indexing.revisions = {{"v1"}};
  tree.update();
  for (const auto& [revision, path] : {std::pair{"", "new.c"}, {"v1", "old.c"}}) {
    const service::Session session = tree.session();
    const Resolution found = resolve(session, {"use.c", revision, 1, 22});
    ASSERT_EQ(found.candidates.size(), 1) << revision;
    EXPECT_EQ(found.candidates[0].position, (Position{path, revision, 1, 5}));
    EXPECT_EQ(find_references(session, found.candidates[0]).definitions.count, 1);
  }
}

TEST(Resolve, AnyTextGivesSymbolsThatStandWhereTheySay) {
  const std::vector<std::string_view> pieces = split(
      "(|)|{|}|[|]|<|>|;|;|,|:|::|=|*|->|.|\n|a|b|A|B|a|b|A|B|auto|struct|class|typedef|using|this|def|"
      "import|goto",
      '|');
  for (unsigned seed = 0; seed < 12; ++seed) {
    std::mt19937 random(seed);
    std::string text;
    for (int count = 0; count < 600; ++count)
      text.append(pieces[random() % pieces.size()]).append(count % 3 == 0 ? "" : " ");
    const std::string path = std::array{"a.cpp", "a.c", "a.py"}[seed % 3];
    const MarkedTree tree({{path, text}});
    const std::vector<std::string_view> lines = split_lines(text);
    for (uint32_t line = 1; line <= lines.size(); ++line) {
      for (uint32_t column = 1; column <= lines[line - 1].size(); ++column) {
        for (const Symbol& symbol : resolve(tree.session(), {path, "", line, column}).candidates) {
          ASSERT_TRUE(
              lines.at(symbol.position.line - 1).substr(symbol.position.column - 1).starts_with(symbol.name))
              << "seed " << seed << " at " << line << ":" << column;
        }
      }
    }
  }
}

TEST(Resolve, StaysInItsProjectAndHidesOthers) {
  config::Config config;
  config.indexing.directories_are_projects = true;
  config.access.rules.push_back({.projects = {"open", "other"}, .users = {"*"}});
  const std::string definition = "int secret(void) { return secret(); }\n";
  const MarkedTree tree({{"open/a.c", "int f(void) { return `s>secret(); }\n"},
                         {"other/a.c", definition},
                         {"closed/a.c", definition}},
                        config, {.name = "reader"});
  EXPECT_TRUE(resolve(tree.session(), tree.first_use('s')).candidates.empty());
  const Resolution named = find_symbols(tree.session(), "secret");
  ASSERT_EQ(named.candidates.size(), 1);
  EXPECT_EQ(named.candidates[0].position.path, "other/a.c");
  EXPECT_EQ(find_references(tree.session(), "secret").calls.count, 2);
  EXPECT_THROW(outline(tree.session(), "closed/a.c"), Error);
  EXPECT_TRUE(resolve_include(tree.session(), "open/a.c", "", "../closed/a.c").empty());
}

TEST(Resolve, FollowsAnIncludeThatChangedSinceTheLastQuestion) {
  const test::IndexedTree tree;
  tree.write("one.h", "struct Thing {};\n");
  tree.write("two.h", "struct Thing {};\n");
  tree.write("main.cpp", "#include \"middle.h\"\nThing thing;\n");
  for (const std::string header : {"one.h", "two.h", "one.h"}) {
    tree.write("middle.h", "#include \"" + header + "\"\n");
    tree.update();
    EXPECT_EQ(resolve(tree.session(), {"main.cpp", "", 2, 1}).candidates.at(0).position.path, header);
  }
}

}  // namespace
}  // namespace descry::navigation
