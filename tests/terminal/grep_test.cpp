// `descry grep` beside the real ripgrep, flag by flag.
#include <boost/json.hpp>

#include "base/text.h"
#include "source_tree.h"

namespace descry::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class Grep : public testing::Test {
 protected:
  Grep() { tree_.index(); }

  // With its input closed, ripgrep searches the current directory, as it does at a terminal.
  CommandResult ripgrep(const Arguments& arguments, const fs::path& directory = ".") const {
    return tree_.run(Arguments{"sh", "-c", "exec rg -uu --sort path \"$@\" </dev/null", "rg"} + arguments,
                     directory);
  }

  void expect_as_ripgrep(std::initializer_list<std::string_view> commands,
                         const fs::path& directory = ".") const {
    for (const std::string_view command : commands) {
      const std::vector<std::string_view> words = split(command, ' ');
      const Arguments arguments(words.begin(), words.end());
      const CommandResult ours = tree_.descry(Arguments{"grep", "--stale"} + arguments, directory);
      const CommandResult theirs = ripgrep(arguments, directory);
      EXPECT_EQ(ours.output, theirs.output) << command;
      EXPECT_EQ(ours.status, theirs.status) << command << ": " << ours.errors;
    }
  }

  SourceTree tree_{{".hidden", "foo hidden\n"},
                   {"[id]/page.js", "let foo = 1;\n"},
                   {"a.txt", "foo a foo\nbar\n\nx\nFoo.y\nz -v\nfoobar\nfoo end"},
                   {"lib/deep/m.py", "foo = 'Grüße'\n"},
                   {"lib/mixed.txt", "foo\r\nfoo\nfoo\r\n"},
                   {"lib/w.c", "int foo;\r\n\r\nint b = foo;\r\n"},
                   {"none.txt", "nothing\n"}};
};

TEST_F(Grep, Matching) {
  expect_as_ripgrep({"foo",           "absent",    "-i foo",     "-S foo",          "-S Foo",
                     "-S \\Woo",      "-i -s foo", "-w foo",     "-F o.y",          "-F -w -e foo -e x",
                     "-e bar -e end", "-e -v",     "-- -v",      "[x-z]",           "^$ a.txt",
                     "-i GRÜßE",      "-wi fo+",   "-c ^ a.txt", "-U -n foo\\nbar", "-q foo",
                     "-q absent"});
}

TEST_F(Grep, Output) {
  expect_as_ripgrep({"-n foo", "-l foo", "-c foo", "-c -o foo", "-o foo", "-on fo+b?", "--column foo",
                     "--vimgrep foo", "--vimgrep -o foo", "-I foo", "-H foo a.txt", "-c foo a.txt",
                     "--heading -n foo", "-N --column foo", "--color always -c foo",
                     "--color=always -n --column -A1 foo a.txt", "--color always -l foo",
                     "--color never foo"});
}

TEST_F(Grep, ContextAndLimits) {
  expect_as_ripgrep({"-A1 foo", "-n -B2 foo", "-n -C1 x", "--heading -nC1 bar", "--vimgrep -A1 foo",
                     "-m1 foo", "-m0 foo", "-m2 -c foo", "-n -m1 -A6 foo", "-n -m2 -B1 foo",
                     "-o -A1 -n bar"});
}

TEST_F(Grep, PathsGlobsAndTypes) {
  expect_as_ripgrep({"foo .",
                     "foo lib",
                     "foo lib/",
                     "foo ./lib/deep",
                     "foo a.txt lib/w.c",
                     "foo [id]",
                     "foo a.txt missing",
                     "-g *.txt foo",
                     "-g !*.txt foo",
                     "-g !lib foo",
                     "-g !deep/ foo",
                     "-g lib/*.c foo",
                     "-g lib/** foo",
                     "-g **/deep/* foo",
                     "-g *.{c,py} foo",
                     "-g *.txt -g !m* foo",
                     "-g *.[ch] foo .",
                     "-g *.c foo a.txt",
                     "-t c foo",
                     "-t py -t js foo",
                     "-T c foo",
                     "-t c -g *.py foo"});
  expect_as_ripgrep({"foo", "foo ..", "foo ../a.txt", "-g deep/*.py foo"}, "lib");
}

TEST_F(Grep, Json) {
  const auto without_times = [](const std::string& output) {
    std::vector<std::string> messages;
    for (const std::string& line : lines_of(output)) {
      boost::json::object message = boost::json::parse(line).as_object();
      boost::json::object& data = message["data"].as_object();
      data.erase("elapsed_total");
      if (data.contains("stats")) {
        const boost::json::object statistics = data["stats"].as_object();
        data["stats"] = {statistics.at("matches"), statistics.at("matched_lines"),
                         statistics.at("bytes_printed")};
      }
      messages.push_back(boost::json::serialize(message));
    }
    return messages;
  };
  for (const std::string pattern : {"foo", "absent"}) {
    EXPECT_EQ(without_times(tree_.descry({"grep", "--json", "-A1", pattern}).output),
              without_times(ripgrep({"--json", "-A1", pattern}).output));
  }
}

TEST_F(Grep, OnATerminal) {
  EXPECT_EQ(tree_.on_terminal("$DESCRY grep foo -g '*.txt'"),
            tree_.on_terminal("rg --sort path foo -g '*.txt'"));
}

TEST_F(Grep, ControlCharactersDoNotReachATerminal) {
  tree_.write("e\x1b]0;title\a.txt",
              "evil \x1b[2J \xc2\x9b"
              "31m " +
                  std::string(200, 'a') + "\n");
  for (const std::string command :
       {"grep --color never", "search --color never", "grep --json", "search --json"}) {
    const std::string shown = tree_.on_terminal("$DESCRY " + command + " evil");
    EXPECT_THAT(shown, HasSubstr("\\u001b[2J \\u009b31m")) << command;
    EXPECT_EQ(shown.find_first_of("\x1b\a\x9b"), std::string::npos) << command;
  }
}

TEST_F(Grep, EndsQuietlyOnAClosedPipe) {
  std::string text;
  for (int line = 0; line < 100'000; ++line) text += "many lines\n";
  tree_.write("many.txt", text);
  const CommandResult result = tree_.run({"bash", "-o", "pipefail", "-c", "$DESCRY grep many | head -1"});
  EXPECT_EQ(result.output, "many.txt:many lines\n");
  EXPECT_EQ(result.errors, "");
  EXPECT_EQ(result.status, 0);
}

TEST_F(Grep, AFullDiskIsAnError) {
  expect_refusal(tree_.run({"sh", "-c", "$DESCRY grep foo >/dev/full"}), {"standard output"});
}

TEST_F(Grep, LeavesOutTheInsidesOfArchives) {
  tree_.run({"sh", "-c", "echo packed | gzip >notes.txt.gz"});
  EXPECT_EQ(tree_.descry({"grep", "packed"}).status, 1);
  EXPECT_THAT(tree_.descry({"search", "packed"}).output, HasSubstr("notes.txt.gz"));
}

TEST_F(Grep, SaysWhatItCouldNotSearch) {
  tree_.write("lib/huge.log", "");
  fs::resize_file(tree_.root() / "lib/huge.log", uint64_t{8} << 30);
  EXPECT_THAT(tree_.descry({"grep", "foo"}).errors, HasSubstr("not searched: lib/huge.log"));
  EXPECT_THAT(tree_.descry({"grep", "foo", "lib/deep"}).errors, Not(HasSubstr("not searched")));
  EXPECT_THAT(tree_.descry({"status"}).output, HasSubstr("lib/huge.log"));
}

TEST_F(Grep, RefusesBadInput) {
  expect_refusal(tree_.descry({"grep", "a("}), {"missing )", "-F"});
  expect_refusal(tree_.descry({"grep"}), {"pattern", "--help"});
  expect_refusal(tree_.descry({"grep", "--frobnicate", "a"}), {"--frobnicate"});
  expect_refusal(tree_.descry({"grep", "-A", "x", "a"}), {"--after-context", "number"});
  expect_refusal(tree_.descry({"grep", "-t", "klingon", "a"}), {"klingon", "--type-list"});
  expect_refusal(tree_.descry({"grep", "-g", "{a", "a"}), {"glob"});
  expect_refusal(tree_.descry({"grep", "foo", "missing"}), {"missing does not exist"});
}

}  // namespace
}  // namespace descry::test
