#include <fmt/core.h>

#include <algorithm>

#include "base/paths.h"
#include "base/time_format.h"
#include "base/unicode.h"
#include "history/access.h"
#include "history/commit_words.h"
#include "history/history.h"
#include "history/paging.h"
#include "history/registry.h"
#include "history/update.h"
#include "query/plan.h"
#include "service/files.h"
#include "vcs/dates.h"

namespace descry::history {
namespace {

using Projects = std::vector<const store::Project*>;

constexpr size_t most_terms = 64;
// Every commit before the page is held in memory, to be merged with those of other repositories.
constexpr size_t furthest_start = 100'000;

std::vector<syntax::Term> terms_in(std::string_view message) {
  std::vector<syntax::Term> terms;
  bool is_quoted = false;
  for (const std::string_view part : split(message, '"')) {
    for (const std::string_view value : is_quoted ? std::vector{part} : split(part, ' ')) {
      const bool is_wildcard = !is_quoted && value.size() > 1 && value.find('*') != std::string_view::npos;
      if (trim(value).empty()) continue;
      terms.push_back({syntax::Field::hist, is_wildcard ? syntax::Form::wildcard : syntax::Form::words,
                       std::string(value), true});
    }
    is_quoted = !is_quoted;
  }
  if (terms.size() > most_terms)
    throw Error(ErrorKind::limit_exceeded, fmt::format("search for at most {} words", most_terms));
  return terms;
}

// Calls `visit` for each repository that holds files of the projects.
void for_each_repository(const service::Session& session, const Projects& projects,
                         const std::function<void(const Access&, const Registration&)>& visit) {
  const Registry registry = read_registry(session.data());
  for (const auto& [path, registration] : registry) {
    session.cancellation().check();
    if (!holds_files_of(registry, path, projects)) continue;
    std::optional<Mount> mount = mounts_of(session).around(path);
    if (mount && mount->path == path) visit(Access(session, std::move(*mount)), registration);
  }
}

// The commits that touch both `path` and one of the projects.
Bitset commits_within(const Access& access, std::string_view path, const Projects& projects) {
  Bitset commits(access.index()->size());
  for (const store::Project* project : projects) {
    std::string_view deepest = path;
    bool is_nested = true;
    for (const std::string_view other :
         {std::string_view(project->path), std::string_view(access.mount().path)}) {
      is_nested = is_nested && (is_within(other, deepest) || is_within(deepest, other));
      if (other.size() > deepest.size()) deepest = other;
    }
    if (is_nested) commits |= access.index()->touching(access.mount().to_repository(deepest));
  }
  return commits;
}

Bitset commits_for(const Access& access, const CommitQuery& query, std::string_view path,
                   const Projects& projects) {
  // Merges and empty commits touch no path, so narrowing by project would lose them.
  const bool is_whole = query.projects.empty() && is_within(access.mount().path, path);
  Bitset commits = is_whole ? Bitset::full(access.index()->size()) : commits_within(access, path, projects);
  for (const syntax::Term& term : terms_in(query.message)) {
    access.session().cancellation().check();
    if (commits.any()) commits = commits_matching(*access.index(), term, CommitPart::message, commits);
  }
  if (!trim(query.author).empty() && commits.any()) {
    const syntax::Term author{syntax::Field::hist, syntax::Form::text, std::string(trim(query.author)), true};
    commits = commits_matching(*access.index(), author, CommitPart::author, commits);
  }
  return commits;
}

}  // namespace

std::vector<std::string> commonest_words(const service::Session& session, const store::View& view,
                                         std::string_view prefix, size_t limit) {
  const Projects projects = view.projects();
  WordCounts counts;
  for_each_repository(session, projects, [&](const Access& access, const Registration&) {
    if (access.index() != nullptr)
      count_words(*access.index(), fold_case(prefix), commits_within(access, "", projects), counts);
  });
  std::vector<std::string> words;
  words.reserve(counts.size());
  for (const auto& [word, count] : counts) words.push_back(word);
  std::stable_sort(words.begin(), words.end(),
                   [&](const auto& left, const auto& right) { return counts.at(left) > counts.at(right); });
  words.resize(std::min(limit, words.size()));
  return words;
}

Log search_commits(const service::Session& session, const CommitQuery& query) {
  if (query.start > furthest_start) {
    throw Error(ErrorKind::limit_exceeded,
                fmt::format("a search pages through at most {} commits; narrow it by date", furthest_start));
  }
  const std::string path = service::normalize_path(query.path);
  if (!path.empty()) Subject::find(session, path, "");  // It throws for a path that may not be asked about.
  const Projects projects = session.view({.projects = query.projects}).projects();
  const size_t wanted = query.start + std::min(query.count, SIZE_MAX / 2) + 1;
  std::multimap<int64_t, Entry, std::greater<>> newest;  // By time.
  std::vector<std::string> notes;
  size_t total = 0;
  for_each_repository(session, projects, [&](const Access& access, const Registration& registration) {
    if (!is_within(path, access.mount().path) && !is_within(access.mount().path, path)) return;
    if (std::string gap = gap_in(access.mount().path, registration); !gap.empty())
      notes.push_back(std::move(gap));
    if (access.index() == nullptr) return;
    size_t own = 0;
    access.index()->newest_first(
        commits_for(access, query, path, projects), query.since, query.until, [&](uint32_t number) {
          session.cancellation().check();
          std::optional<Entry> entry = access.entry_for(access.index()->commit(number));
          const int64_t time = entry ? entry->commit.time : 0;
          if (entry && own++ < wanted) newest.emplace(time, std::move(*entry));
          if (newest.size() > wanted) newest.erase(std::prev(newest.end()));
          return query.needs_total || own < wanted;
        });
    total += own;
  });

  Pager pager(query.start, query.count);
  for (auto& dated : newest) pager.add([&] { return std::move(dated.second); });
  Log log = pager.finish(false);
  if (query.needs_total) log.total = total;
  log.is_directory = true;
  log.notes = std::move(notes);
  return log;
}

std::vector<std::string> search_gaps(const service::Session& session, const syntax::Query& query,
                                     const store::View& view) {
  return query::mentions(query, syntax::Field::hist) ? gaps(session.data(), view)
                                                     : std::vector<std::string>{};
}

int64_t parse_date(std::string_view text) {
  const std::optional<int64_t> time = vcs::parse_time(text);
  if (time && format_time(*time, "%F") == text) return *time;
  throw Error(ErrorKind::invalid_input,
              fmt::format("\"{}\" is not a date; write it like 2024-03-01", to_valid_utf8(text)));
}

std::vector<RepositoryStatus> repositories(const service::Session& session, std::string_view project,
                                           size_t most_described) {
  service::Selection selection;
  if (!project.empty()) selection.projects.emplace_back(project);
  const Projects projects = session.view(selection).projects();
  std::vector<RepositoryStatus> found;
  for_each_repository(session, projects, [&](const Access& access, const Registration& registration) {
    RepositoryStatus& status =
        found.emplace_back(RepositoryStatus{access.mount().path, access.mount().location.system});
    status.problem = registration.problem;
    if (found.size() > most_described) return;
    try {
      status.facts = access.repository().facts();
      if (access.index() == nullptr) return;
      Bitset commits = commits_within(access, "", projects);
      commits &= access.index()->ancestors("");
      for (uint32_t number = commits.size(); !status.newest && number-- > 0;) {
        std::optional<Entry> entry =
            commits.test(number) ? access.entry_for(access.index()->commit(number)) : std::nullopt;
        if (entry) status.newest = std::move(entry->commit);
      }
      if (status.newest) status.newest->changes.clear();
    } catch (const Error& error) {
      status.problem = error.what();
    }
  });
  return found;
}

}  // namespace descry::history
