// Reads the output of `cvs log`, and groups the revisions of single files into commits.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "vcs/commit.h"

namespace descry::vcs {

struct CvsRevision {
  std::string number;  // "1.4", or "1.2.2.1" on a branch.
  int64_t time = 0;
  std::string author;
  bool is_dead = false;   // It removed the file.
  std::string commit_id;  // Servers before 1.12 record none.
  std::string message;
};

struct CvsFile {
  std::string path;
  std::string head;
  std::map<std::string, std::string, std::less<>> tags;  // To revision or branch numbers.
  std::vector<CvsRevision> revisions;

  // `tip` and what it descends from, newest first.
  std::vector<const CvsRevision*> ancestry(std::string_view tip) const;
  // The revision that a tag names, or the newest on the branch that it names; empty if there is none.
  std::string tagged(std::string_view tag) const;
};

bool is_cvs_number(std::string_view text);

std::vector<CvsFile> parse_cvs_log(std::string_view output);

// The ancestry of `tip`, newest first, each with the revision's number for its id.
std::vector<Commit> file_commits(const CvsFile& file, std::string_view tip);

// The ancestry of each file's `head`, newest first. A commit's id is its CVS commit id, or else its time.
std::vector<Commit> group_into_commits(const std::vector<CvsFile>& files);

}  // namespace descry::vcs
