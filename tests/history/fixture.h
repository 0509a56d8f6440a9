// A source tree with real repositories, its index, and sessions on it.
#pragma once

#include <gmock/gmock.h>

#include "history/commit_hits.h"
#include "history/history.h"
#include "history/update.h"
#include "history/whole_commit.h"
#include "indexer/update.h"
#include "service/service.h"
#include "support/temporary_directory.h"
#include "syntax/parser.h"
#include "working_copy/working_copy.h"

namespace descry::history {

using Strings = std::vector<std::string>;
using test::WorkingCopy;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Fixture : public testing::Test {
 protected:
  Summary index(std::string_view settings = {}) {
    if (!settings.empty()) config = config::parse(settings, directory.path() / "descry.toml");
    config.source_root = root;
    indexer::Progress progress;
    indexer::update(data, config, {.fetch_remotes = true}, progress, cancellation);
    return update(data, config.history, cancellation);
  }

  // The owner's, unless a user is named. It lasts until the next call.
  const service::Session& session(const std::string& user = {}) {
    session_.reset();
    service_.emplace(data, config, matcher(data));
    return session_.emplace(
        service_->open(user.empty() ? service::Identity::owner() : service::Identity{user}, cancellation));
  }

  static Strings summaries(const Log& log) {
    Strings found;
    for (const Entry& entry : log.entries) found.emplace_back(entry.commit.summary());
    return found;
  }

  Strings log(std::string_view path, const std::string& user = {}) {
    return summaries(history.log(session(user), path, {}));
  }
  Strings commits(const CommitQuery& query, const std::string& user = {}) {
    return summaries(search_commits(session(user), query));
  }

  Strings names_in(std::string_view path, std::string_view revision, const std::string& user = {}) {
    Strings names;
    for (const vcs::Child& child : list(session(user), path, revision).children) names.push_back(child.name);
    return names;
  }
  // Each line's commit, as "SUMMARY PATH".
  Strings blame(std::string_view path, std::string_view revision = {}, const std::string& user = {}) {
    const vcs::Blame lines = history.annotate(session(user), path, revision).blame;
    Strings found;
    for (const vcs::Blame::Line& line : lines.lines) {
      const vcs::Commit& origin = lines.origins.at(line.origin);
      found.push_back(origin.id.empty() ? "uncommitted"
                                        : std::string(origin.summary()) + ' ' + origin.changes.at(0).path);
    }
    return found;
  }

  Strings files(const syntax::Input& input, const std::string& user = {}) {
    query::Search search = session(user).search(syntax::parse(input).query);
    Strings found;
    for (const store::DocumentId id : search.rank(query::Order::path, 0, 100).page) {
      found.emplace_back(search.view().catalog().path(id));
    }
    return found;
  }

  // The commits that are shown under a file that `hist:` has found.
  Strings hits(const std::string& word, std::string_view path, std::string_view revision = {},
               const std::string& user = {}) {
    const service::Session& reader = session(user);
    const syntax::Query query = syntax::parse({.hist = word}).query;
    return summaries({CommitHits(reader, query).of(service::open_file(reader, path, revision), 10)});
  }

  // The message of the `not_found` that an operation throws.
  static std::string refusal(const std::function<void()>& operation) {
    try {
      operation();
    } catch (const Error& error) {
      EXPECT_EQ(error.kind(), ErrorKind::not_found) << error.what();
      return error.what();
    }
    ADD_FAILURE() << "it was answered";
    return {};
  }

  test::TemporaryDirectory directory;
  fs::path root = directory.path() / "tree";
  store::DataDirectory data{directory.path() / "data"};
  config::Config config;
  Cancellation cancellation;
  History history;

 private:
  std::optional<service::Service> service_;
  std::optional<service::Session> session_;
};

}  // namespace descry::history
