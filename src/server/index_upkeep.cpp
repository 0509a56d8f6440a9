#include "server/index_upkeep.h"

#include <algorithm>
#include <set>
#include <utility>

#include "base/unicode.h"
#include "history/update.h"

namespace descry::server {
namespace {

// A commit changes no file that the watcher sees.
constexpr auto history_interval = std::chrono::seconds(10);
// Nor does `git init`, which is rarer.
constexpr size_t rounds_between_searches = 30;
constexpr auto cancellation_interval = std::chrono::milliseconds(50);

bool names_sources(const config::Config& config) {
  const auto& projects = config.indexing.projects;
  return !config.source_root.empty() || std::any_of(projects.begin(), projects.end(),
                                                    [](const auto& project) { return !project.url.empty(); });
}

// "host/owner/name", however a clone URL spells it.
std::string repository_key(std::string_view url) {
  if (const size_t scheme = url.find("://"); scheme != std::string_view::npos) url.remove_prefix(scheme + 3);
  url.remove_prefix(url.substr(0, url.find('/')).rfind('@') + 1);
  if (url.ends_with('/')) url.remove_suffix(1);
  if (url.ends_with(".git")) url.remove_suffix(4);
  std::string key = fold_case(url);
  std::replace(key.begin(), key.end(), ':', '/');
  return key;
}

// Rethrows the update's failure.
void await(const std::shared_future<indexer::Summary>& done, const Cancellation& cancellation) {
  while (done.wait_for(cancellation_interval) != std::future_status::ready) cancellation.check();
  done.get();
}

// What is wrong with the commit index, a line for each repository.
std::set<std::string> update_history(const service::Service& service, const Cancellation& cancellation,
                                     history::Search search) {
  std::set<std::string> problems;
  try {
    for (const auto& problem :
         history::update(service.data(), service.config()->history, cancellation, search).problems) {
      problems.insert("/" + problem.path + ": " + problem.reason);
    }
  } catch (const std::exception& error) {
    if (!cancellation.cancelled()) problems.insert(error.what());
  }
  return problems;
}

}  // namespace

IndexUpkeep::IndexUpkeep(const service::Service& service, const Log& log) : service_(service), log_(log) {
  if (!names_sources(*service.config())) return;
  keeper_.emplace(service.data(), *service.config(), indexer::Flags(),
                  [this](const indexer::Keeper::Status& status) { after_update(status); });
  history_thread_ = std::jthread([this] { follow_history(); });
}

IndexUpkeep::~IndexUpkeep() {
  const std::scoped_lock lock(mutex_);
  cancel();
  history_due_.notify_one();
}

std::optional<indexer::Keeper::Status> IndexUpkeep::first_update() const {
  const std::scoped_lock lock(mutex_);
  return first_update_;
}

void IndexUpkeep::update(indexer::UpdateOptions options) {
  if (keeper_) {
    await(keeper_->request(std::move(options)), cancellation_);
  } else {
    indexer::update(service_.data(), *service_.config(), options, progress_, cancellation_);
  }
  update_history(service_, cancellation_, history::Search::every_directory);
}

bool IndexUpkeep::catch_up(const Cancellation& cancellation) {
  if (!keeper_) return false;
  try {
    if (const auto done = keeper_->catch_up()) await(*done, cancellation);
    return true;
  } catch (const std::exception&) {
    return false;
  }
}

void IndexUpkeep::note_push(const std::vector<std::string>& urls) {
  const auto config = service_.config();
  indexer::UpdateOptions options{.fetch_remotes = true};
  for (const config::Project& project : config->indexing.projects) {
    const auto is_it = [&](const std::string& url) {
      return repository_key(url) == repository_key(project.url);
    };
    if (!project.url.empty() && std::any_of(urls.begin(), urls.end(), is_it)) {
      options.only_projects.push_back(project.name);
    }
  }
  // With no project named, all are fetched: the repository may be a new one in a mirrored organisation.
  if (keeper_) keeper_->request(std::move(options));
}

void IndexUpkeep::reconfigure() {
  if (keeper_) keeper_->reconfigure(*service_.config());
}

void IndexUpkeep::after_update(const indexer::Keeper::Status& status) {
  const std::scoped_lock lock(mutex_);
  // Whoever started the server reports the first.
  if (first_update_ && status.last_error != last_error_) {
    if (status.last_error.empty()) {
      log_.event(Level::info, "the index is being updated again");
    } else {
      log_.event(Level::error, "cannot update the index", {{"cause", status.last_error}});
    }
  }
  if (sees_every_change_ && !status.sees_every_change) {
    log_.event(Level::warning, "too many directories to watch; raise fs.inotify.max_user_watches",
               {{"seconds_between_scans", indexer::Keeper::rescan_interval.count()}});
  }
  if (!first_update_) first_update_ = status;
  last_error_ = status.last_error;
  sees_every_change_ = status.sees_every_change;
  // A saved file brings no new repository, and looking for one examines every directory.
  if (status.only_files_changed) return;
  is_history_due_ = true;
  history_due_.notify_one();
}

void IndexUpkeep::follow_history() {
  std::set<std::string> reported;
  for (size_t round = 0;; ++round) {
    history::Search search = history::Search::where_known;
    {
      std::unique_lock lock(mutex_);
      history_due_.wait_for(lock, history_interval,
                            [&] { return is_history_due_ || cancellation_.cancelled(); });
      if (std::exchange(is_history_due_, false) || round % rounds_between_searches == 0)
        search = history::Search::every_directory;
    }
    if (cancellation_.cancelled()) return;
    if (!service_.data().has_index()) continue;
    std::set<std::string> problems = update_history(service_, cancellation_, search);
    for (const std::string& problem : problems) {
      if (!reported.contains(problem)) log_.event(Level::warning, "no history", {{"cause", problem}});
    }
    reported = std::move(problems);
  }
}

}  // namespace descry::server
