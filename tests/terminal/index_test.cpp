// `descry index`, `check` and `status`, and how searches find their index and keep it fresh.
#include <unistd.h>

#include "source_tree.h"

namespace descry::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

class Index : public testing::Test {
 protected:
  CommandResult with_data(const Arguments& arguments) const {
    return tree_.descry(arguments + Arguments{"--data", data_}, "..");
  }
  std::string files_with_needle(const Arguments& options = {}) const {
    return tree_.descry(Arguments{"grep", "-l", "needle"} + options).output;
  }
  fs::path write_config(std::string_view text) const {
    write_file_atomically(tree_.outside("descry.toml"), text);
    return tree_.outside("descry.toml");
  }

  SourceTree tree_{{"one/a.c", "int needle;\n"}, {"two/b.py", "needle = 1\n"}};
  fs::path data_ = tree_.outside("data");
};

TEST_F(Index, ReportsWhatItDid) {
  EXPECT_THAT(tree_.descry({"index", "."}).output, HasSubstr("Indexed 2 files"));
  EXPECT_THAT(tree_.descry({"index"}, "one").output, HasSubstr("0 new or changed"));
  EXPECT_THAT(tree_.descry({"status"}).output, HasSubstr("source: 2 files"));
  EXPECT_EQ(tree_.descry({"check"}).status, 0);
  EXPECT_EQ(std::distance(fs::recursive_directory_iterator(tree_.root()), {}), 4)
      << "nothing is written there";
}

TEST_F(Index, PathsAreFromTheRootWithData) {
  tree_.index({"--data", data_});
  EXPECT_EQ(with_data({"grep", "needle", "one"}).output, "one/a.c:int needle;\n");
  EXPECT_EQ(with_data({"grep", "-l", "needle", tree_.root() / "two"}).output, "two/b.py\n");
  EXPECT_EQ(tree_.descry({"grep", "-l", "needle", "--data", data_}, "one").output, "one/a.c\ntwo/b.py\n");
}

TEST_F(Index, SearchesUpdateItFirst) {
  tree_.index();
  tree_.write("new.txt", "needle\n");
  fs::remove(tree_.root() / "one/a.c");
  EXPECT_EQ(files_with_needle({"--stale"}), "one/a.c\ntwo/b.py\n");
  EXPECT_EQ(files_with_needle(), "new.txt\ntwo/b.py\n");
}

TEST_F(Index, AnswersWithItsAgeWhenTheSourceIsGone) {
  tree_.index({"--data", data_});
  fs::rename(tree_.root(), tree_.outside("moved"));
  const CommandResult result =
      run_command({{descry_program(), "search", "defs:needle type:c", "--data", data_}});
  EXPECT_EQ(result.output, "one/a.c:1:int needle;\n");
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.errors, testing::ContainsRegex("index that is [0-9]+ seconds? old"));
}

TEST_F(Index, RemembersOptionsUntilTheyChange) {
  tree_.write("one/c.inl2", "int other;\n");
  tree_.index({"--projects", "-i", "*.py", "-A", ".inl2:CxxAnalyzer"});
  tree_.write("two/c.py", "needle = 2\n");
  EXPECT_EQ(files_with_needle(), "one/a.c\n");
  EXPECT_EQ(tree_.descry({"search", "-l", "project:one type:cxx"}).output, "one/c.inl2\n");
  tree_.index({"-i", "", "-I", "c.*", "--no-projects"});
  EXPECT_EQ(files_with_needle(), "two/c.py\n");
}

TEST_F(Index, MapsFilesToALanguageByTheNameBeforeTheirExtension) {
  for (const char* name : {"Rules.linux", "rules.c", "rules", "rules.old.txt"}) tree_.write(name, "all:\n");
  tree_.index({"-A", "Rules.:lua"});
  EXPECT_EQ(tree_.descry({"search", "-l", "--sort", "path", "type:lua"}).output,
            "Rules.linux\nrules\nrules.c\n");
}

TEST_F(Index, RemembersItsConfiguration) {
  const fs::path config = write_config("[index]\nignore = ['d:two']\n");
  tree_.index({"--config", config});
  EXPECT_EQ(files_with_needle(), "one/a.c\n");
  fs::remove(config);
  expect_refusal(tree_.descry({"grep", "needle"}), {"descry.toml", "--config"});
  EXPECT_EQ(files_with_needle({"--config", "/dev/null"}), "one/a.c\ntwo/b.py\n");
}

TEST_F(Index, TakesOpenGroksOptionsAndSingleProjects) {
  const Arguments opengrok{"index", "-s", tree_.root(), "-d", data_, "-P", "-H", "-S", "-G", "-T", "1"};
  EXPECT_EQ(tree_.descry(opengrok).status, 0);
  tree_.write("one/new.txt", "needle\n");
  tree_.write("two/new.txt", "needle\n");
  EXPECT_EQ(tree_.descry(opengrok + Arguments{"two"}).status, 0);
  EXPECT_EQ(files_with_needle({"--data", data_, "--stale"}), "one/a.c\ntwo/b.py\ntwo/new.txt\n");
}

TEST_F(Index, RefusesBadDirectoriesAndOptions) {
  expect_refusal(tree_.descry({"index", "missing"}), {"missing", "No such file"});
  expect_refusal(tree_.descry({"index", "one/a.c"}), {"one/a.c", "Not a directory"});
  expect_refusal(tree_.descry({"index", "one", "two"}), {"--projects"});
  expect_refusal(tree_.descry({"index", ".", "-A", "c"}), {"--analyzer"});
  expect_refusal(tree_.descry({"index", ".", "-A", ".x:Klingon"}), {"Klingon"});
  expect_refusal(tree_.descry({"index", ".", "--config", write_config("[index\n")}), {"descry.toml"});
  expect_refusal(tree_.descry({"serach"}), {"did you mean search?"});
}

TEST_F(Index, RefusesAnUnreadableDirectory) {
  if (geteuid() == 0) GTEST_SKIP() << "root reads everything";
  fs::permissions(tree_.root() / "one", fs::perms::none);
  expect_refusal(tree_.descry({"index", "one"}), {"Permission denied"});
  fs::permissions(tree_.root() / "one", fs::perms::owner_all);
}

TEST_F(Index, SaysWhenThereIsNone) {
  for (const Arguments& command :
       {Arguments{"grep", "a"}, {"search", "a"}, {"check"}, {"status"}, {"index"}}) {
    expect_refusal(tree_.descry(command), {"descry index SRC"});
    expect_refusal(with_data(command), {"descry index SRC"});
  }
}

TEST_F(Index, DamageIsNamedAndThenRepaired) {
  tree_.index({"--data", data_});
  for (const fs::directory_entry& entry : fs::directory_iterator(data_)) {
    if (entry.path().extension() == ".segment") fs::resize_file(entry.path(), entry.file_size() / 2);
  }
  const CommandResult check = with_data({"check"});
  EXPECT_NE(check.status, 0);
  EXPECT_THAT(check.errors, HasSubstr(".segment"));
  expect_refusal(with_data({"grep", "--stale", "needle"}), {".segment", "descry index"});
  EXPECT_EQ(with_data({"index"}).status, 0);
  EXPECT_EQ(with_data({"check"}).status, 0);
  EXPECT_EQ(files_with_needle({"--data", data_, "--stale"}), "one/a.c\ntwo/b.py\n");
}

TEST_F(Index, GoesOnWithoutAWorkingCtags) {
  for (const std::string program : {"/nonexistent/ctags", "/bin/false"}) {
    fs::remove_all(data_);
    const fs::path config = write_config("[index]\nctags = '" + program + "'\n");
    const CommandResult result = with_data({"index", tree_.root(), "--config", config});
    EXPECT_EQ(result.status, 0) << result.errors;
    EXPECT_THAT(result.output, testing::ContainsRegex("[Cc]tags")) << program;
    EXPECT_EQ(files_with_needle({"--data", data_}), "one/a.c\ntwo/b.py\n");
  }
}

TEST_F(Index, HelpAndVersion) {
  EXPECT_THAT(tree_.descry({"--version"}).output, testing::StartsWith("descry "));
  for (const std::string command : {"index", "search", "grep", "check", "status"}) {
    EXPECT_THAT(tree_.descry({"--help"}).output, HasSubstr("  " + command + " "));
    const CommandResult help = tree_.descry({command, "--help"});
    EXPECT_THAT(help.output, HasSubstr("--data DIR"));
    EXPECT_THAT(help.errors, IsEmpty());
    EXPECT_EQ(help.status, 0);
  }
}

}  // namespace
}  // namespace descry::test
