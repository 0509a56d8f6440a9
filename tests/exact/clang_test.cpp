#include <fmt/core.h>

#include "compiled_tree.h"
#include "scip/reader.h"

namespace descry::test {
namespace {

using navigation::Relation;

class Clang : public testing::Test {
 protected:
  Clang() {
    tree.write("include/show.h", R"(#include <stddef.h>
void show(int number);
void show(double number);
template <class T> struct Box {
  explicit Box(T value) : item(value) {}
  T get() const { return item; }
  T item;
};
#define COLOUR(name) name,
enum Colour { COLOUR(red) };
#define TWICE(x) ((x) * 2)
)");
    tree.write("show.cpp", "#include <show.h>\nvoid show(int) {}\nvoid show(double) {}\n");
    tree.write("main.cpp", R"(#include <show.h>
void whole() { show(TWICE(red)); }
void part() { /* é */ show(Box<double>(0.5).get()); }
#if 0
void never() { whole(); }
#endif
)");
  }

  // Each file is compiled from a directory beside it.
  fs::path write_database(const Words& files, std::string_view options = "") const {
    fs::create_directories(tree.root() / "out");
    std::string json;
    for (const std::string& file : files) {
      json += fmt::format(
          R"({}{{"directory": "{}/out", "file": "../{}", "command": "{} -I../include {} -c ../{} -o x.o"}})",
          json.empty() ? "[" : ",", tree.root().native(), file, file.ends_with(".c") ? "cc" : "c++", options,
          file);
    }
    write_file_atomically(tree.scratch() / "commands.json", json + "]");
    return tree.scratch() / "commands.json";
  }

  CompiledTree tree;
};

TEST_F(Clang, TellsOverloadsTemplatesAndMacrosApart) {
  const CommandResult result = tree.index({"--compile-commands", write_database({"main.cpp", "show.cpp"})});
  EXPECT_EQ(result.errors, "");
  EXPECT_THAT(result.output, testing::EndsWith(" in 3 files.\n"));
  EXPECT_EQ(tree.meaning("main.cpp", "show(TWICE"), "show.cpp:2 exact");
  EXPECT_EQ(tree.meaning("main.cpp", "show(Box"), "show.cpp:3 exact");
  EXPECT_EQ(tree.meaning("include/show.h", "show(double"), "show.cpp:3 exact");
  EXPECT_EQ(tree.meaning("main.cpp", "get()"), "include/show.h:6 exact");
  EXPECT_EQ(tree.meaning("main.cpp", "red"), "include/show.h:10 exact");
  EXPECT_EQ(tree.meaning("main.cpp", "TWICE"), "include/show.h:11 exact");
  EXPECT_EQ(tree.meaning("include/show.h", "value) {}"), "include/show.h:5 exact");
  EXPECT_EQ(tree.uses("include/show.h", "item;"), "include/show.h:5! include/show.h:6!");
  EXPECT_EQ(tree.related("show.cpp", "show(int", Relation::callers), "whole!");
  EXPECT_EQ(tree.related("include/show.h", "Box(T", Relation::callers), "part!");
  EXPECT_EQ(tree.related("main.cpp", "whole", Relation::callers), "never");
}

TEST_F(Clang, TakesADefaultedConstructorAsDefined) {
  tree.write("unit.cpp", "struct Unit {\n  Unit() = default;\n};\nUnit make() { return Unit(); }\n");
  tree.write("stranger.cpp", "struct Unit {\n  Unit() {}\n};\n");
  tree.index({"--compile-commands", write_database({"unit.cpp"})});
  EXPECT_EQ(tree.meaning("unit.cpp", "Unit(); }"), "unit.cpp:2 exact");
}

TEST_F(Clang, KeepsStaticFunctionsOfLikeNamedFilesApart) {
  for (const char* path : {"a/util.c", "b/util.c"})
    tree.write(path, fmt::format("static void step(void) {{}}\nvoid {}(void) {{ step(); }}\n", path[0]));
  tree.index({"--compile-commands", write_database({"a/util.c", "b/util.c"})});
  EXPECT_EQ(tree.uses("b/util.c", "step"), "b/util.c:2!");
}

TEST_F(Clang, CarriesOnPastFilesThatDoNotCompile) {
  tree.write("broken.cpp", "#include <show.h>\n#include \"absent.h\"\nvoid f() { show(1); }\n");
  const CommandResult result = tree.index(
      {"-T1", "--compile-commands", write_database({"broken.cpp", "gone.cpp", "main.cpp", "show.cpp"})});
  EXPECT_EQ(result.status, 0);
  EXPECT_EQ(result.errors,
            "descry: broken.cpp does not compile: broken.cpp:2: 'absent.h' file not found\n"
            "descry: gone.cpp does not compile: there is no such file\n");
  EXPECT_EQ(tree.meaning("main.cpp", "get()"), "include/show.h:6 exact");
  EXPECT_THAT(tree.meaning("broken.cpp", "show(1"), Not(HasSubstr("exact")));
}

TEST_F(Clang, DescribesEachFileOnceAndWritesNothingElse) {
  const fs::path database = write_database({"main.cpp", "show.cpp", "main.cpp"},
                                           "-MD -MF x.d -Wp,-MD,y.d -save-temps -Werror -fconserve-stack");
  const fs::path output = tree.scratch() / "out.scip";
  const CommandResult result =
      run_command({{descry_program().replace_filename("descry-clang"), database, tree.root(), output, "2"},
                   tree.root() / "out"});
  ASSERT_EQ(result.output + result.errors, "");
  const std::string bytes = read_file(output);
  Words paths;
  scip::Reader(bytes, output).for_each_path([&](std::string_view path) { paths.emplace_back(path); });
  EXPECT_THAT(paths, testing::UnorderedElementsAre("include/show.h", "main.cpp", "show.cpp"));
  EXPECT_TRUE(fs::is_empty(tree.root() / "out"));
}

TEST_F(Clang, RefusesWhatIsNoDatabase) {
  const CommandResult result = tree.index({"--compile-commands", tree.root() / "main.cpp"});
  EXPECT_EQ(result.status, 2);
  EXPECT_EQ(result.errors,
            "descry: " + (tree.root() / "main.cpp").native() +
                " lists no compile commands; name the compile_commands.json that the build writes\n");
}

TEST_F(Clang, SaysWhenTheHelperIsAbsent) {
  const fs::path alone = tree.scratch() / "descry-full";
  fs::copy_file(descry_program().replace_filename("descry-full"), alone);
  const CommandResult result = run_command({{alone, "index", tree.root(), "--data", tree.data().path(),
                                             "--compile-commands", write_database({"main.cpp"})}});
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.errors, HasSubstr("descry-clang; install libclang-dev"));
}

}  // namespace
}  // namespace descry::test
