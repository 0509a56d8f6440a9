#include <fmt/core.h>
#include <gtest/gtest.h>

#include "marked_tree.h"

namespace descry::navigation {
namespace {

// "a.c f:3,4 g:9"
std::string spell(const UseList& list) {
  std::string text;
  for (const FileUses& file : list.files) {
    text += (text.empty() ? "" : " ") + file.path;
    for (const FunctionUses& function : file.functions) {
      text += " " + function.function + ":";
      for (const Use& use : function.uses)
        text += (text.ends_with(':') ? "" : ",") + std::to_string(use.line);
    }
  }
  return text;
}

// "root(child(grandchild) child)", with "+" where a limit cut it.
std::string spell(const TreeNode& node) {
  std::string children;
  for (const TreeNode& child : node.children) children += (children.empty() ? "" : " ") + spell(child);
  return qualified_name(node.symbol) + (children.empty() ? "" : "(" + children + ")") +
         (node.has_more ? "+" : "");
}

MarkedTree animals() {
  return MarkedTree({{"pets.h", R"(struct `p:Pet {};
struct Cat : Pet {
  void feed();
};
struct Dog : public Pet {
  void feed() {}
};
struct `u:Puppy : Dog {};)"},
                     {"pets.cpp", R"(#include "pets.h"
void Cat::`f:feed() {}
void morning(Cat& cat, Dog& dog) {
  cat.feed();  // feed
  dog.feed();
  cat.feed();
}
void `d:day(Cat& `c:cat, Dog& dog) {
  auto method = &Cat::feed;
  morning(cat, dog);
  day(cat, dog);
})"}});
}

TEST(References, OfAMemberComeThroughBasesAliasesAndDefaultArguments) {
  const MarkedTree tree({{"a.h", R"(struct Base { static void run(int a, int b = 0); };
struct Other { static void run(int a); };
struct Middle : Base {};
using Alias = Middle;)"},
                         {"a.cpp", "#include \"a.h\"\nvoid Base::`r:run(int a, int b) {}\n"},
                         {"notes.md", "Call run(1) first.\n"},
                         {"use.cpp", R"(#include "a.h"
struct Leaf : Alias {
  struct Inner { void inner() { Leaf::run(1); } };
  void leaf() { run(1); }
};
struct Stranger : Other { void stranger() { run(1); } };
void free(Middle middle) {
  Alias::run(1, 2);
  Other::run(1);
  middle.run(1);
  middle.run(1, 2, 3);
})"}});
  EXPECT_EQ(spell(find_references(tree.session(), tree.symbol('r')).calls),
            "use.cpp Inner::inner:3 Leaf::leaf:4 free:8,10");
}

TEST(References, OfAStaticFunctionReachTheFilesThatIncludeIt) {
  const MarkedTree tree({{"part.c", "static void `s:step(void) {}\n"},
                         {"whole.c", "#include \"part.c\"\nvoid whole(void) { step(); }\n"},
                         {"other.c", "void other(void) { step(); }\n"}});
  EXPECT_EQ(spell(find_references(tree.session(), tree.symbol('s')).calls), "whole.c whole:2");
}

TEST(References, OfASymbolLeaveOutItsNamesakes) {
  const MarkedTree tree = animals();
  for (const References& found :
       {find_references(tree.session(), tree.symbol('f')), find_references(tree.session(), "Cat::feed")}) {
    EXPECT_EQ(spell(found.definitions), "pets.cpp Cat::feed:2");
    EXPECT_EQ(spell(found.declarations), "pets.h :3");
    EXPECT_EQ(spell(found.calls), "pets.cpp morning:4,6");
    EXPECT_EQ(spell(found.others), "pets.cpp day:9");
    const Use& use = found.calls.files[0].functions[0].uses[0];
    EXPECT_EQ(use.match.of(use.text), "feed");
    EXPECT_EQ(use.column, 7);
  }
  EXPECT_EQ(spell(find_references(tree.session(), "feed").calls), "pets.cpp morning:4,5,6");
}

TEST(References, OfALocalStayInItsFunction) {
  const MarkedTree tree = animals();
  EXPECT_EQ(spell(find_references(tree.session(), tree.symbol('c')).others), "pets.cpp day:10,11");
}

TEST(References, ReportTheirLimits) {
  const MarkedTree tree({{"a.c", "int x = n + n + n;\n"}, {"b.c", "int y = n;\n"}, {"c.c", "int z = n;\n"}});
  EXPECT_EQ(find_references(tree.session(), "n").files_left_out, 0);
  EXPECT_EQ(find_references(tree.session(), "n", {}, {.files = 1}).files_left_out, 2);
  const References cut = find_references(tree.session(), "n", {}, {.uses = 2});
  EXPECT_EQ(cut.others.count, 2);
  EXPECT_EQ(cut.files_left_out, 3);
}

TEST(References, CutLongLines) {
  const MarkedTree tree(
      {{"a.c", "int x = /*" + std::string(9000, 'a') + "*/ needle /*" + std::string(9000, 'b') + "*/;"}});
  const Use use = find_references(tree.session(), "needle").others.files.at(0).functions.at(0).uses.at(0);
  EXPECT_EQ(use.column, 9014);
  EXPECT_LT(use.text.size(), 400);
  EXPECT_EQ(use.match.of(use.text), "needle");
}

TEST(Relations, CallersAndCallees) {
  const MarkedTree tree = animals();
  const auto related = [&](char mark, Relation relation, TreeLimits limits) {
    return spell(find_related(tree.session(), tree.symbol(mark), relation, limits));
  };
  EXPECT_EQ(related('f', Relation::callers, {}), "Cat::feed(morning)");
  EXPECT_EQ(related('f', Relation::callers, {.depth = 9}), "Cat::feed(morning(day(day)))");
  EXPECT_EQ(related('f', Relation::callers, {.depth = 9, .nodes = 1}), "Cat::feed(morning+)");
  EXPECT_EQ(related('d', Relation::callees, {.depth = 2}), "day(morning(Cat::feed Dog::feed) day)");
  EXPECT_EQ(related('d', Relation::callees, {.children = 1}), "day(morning)+");
  EXPECT_EQ(related('p', Relation::derived, {.depth = 2}), "Pet(Cat Dog(Puppy))");
  EXPECT_EQ(related('u', Relation::bases, {.depth = 2}), "Puppy(Dog(Pet))");
}

TEST(Relations, NamesakesShareOutTheirCallersInManyFiles) {
  std::vector<MarkedTree::File> files{
      {"pets.h", "struct Cat {\n  void `c:feed() {}\n};\nstruct Dog {\n  void `d:feed() {}\n};\n"}};
  std::array<std::string, 2> expected;
  for (size_t number = 100; number < 250; ++number) {
    const std::string name = "f" + std::to_string(number);
    const bool is_dog = number % 3 == 0;
    // The comment puts the call's tokens at every distance from each other.
    files.emplace_back(name + ".cpp", "#include \"pets.h\"\nvoid " + name + (is_dog ? "(Dog" : "(Cat") +
                                          "& pet) { pet /*" + std::string(number % 11, '\n') +
                                          " pet.feed(); */ .feed\n(); }\n");
    expected.at(is_dog ? 1 : 0) += " " + name;
  }
  const MarkedTree tree(files.data(), files.data() + files.size());
  const std::vector<TreeNode> roots = find_related(tree.session(), "feed", {}, Relation::callers).trees;
  EXPECT_EQ(spell(roots.at(0)), "Cat::feed(" + expected[0].substr(1) + ")");
  EXPECT_EQ(spell(roots.at(1)), "Dog::feed(" + expected[1].substr(1) + ")");
  EXPECT_EQ(find_references(tree.session(), tree.symbol('d')).calls.count, 50);
  EXPECT_EQ(find_references(tree.session(), "feed").calls.count, 150);
}

TEST(Relations, ACallIsFoundWhateverStandsBeforeItsBracket) {
  std::vector<MarkedTree::File> files{{"a.h", "template <class T> void `g:go() {}\n"}};
  std::string callers;
  const std::string wide(120, 'T');
  for (const std::string& gap :
       std::vector<std::string>{"", " ", "\n\t", " /* ; */ ", "// x\n", "\\\n", "<int>", " <List<int>>\n",
                                "<auto() -> int>", "<'x'>", "<" + wide + ">"}) {
    const std::string name = fmt::format("f{:02}", files.size());
    files.emplace_back(name + ".cpp", fmt::format("#include \"a.h\"\nvoid {}() {{ go{}(); }}\n", name, gap));
    callers += " " + name;
  }
  files.emplace_back("no.cpp", "#include \"a.h\"\nvoid no() { take(go); return go < 1; }\n");
  files.emplace_back("x.lua", "function `l:leap() end\nfunction g()\n  leap -- why\n  (1)\nend\n");
  const MarkedTree tree(files.data(), files.data() + files.size());
  EXPECT_EQ(spell(find_related(tree.session(), tree.symbol('g'), Relation::callers, {})),
            "go(" + callers.substr(1) + ")");
  EXPECT_EQ(spell(find_related(tree.session(), tree.symbol('l'), Relation::callers, {})), "leap(g)");
}

TEST(Relations, ANameHasTheCallersOfItsPureVirtualFunction) {
  const MarkedTree tree{
      {"pet.h",
       "struct Pet {\n  virtual void feed() = 0;\n};\nstruct Cat : Pet {\n  void feed() override;\n};\n"},
      {"cat.cpp", "#include \"pet.h\"\nvoid Cat::feed() {}\nvoid spoil(Cat& cat) { cat.feed(); }\n"},
      {"day.cpp", "#include \"pet.h\"\nvoid morning(Pet* pet) { pet->feed(); }\n"}};
  const std::vector<TreeNode> roots = find_related(tree.session(), "feed", {}, Relation::callers).trees;
  ASSERT_EQ(roots.size(), 2);
  EXPECT_EQ(spell(roots[0]), "Cat::feed(spoil)");
  EXPECT_EQ(spell(roots[1]), "Pet::feed(morning)");
}

TEST(Relations, NoCallIsLeftOutOfANameWithManySymbols) {
  // Definitions in a file each are counted; those in one file must be read.
  for (const bool is_one_file : {false, true}) {
    std::vector<MarkedTree::File> files{{"main.cpp", "int main() { return use0(); }\n"}};
    std::string callers;
    for (size_t number = 0; number <= max_trees; ++number) {
      const std::string code = fmt::format(
          "struct T{0} {{ int run() {{ return 0; }} }};\nint use{0}() {{\n  return T{0}().run();\n}}\n",
          number);
      if (!is_one_file || number == 0) files.emplace_back(fmt::format("t{:02}.cpp", number), "");
      files.back().second += code;
      callers += number == 0 ? "use0(main)" : fmt::format(" use{}", number);
    }
    const MarkedTree tree(files.data(), files.data() + files.size());
    const Forest all = find_related(tree.session(), "run", {}, Relation::callers, {.depth = 2});
    EXPECT_TRUE(all.is_by_name);
    EXPECT_FALSE(all.has_more);
    EXPECT_EQ(spell(all.trees.at(0)), "run(" + callers + ")");
    EXPECT_TRUE(
        find_related(tree.session(), "run", {}, Relation::callers, {.children = 3}).trees.at(0).has_more);
    EXPECT_EQ(spell(find_related(tree.session(), "T7::run", {}, Relation::callers).trees.at(0)),
              "T7::run(use7)");
    EXPECT_TRUE(find_related(tree.session(), "run", {}, Relation::callees).has_more);
  }
}

TEST(Symbols, ByName) {
  const MarkedTree tree = animals();
  EXPECT_EQ(find_symbols(tree.session(), "feed").candidates.size(), 2);
  EXPECT_TRUE(find_symbols(tree.session(), "feed", {}, 1).has_more);
  EXPECT_EQ(find_symbols(tree.session(), "Cat::feed").candidates, std::vector{tree.symbol('f')});
  for (const char* absent : {"cat", "", "::", "Cat::", "Pet::feed"}) {
    EXPECT_TRUE(find_symbols(tree.session(), absent).candidates.empty()) << absent;
  }
}

TEST(Files, IncludesInBothDirections) {
  const MarkedTree tree({{"one/include/util.h", "int a;\n"},
                         {"two/include/util.h", "int b;\n"},
                         {"one/src/main.c", "// util.h\n#include <util.h>\n"},
                         {"two/src/main.c", "#include \"../include/util.h\"\n"},
                         {"pkg/__init__.py", "x = 1\n"},
                         {"pkg/sub/a.py", "import os, pkg\nfrom . import b\n"},
                         {"pkg/sub/b.py", "y = 1\n"}});
  using Paths = std::vector<std::string>;
  EXPECT_EQ(resolve_include(tree.session(), "two/src/main.c", "", "<util.h>"),
            (Paths{"two/include/util.h", "one/include/util.h"}));
  EXPECT_EQ(resolve_include(tree.session(), "two/src/main.c", "", "til.h"), Paths());
  EXPECT_EQ(resolve_include(tree.session(), "pkg/sub/a.py", "", "pkg.sub.b"), Paths{"pkg/sub/b.py"});
  EXPECT_EQ(spell(find_includers(tree.session(), "one/include/util.h").others), "one/src/main.c :2");
  EXPECT_EQ(spell(find_includers(tree.session(), "pkg/__init__.py").others), "pkg/sub/a.py :1");
  EXPECT_EQ(spell(find_includers(tree.session(), "pkg/sub/b.py").others), "pkg/sub/a.py :2");
}

TEST(Files, OutlineNests) {
  const MarkedTree tree(
      {{"a.cpp", "namespace n {\nstruct A { int x, y; };\nint f(int a) {\n}\n}\nint z;\n"}});
  const auto spelled = [&](bool with_locals) {
    std::string text;
    for (const OutlineEntry& entry : outline(tree.session(), "a.cpp", "", with_locals)) {
      text += std::string(entry.depth, '.') + entry.symbol.name + " ";
    }
    return text;
  };
  EXPECT_EQ(spelled(false), "n .A ..x ..y .f z ");
  EXPECT_EQ(spelled(true), "n .A ..x ..y .f ..a z ");
}

}  // namespace
}  // namespace descry::navigation
