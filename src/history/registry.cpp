#include "history/registry.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/paths.h"
#include "base/text.h"
#include "base/unicode.h"
#include "history/mount.h"

namespace descry::history {

fs::path registry_file(const store::DataDirectory& data) { return history_folder(data) / "repositories"; }

// Four NUL-ended fields for each repository.
Registry read_registry(const store::DataDirectory& data) {
  Registry registry;
  std::error_code ignored;
  if (!fs::exists(registry_file(data), ignored)) return registry;
  const std::string bytes = read_file(registry_file(data));
  const std::vector<std::string_view> fields = split(bytes, '\0');
  for (size_t i = 0; i + 4 < fields.size(); i += 4) {
    registry.emplace(fields[i],
                     Registration{fields[i + 1] == "pending", std::string(fields[i + 2]),
                                  parse_integer(fields[i + 3]).value_or(0), fields[i + 1] == "excluded"});
  }
  return registry;
}

void write_registry(const store::DataDirectory& data, const Registry& registry) {
  if (fs::exists(registry_file(data)) && read_registry(data) == registry) return;
  std::string bytes;
  for (const auto& [path, entry] : registry) {
    bytes += fmt::format("{1}{0}{2}{0}{3}{0}{4}{0}", '\0', path,
                         entry.is_excluded  ? "excluded"
                         : entry.is_pending ? "pending"
                                            : "",
                         entry.problem, entry.retry_at);
  }
  write_file_atomically(registry_file(data), bytes);
}

Registry::const_iterator covering(const Registry& registry, std::string_view path) {
  for (;; path = directory_of(path)) {
    const auto found = registry.find(path);
    if (found != registry.end() || path.empty()) return found;
  }
}

bool holds_files_of(const Registry& registry, std::string_view path,
                    std::span<const store::Project* const> projects) {
  return std::any_of(projects.begin(), projects.end(), [&](const store::Project* project) {
    return is_within(path, project->path) ||
           (is_within(project->path, path) && covering(registry, project->path)->first == path);
  });
}

std::string gap_in(std::string_view path, const Registration& registration) {
  const std::string name = '/' + to_valid_utf8(path);
  if (registration.is_pending) return fmt::format("The commits of {} are not indexed yet.", name);
  if (registration.problem.empty()) return {};
  return fmt::format("The commits of {} may be missing: {}", name, registration.problem);
}

}  // namespace descry::history
