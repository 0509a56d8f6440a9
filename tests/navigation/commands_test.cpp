#include <gmock/gmock.h>

#include <cstdlib>

#include "base/subprocess.h"
#include "marked_tree.h"

namespace descry::navigation {
namespace {

using testing::HasSubstr;

std::string many_namesakes() {
  std::string code = "void drive(Unknown thing) { thing.go(); }\n";
  for (size_t number = 0; number <= max_trees; ++number)
    code += "struct T" + std::to_string(number) + " { void go() {} };\n";
  return code;
}

class Commands : public testing::Test {
 protected:
  CommandResult descry(std::vector<std::string> words) const {
    const char* program = std::getenv("DESCRY");
    words.insert(words.begin(), program != nullptr ? program : "descry");
    words.insert(words.end(), {"--data", tree_.data()});
    return run_command({words});
  }

 private:
  MarkedTree tree_ = MarkedTree(
      {{"a.c", "int leaf(int n);\nint leaf(int n) { return n; }\nint middle(void) {\n  return leaf(1);\n}\n"},
       {"b.c", "int top(void) { return middle(); } /* \x1b[2J */\n"},
       {"many.cpp", many_namesakes()}});
};

TEST_F(Commands, Symbol) {
  EXPECT_EQ(descry({"symbol", "leaf", "--vimgrep"}).output,
            "a.c:2:5:int leaf(int n) { return n; }\na.c:1:5:int leaf(int n);\na.c:4:10:return leaf(1);\n");
  EXPECT_EQ(
      descry({"symbol", "a.c:4:10", "--no-uses", "--json"}).output,
      R"json({"path":"a.c","line":2,"column":5,"role":"definition","name":"leaf","kind":"function",)json"
      R"json("signature":"(int n)","end_line":2,"text":"int leaf(int n) { return n; }"})json"
      "\n");
  EXPECT_THAT(descry({"symbol", "leaf"}).output, HasSubstr("1 call\n  a.c:4 middle: return leaf(1);\n"));
  EXPECT_THAT(descry({"symbol", "leaf", "--limit", "1"}).errors, HasSubstr("--limit left out"));
}

TEST_F(Commands, Callers) {
  EXPECT_EQ(descry({"callers", "leaf", "--vimgrep"}).output, "a.c:4:10:return leaf(1);\n");
  EXPECT_THAT(descry({"callers", "leaf", "--depth", "2"}).output, HasSubstr("\n    b.c:1 top: int top"));
  EXPECT_THAT(descry({"callers", "top", "--callees", "--json"}).output,
              HasSubstr(R"({"path":"b.c","line":1,"column":24,"role":"call","scope":"middle",)"));
}

TEST_F(Commands, CallersOfANameWithManySymbols) {
  const CommandResult result = descry({"callers", "go"});
  EXPECT_EQ(result.output,
            "anything named go\n  many.cpp:1 drive: void drive(Unknown thing) { thing.go(); }\n");
  EXPECT_THAT(result.errors, HasSubstr("these calls may mean any of them"));
}

TEST_F(Commands, Outline) {
  EXPECT_EQ(descry({"outline", "a.c"}).output,
            "1 declaration leaf(int n)\n2 function leaf(int n)\n3 function middle(void)\n");
}

TEST_F(Commands, ExitStatuses) {
  EXPECT_EQ(descry({"symbol", "absent"}).status, 1);
  EXPECT_EQ(descry({"callers", "top"}).status, 1);
  EXPECT_EQ(descry({"outline", "absent.c"}).status, 2);
  EXPECT_EQ(descry({"symbol", "a.c:4"}).status, 2);
  EXPECT_EQ(descry({"callers", "leaf", "--depth", "0"}).status, 2);
}

}  // namespace
}  // namespace descry::navigation
