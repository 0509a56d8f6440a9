#include "migrate/opengrok.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "auth/secrets.h"
#include "config/config.h"
#include "http/json.h"
#include "migrate/beans.h"
#include "service/files.h"

namespace descry::migrate {
namespace {

// These describe OpenGrok's own state, or switch on what descry always does.
constexpr std::string_view needless_properties =
    "allowInsecureTokens annotationCacheEnabled cmds handleHistoryOfRenamedFiles handleRenamedFiles "
    "historyBasedReindex historyCache historyCacheEnabled indexed indexerAuthenticationToken repositories "
    "tagsEnabled";

// A JSON string, or an array of them, is also TOML.
template <class Value>
std::string assignment(std::string_view key, const Value& value) {
  return fmt::format("{} = {}\n", key, http::to_text(http::Json(value)));
}

std::string list_assignment(std::string_view key, const std::vector<std::string>& values) {
  return values.empty() ? "" : assignment(key, http::to_array(values));
}

// Empty if the directory cannot be read from here.
std::vector<fs::directory_entry> entries_of(const fs::path& directory) {
  std::error_code ignored;
  std::vector<fs::directory_entry> entries(fs::directory_iterator(directory, ignored), {});
  std::sort(entries.begin(), entries.end());
  return entries;
}

bool is_directory(const fs::directory_entry& entry) {
  std::error_code ignored;
  return entry.is_directory(ignored);
}

struct Project {
  std::string name;
  std::string path;
  const Bean* bean;
};

class Importer {
 public:
  explicit Importer(std::deque<Bean> beans) : beans_(std::move(beans)), top_(beans_.front()) {}

  Import run() {
    source_root_ = take("sourceRoot").text();
    if (source_root_.empty())
      leave_out("sourceRoot is not set; add source_root, or give the directory to `descry serve`");
    if (!source_root_.empty()) result_.toml = assignment("source_root", source_root_.string());
    for (const auto& [key, bean] : take("projects").entries) {
      const std::string name = (*bean)["name"].scalar.value_or(key->text());
      projects_.push_back({name, service::normalize_path((*bean)["path"].scalar.value_or(name)), bean});
    }
    write_index();
    write_groups();
    write_history();
    write_display();
    write_access();
    report_the_rest();
    return std::move(result_);
  }

 private:
  const Bean& take(const std::string& property) {
    taken_.insert(property);
    return top_[property];
  }

  void leave_out(std::string line) { result_.left_out.push_back(std::move(line)); }

  void write_section(std::string_view header, std::string_view body) {
    if (!body.empty()) result_.toml += fmt::format("\n{}\n{}", header, body);
  }

  // `body` if descry accepts it under `header`; otherwise nothing, and a line that says why.
  std::string checked(std::string_view header, std::string body, std::string_view subject) {
    try {
      config::parse(fmt::format("{}\n{}", header, body), "trial");
      return body;
    } catch (const Error& error) {
      const std::string_view message = error.what();
      leave_out(fmt::format("{}:{}", subject, message.substr(message.find(' '))));
      return {};
    }
  }

  std::vector<std::string> patterns(const Bean& filter, std::string_view prefix) {
    std::vector<std::string> names = filter["items"].item_texts();
    for (std::string& name : names) name.insert(0, prefix);
    return names;
  }

  std::vector<std::string> symlink_targets() {
    std::vector<std::string> targets = take("canonicalRoots").item_texts();
    std::vector<std::string> links = take("allowedSymlinks").item_texts();
    // OpenGrok follows these unasked.
    for (const fs::directory_entry& entry : entries_of(source_root_)) {
      if (entry.is_symlink() && is_directory(entry)) links.push_back(entry.path());
    }
    for (const std::string& link : links) {
      std::error_code error;
      const fs::path target = fs::canonical(source_root_ / link, error);
      if (error) leave_out(fmt::format("the link {}: add its target to index.symlink_targets", link));
      if (!error && std::find(targets.begin(), targets.end(), target) == targets.end())
        targets.push_back(target);
    }
    return targets;
  }

  // Whether making each directory a project gives just the projects that OpenGrok has.
  bool projects_are_the_directories() const {
    const auto is_project = [&](const std::string& name) {
      return std::any_of(projects_.begin(), projects_.end(),
                         [&](const Project& one) { return one.path == name; });
    };
    for (const fs::directory_entry& entry : entries_of(source_root_)) {
      const std::string name = entry.path().filename();
      if (is_directory(entry) && !name.starts_with('.') && !is_project(name)) return projects_.empty();
    }
    return std::all_of(projects_.begin(), projects_.end(),
                       [](const Project& one) { return one.name == one.path; });
  }

  void write_index() {
    const bool has_projects = take("projectsEnabled").text() == "true" || !projects_.empty();
    const bool are_directories = has_projects && projects_are_the_directories();
    const Bean& ignored = take("ignoredNames");
    std::vector<std::string> ignore = patterns(ignored["ignoredDirs"], "d:");
    for (std::string& pattern : patterns(ignored["ignoredFiles"], "f:")) ignore.push_back(std::move(pattern));
    // Older files have one list, in which a bare pattern is for files only.
    for (const std::string& pattern : ignored["items"].item_texts()) {
      ignore.push_back(pattern.starts_with("d:") || pattern.starts_with("f:") ? pattern : "f:" + pattern);
    }
    const std::string ctags = take("ctags").text();
    write_section("[index]", assignment("projects", are_directories) + list_assignment("ignore", ignore) +
                                 list_assignment("include", patterns(take("includedNames"), "")) +
                                 list_assignment("symlink_targets", symlink_targets()) +
                                 (ctags.empty() ? "" : assignment("ctags", ctags)));
    for (const Project& project : are_directories ? std::vector<Project>() : projects_) {
      write_section(
          "[[project]]",
          checked("[[project]]", assignment("name", project.name) + assignment("path", project.path),
                  "the project " + project.name));
    }
  }

  void write_groups() {
    take("groups");
    std::map<const Bean*, const Bean*> parents;
    for (const Bean& bean : beans_) {
      if (bean.class_name != "Group") continue;
      if (bean["parent"].class_name == "Group") parents[&bean] = &bean["parent"];
      for (const Bean* child : bean.items) parents[child] = &bean;
      for (const Bean* child : bean["subgroups"].items) parents[child] = &bean;
    }
    std::set<std::string> written;
    for (const Bean& bean : beans_) {
      if (bean.class_name != "Group") continue;
      std::vector<const Bean*> lineage;
      for (const Bean* group = &bean; group != nullptr; group = parents[group]) {
        if (!written.insert((*group)["name"].text()).second) break;
        lineage.insert(lineage.begin(), group);
      }
      for (const Bean* group : lineage) write_group(*group, parents[group]);
    }
  }

  void write_group(const Bean& group, const Bean* parent) {
    const std::string name = assignment("name", group["name"].text());
    write_section("[[group]]",
                  name +
                      checked("[[group]]\n" + name, assignment("pattern", group["pattern"].text()),
                              "the group " + group["name"].text()) +
                      (parent != nullptr ? assignment("parent", (*parent)["name"].text()) : ""));
  }

  void write_link(const std::string& kind, const std::string& default_pattern) {
    const std::string page = take(kind + "Page").text();
    const std::string pattern = take(kind + "Pattern").scalar.value_or(default_pattern);
    if (page.empty()) return;
    write_section("[[history.link]]",
                  checked("[[history.link]]", assignment("pattern", pattern) + assignment("url", page + "{}"),
                          kind + "Page"));
  }

  void write_history() {
    std::string body = assignment("enabled", take("historyEnabled").text() == "true");
    std::vector<std::string> excluded;
    for (const Project& project : projects_) {
      if ((*project.bean)["historyEnabled"].text() == "false") excluded.push_back(project.path);
    }
    body += list_assignment("exclude", excluded);
    const std::string suffix = take("userPageSuffix").text();
    if (const std::string page = take("userPage").text(); !page.empty()) {
      body += checked("[history]", assignment("author_url", page + "{user}" + suffix), "userPage");
    }
    write_section("[history]", body);
    write_link("bug", R"(\b([12456789][0-9]{6})\b)");
    write_link("review", R"(\b(\d{4}/\d{3})\b)");
  }

  void write_display() {
    std::string body;
    for (const auto& [property, key] : http::Pairs{{"hitsPerPage", "files_per_page"},
                                                   {"contextLimit", "lines_per_file"},
                                                   {"contextSurround", "context_lines"},
                                                   {"tabSize", "tab_size"}}) {
      const int64_t number = parse_integer(trim(take(property).text())).value_or(0);
      if (number != 0) body += checked("[display]", assignment(key, number), property);
    }
    if (take("obfuscatingEMailAddresses").text() == "true") body += assignment("obfuscate_email", true);
    std::vector<std::string> defaults;
    for (const Bean* project : take("defaultProjects").items) {
      defaults.push_back(
          (*project)["name"].scalar.value_or(service::normalize_path((*project)["path"].text())));
    }
    write_section("[display]", body + list_assignment("default_projects", defaults));
    if (const std::string host = take("serverName").text(); !host.empty()) {
      write_section("[server]", list_assignment("hosts", {host}));
    }
  }

  bool has_authorization_plugins() {
    const fs::path usual_directory = (fs::path(top_["dataRoot"].text()) / "../plugins").lexically_normal();
    const auto files = entries_of(take("pluginDirectory").scalar.value_or(usual_directory));
    return !take("pluginStack").is_empty() || !top_["pluginDirectory"].is_empty() || !files.empty();
  }

  void write_access() {
    size_t count = 0;
    for (const std::string& token : take("authenticationTokens").item_texts()) {
      write_section("[[auth.token]]", assignment("name", fmt::format("opengrok-{}", ++count)) +
                                          assignment("hash", auth::hash_token(token)) +
                                          assignment("admin", true));
    }
    if (!has_authorization_plugins()) return;
    write_section(
        "# This rule grants nothing, and what no rule grants is denied. Replace it with your "
        "own.\n[[access]]",
        "projects = []\nusers = []\n");
    leave_out(
        "the authorization plug-ins: ALL ACCESS IS DENIED until you write [auth] and [[access]] rules; "
        "see docs/access-control.md");
  }

  void report_the_rest() {
    const fs::path data_root = take("dataRoot").text();
    if (!data_root.empty()) leave_out("dataRoot: descry keeps an index of its own; set `data` to say where");
    for (const auto& entry : entries_of(take("includeRoot").scalar.value_or(data_root))) {
      if (!entry.path().string().ends_with("_include")) continue;
      leave_out(entry.path().string() + ": rewrite it as Markdown in display.notice or display.footer");
    }
    // OpenGrok writes the six fields that it completes by default into every file.
    const Bean& suggester = top_["suggesterConfig"];
    if (suggester.properties.size() == 1 && suggester["allowedFields"].items.size() == 6)
      take("suggesterConfig");
    for (const std::string_view property : split(needless_properties, ' ')) take(std::string(property));
    for (const auto& [property, value] : top_.properties) {
      if (!taken_.contains(property) && !value->is_empty())
        leave_out(property + ": descry has no such setting");
    }
    report_overrides();
  }

  void report_overrides() {
    const auto needless = split(needless_properties, ' ');
    for (const Project& project : projects_) {
      for (const auto& [property, value] : project.bean->properties) {
        const bool is_carried = property == "name" || property == "path" ||
                                property == "mergeCommitsEnabled" ||
                                (property == "historyEnabled" && value->text() == "false");
        if (is_carried || value->scalar == top_[property].scalar ||
            std::find(needless.begin(), needless.end(), property) != needless.end()) {
          continue;
        }
        leave_out(fmt::format("{} of the project {}: descry has no such setting for one project", property,
                              project.name));
      }
    }
  }

  std::deque<Bean> beans_;
  const Bean& top_;
  fs::path source_root_;
  std::vector<Project> projects_;
  std::set<std::string> taken_;
  Import result_;
};

}  // namespace

Import import_opengrok(std::string_view xml, std::string_view name) {
  Import result = Importer(read_beans(xml, name)).run();
  config::parse(result.toml, "the configuration made from " + std::string(name));
  return result;
}

}  // namespace descry::migrate
