#include "vcs/cvs_log.h"

#include <gmock/gmock.h>

#include <random>

namespace descry::vcs {
namespace {

using testing::ElementsAre;

std::string revision(const std::string& number, const std::string& time, const std::string& message) {
  return std::string(28, '-') + "\nrevision " + number + "\ndate: 2001/02/03 " + time +
         ";  author: ada;  state: Exp;\n" + message + '\n';
}

std::string file(const std::string& path, const std::string& header, const std::string& revisions) {
  return "\nRCS file: /cvs/" + path + ",v\nWorking file: " + path + '\n' + header + "description:\n" +
         revisions + std::string(77, '=') + '\n';
}

// As a server too old for commit ids writes it. Both files were imported, and a.c has a branch.
std::string old_log() {
  const std::string import = revision("1.1", "10:00:00", "branches:  1.1.1;\nInitial revision") +
                             revision("1.1.1.1", "10:00:00", "Import");
  return file("a.c", "head: 1.10\nbranch:\nsymbolic names:\n\tstable: 1.9.0.2\n\tv1: 1.9\n",
              revision("1.10", "13:00:00", "Tidy") + revision("1.9", "11:00:00", "Tidy") + import +
                  revision("1.9.2.1", "12:00:00", "Backport")) +
         file("b.c", "head: 1.1\nbranch: 1.1.1\nsymbolic names:\n", import) +
         file("c.c", "head: 1.1\nbranch:\n", revision("1.1", "11:00:04", "Tidy"));
}

std::vector<std::string> outline(const std::vector<Commit>& commits) {
  std::vector<std::string> lines;
  for (const Commit& commit : commits) {
    std::string& line = lines.emplace_back(commit.message);
    for (const Change& change : commit.changes) line += ' ' + change.path + ':' + change.revision;
  }
  return lines;
}

TEST(CvsLog, FollowsBranchesAndTags) {
  const CvsFile first = parse_cvs_log(old_log()).at(0);
  EXPECT_EQ(first.tagged("v1"), "1.9");
  EXPECT_THAT(outline(file_commits(first, first.tagged("stable"))),
              ElementsAre("Backport a.c:1.9.2.1", "Tidy a.c:1.9", "Initial revision a.c:1.1"));
}

TEST(CvsLog, GroupsRevisionsByAuthorMessageAndTime) {
  EXPECT_THAT(
      outline(group_into_commits(parse_cvs_log(old_log()))),
      ElementsAre("Tidy a.c:1.10", "Tidy a.c:1.9 c.c:1.1", "Import b.c:1.1.1.1", "Initial revision a.c:1.1"));
}

TEST(CvsLog, GivesWholeCommitsWhateverItReads) {
  for (unsigned seed = 0; seed < 2000; ++seed) {
    std::mt19937 random(seed);
    std::string log = old_log();
    for (int i = 0; i < 4 && !log.empty(); ++i) {
      log.replace(random() % log.size(), random() % 40, log.substr(random() % log.size(), random() % 40));
    }
    for (const Commit& commit : group_into_commits(parse_cvs_log(log))) {
      ASSERT_FALSE(commit.id.empty() || commit.changes.empty()) << "seed " << seed;
    }
  }
}

}  // namespace
}  // namespace descry::vcs
