#include "mirrors/mirrors.h"

#include <algorithm>
#include <ctime>
#include <map>
#include <set>

#include "mirrors/forge.h"
#include "vcs/git_mirror.h"

namespace descry::mirrors {
namespace {

// What is known of a project, or of an organisation, from the attempts to reach it.
struct Attempts {
  std::string problem;
  uint64_t failures = 0;
  int64_t retry_at = 0;
  std::vector<Repository> repositories;
};
using Record = std::map<std::string, Attempts>;

fs::path record_path(const store::DataDirectory& data) { return data.path() / "remotes.record"; }

// No project's name has a slash.
std::string key_of(const config::Organization& organization) {
  return organization.api + '/' + organization.name;
}

Record load_record(const store::DataDirectory& data) {
  Record record;
  try {
    const store::CheckedFile file(record_path(data));
    for (store::Decoder decoder(file.section(0).bytes()); !decoder.done();) {
      Attempts& attempts = record[std::string(decoder.string())];
      attempts = {std::string(decoder.string()), decoder.varint(), static_cast<int64_t>(decoder.varint()),
                  std::vector<Repository>(decoder.count())};
      for (Repository& repository : attempts.repositories)
        repository = {std::string(decoder.string()), std::string(decoder.string())};
    }
  } catch (const Error& error) {
    // The next fetch finds it all out again.
    if (error.kind() != ErrorKind::not_found && error.kind() != ErrorKind::damaged_index) throw;
    return {};
  }
  return record;
}

void save_record(const store::DataDirectory& data, const Record& record) {
  std::string bytes;
  for (const auto& [key, attempts] : record) {
    store::put_string(bytes, key);
    store::put_string(bytes, attempts.problem);
    store::put_varint(bytes, attempts.failures);
    store::put_varint(bytes, attempts.retry_at);
    store::put_varint(bytes, attempts.repositories.size());
    for (const Repository& repository : attempts.repositories) {
      store::put_string(bytes, repository.name);
      store::put_string(bytes, repository.url);
    }
  }
  store::CheckedFileWriter file(record_path(data));
  file.add_section(bytes);
  file.commit();
}

// The pause after a failure doubles from one minute to about four hours; the first has none.
void attempt(Attempts& attempts, bool is_urgent, const std::function<void()>& action) {
  if (!is_urgent && attempts.retry_at > std::time(nullptr)) return;
  try {
    action();
    attempts = {.repositories = std::move(attempts.repositories)};
  } catch (const RateLimited& limit) {
    attempts.problem = limit.what();
    attempts.retry_at = limit.until();
  } catch (const Error& error) {
    if (error.kind() == ErrorKind::cancelled) throw;
    attempts.problem = error.what();
    attempts.retry_at =
        std::time(nullptr) +
        (attempts.failures == 0 ? 0 : int64_t{30} << std::min<uint64_t>(attempts.failures, 9));
    ++attempts.failures;
  }
}

Remotes remotes_in(Record& record, const store::DataDirectory& data, const config::Indexing& settings) {
  Remotes remotes;
  std::set<std::string> taken;
  const auto add = [&](const config::Project& project) {
    const auto known = record.find(project.name);
    remotes.projects.push_back(
        {project, copies_folder(data) / project.name, known == record.end() ? "" : known->second.problem});
  };
  for (const config::Project& project : settings.projects) {
    taken.insert({project.name, project.path});
    if (!project.url.empty()) add(project);
  }
  for (const config::Organization& organization : settings.organizations) {
    const Attempts& listed = record[key_of(organization)];
    if (!listed.problem.empty()) remotes.problems.emplace_back(organization.name, listed.problem);
    for (const Repository& repository : listed.repositories) {
      const std::string name = organization.prefix + repository.name;
      if (!vcs::is_plain_path(name) || name.find('/') != std::string::npos || !taken.insert(name).second) {
        remotes.problems.emplace_back(
            organization.name,
            "\"" + name + "\" is left out, as its name is taken or unusable; set `prefix`");
        continue;
      }
      add({.name = name,
           .path = name,
           .url = repository.url,
           .token = organization.token,
           .revisions = organization.revisions});
    }
  }
  return remotes;
}

}  // namespace

fs::path copies_folder(const store::DataDirectory& data) { return data.path() / "remotes"; }

Remotes known_remotes(const store::DataDirectory& data, const config::Indexing& settings) {
  if (!settings.has_remotes()) return {};
  Record record = load_record(data);
  return remotes_in(record, data, settings);
}

void fetch_remotes(const store::DataDirectory& data, const config::Indexing& settings,
                   const std::vector<std::string>& only, const Cancellation& cancellation) {
  if (!settings.has_remotes()) return;
  data.create();
  const FileLock lock = FileLock::acquire(data.path() / "remotes.lock");
  Record record = load_record(data);
  for (const config::Organization& organization :
       only.empty() ? settings.organizations : std::vector<config::Organization>()) {
    Attempts& attempts = record[key_of(organization)];
    attempt(attempts, false, [&] { attempts.repositories = list_repositories(organization, cancellation); });
  }
  std::set<fs::path> copies;
  for (const RemoteProject& project : remotes_in(record, data, settings).projects) {
    copies.insert(project.copy);
    const bool is_named = std::find(only.begin(), only.end(), project.settings.name) != only.end();
    if (!is_named && !only.empty()) continue;
    attempt(record[project.settings.name], is_named, [&] {
      vcs::mirror(
          {.url = project.settings.url, .token = project.settings.token, .cancellation = &cancellation},
          project.copy);
    });
  }
  save_record(data, record);

  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(copies_folder(data), ignored)) {
    if (!copies.contains(entry.path())) fs::remove_all(entry.path(), ignored);
  }
}

}  // namespace descry::mirrors
