// The adapters, and what they share. Nothing outside this folder needs it.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "vcs/repository.h"

namespace descry::vcs {

std::unique_ptr<Repository> open_git(const Location& location, const Options& options);
std::unique_ptr<Repository> open_mercurial(const Location& location, const Options& options);
std::unique_ptr<Repository> open_subversion(const Location& location, const Options& options);
std::unique_ptr<Repository> open_cvs(const Location& location, const Options& options);

// Each returns its argument, or throws `invalid_input`.
std::string checked_path(std::string_view path);
std::string checked_revision(std::string_view revision, bool is_well_formed);

void check_file_size(uint64_t size);
std::string without_credentials(std::string_view url);

// Reads commits from NUL-ended tokens: "\1ID", the parents, the author's name and address, two times and the
// message, then each change as a status letter and one path, or two for 'R' and 'C'.
void stream_commits(const Client& client, const Arguments& arguments, const CommitVisitor& visit,
                    std::string_view input = {});

// For systems that record a rename as a copy and a deletion.
void pair_renames(std::vector<Change>& changes);

// Passes on only the changes below a directory.
CommitVisitor below_directory(std::string_view directory, const CommitVisitor& visit);
// Passes on only the change of one file, under the names that it takes as the log goes back in time.
CommitVisitor following_file(std::string_view path, const CommitVisitor& visit);

// For clients that list every file at any depth, each with its whole path for a name.
std::vector<Child> children_among(std::vector<Child> files, std::string_view directory);

struct BlamedLine {
  std::string revision;
  uint32_t number = 0;
};

// For clients whose blame gives little more than a revision for each line: the rest comes from the log.
Blame blame_with_log(const Repository& repository, std::string_view revision, std::string_view path,
                     const std::vector<BlamedLine>& lines);

}  // namespace descry::vcs
