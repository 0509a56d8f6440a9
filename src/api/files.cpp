#include "api/files.h"

#include <algorithm>
#include <array>
#include <numeric>

#include "api/formats.h"
#include "api/parameters.h"
#include "base/unicode.h"
#include "http/json.h"
#include "http/refusal.h"
#include "service/files.h"

namespace descry::api {
namespace {

using http::Json;
using http::JsonArray;
using http::JsonObject;

constexpr size_t default_log_size = 1000;
constexpr size_t max_definition_text = 1000;

history::Version read_version(const routing::Call& call) {
  return history::read(call.session, path_parameter(call.request), call.request.parameter("revision"));
}

std::string line_range(const http::Request& request, std::string_view text) {
  const auto lines = split_lines(text);
  const size_t first = count_parameter(request, "startLine", 1);
  const size_t last = count_parameter(request, "endLine", SIZE_MAX);
  if (first == 0 || last < first) {
    throw Error(ErrorKind::invalid_input, "startLine must be at least 1, and endLine at least startLine");
  }
  std::string range;
  for (size_t line = first; line <= std::min(last, lines.size()); ++line)
    range.append(lines[line - 1]) += '\n';
  return range;
}

bool is_image(std::string_view path) {
  constexpr std::array<std::string_view, 6> endings = {".png", ".gif", ".jpg", ".jpeg", ".tiff", ".bmp"};
  const std::string name = fold_case(file_name_of(path));
  return std::any_of(endings.begin(), endings.end(),
                     [&](std::string_view end) { return name.ends_with(end); });
}

JsonObject definition_entry(const lang::Definition& definition, std::string_view line, size_t line_offset) {
  const bool has_parameters = definition.signature.starts_with('(');
  JsonObject entry;
  entry["symbol"] = definition.name;
  entry["signature"] = http::text_or_null(has_parameters ? definition.signature : "");
  entry["type"] = tag_label(definition.kind, definition.container);
  entry["text"] = line.substr(0, max_definition_text);
  entry["line"] = definition.line;
  entry["lineStart"] = definition.place.begin - line_offset;
  entry["lineEnd"] = definition.place.end - line_offset;
  entry["namespace"] = http::text_or_null(definition.container);
  return entry;
}

// With nulls for all that only the index knows.
JsonObject listing_entry(const std::string& directory, const std::string& name, bool is_directory,
                         const PathDescriptions& descriptions) {
  const std::string path = directory.empty() ? name : directory + "/" + name;
  return {{"path", "/" + path},
          {"numLines", nullptr},
          {"loc", nullptr},
          {"date", nullptr},
          {"description", nullptr},
          {"pathDescription", descriptions.of(path)},
          {"isDirectory", is_directory},
          {"size", nullptr}};
}

JsonArray old_listing(const routing::Call& call, const std::string& directory,
                      const PathDescriptions& descriptions) {
  JsonArray entries;
  for (const vcs::Child& child :
       history::list(call.session, directory, call.request.parameter("revision")).children) {
    JsonObject entry = listing_entry(directory, child.name, child.is_directory, descriptions);
    if (child.size) entry["size"] = *child.size;
    entries.emplace_back(std::move(entry));
  }
  return entries;
}

bool asks_for_unindexed_revision(const routing::Call& call) {
  const std::string_view revision = call.request.parameter("revision");
  return !history::is_indexed_revision(call.session, path_parameter(call.request), revision);
}

ContentForm form_of_file(const routing::Call& call) {
  if (asks_for_unindexed_revision(call)) return read_version(call).form;
  const service::File file =
      service::open_file(call.session, path_parameter(call.request), call.request.parameter("revision"));
  return file.blob() != nullptr ? file.blob()->form : ContentForm::binary;
}

JsonObject log_entry(const history::Entry& entry, bool with_files) {
  std::string tags;
  for (const std::string& tag : entry.tags) tags.append(tags.empty() ? "" : ", ").append(tag);
  std::vector<std::string> files;
  for (const vcs::Change& change : entry.commit.changes) {
    if (with_files && change.kind != vcs::Change::Kind::deleted) files.push_back("/" + change.path);
  }
  std::sort(files.begin(), files.end());
  JsonObject object;
  object["revision"] = entry.commit.id;
  object["date"] = entry.commit.time * 1000;
  object["author"] = entry.commit.author();
  object["tags"] = http::text_or_null(tags);
  object["message"] = trim(entry.commit.message);
  object["files"] = http::to_array(files);
  return object;
}

// What every line of each origin says.
std::vector<JsonObject> origin_entries(const std::vector<vcs::Commit>& origins) {
  std::vector<size_t> by_age(origins.size());
  std::iota(by_age.begin(), by_age.end(), 0);
  const auto age = [&](size_t origin) {
    return std::tuple(origins[origin].id.empty(), origins[origin].time, origin);
  };
  std::sort(by_age.begin(), by_age.end(), [&](size_t left, size_t right) { return age(left) < age(right); });
  std::vector<JsonObject> entries(origins.size());
  for (size_t rank = 0; rank < by_age.size(); ++rank) {
    const vcs::Commit& commit = origins[by_age[rank]];
    JsonObject& entry = entries[by_age[rank]];
    entry["revision"] = commit.id;
    entry["author"] = commit.author_name;
    entry["description"] = commit.id.empty() ? "not committed" : describe(commit);
    entry["version"] = std::to_string(rank + 1) + "/" + std::to_string(origins.size());
  }
  return entries;
}

}  // namespace

http::Response file_content(const routing::Call& call) {
  const http::Request& request = call.request;
  history::Version version = read_version(call);
  const bool is_text = version.form == ContentForm::text;
  const bool wants_lines = request.has_parameter("startLine") || request.has_parameter("endLine");
  const std::string_view accepted = request.header("accept");
  if (!is_text && (wants_lines || accepted == "text/plain")) {
    throw http::Refusal(406, version.path + " is not text; ask for all of it as application/octet-stream");
  }
  if (wants_lines) return http::plain_text(line_range(request, version.text));
  if (!is_text || accepted == "application/octet-stream") {
    return {.content_type = "application/octet-stream", .body = std::move(version.bytes)};
  }
  if (is_valid_utf8(version.bytes)) return http::plain_text(std::move(version.bytes));
  return {.content_type = "text/plain", .body = std::move(version.bytes)};
}

http::Response file_genre(const routing::Call& call) {
  const ContentForm form = form_of_file(call);
  if (form == ContentForm::binary)
    return http::plain_text(is_image(path_parameter(call.request)) ? "IMAGE" : "DATA");
  return http::plain_text(form == ContentForm::text ? "PLAIN" : "XREFABLE");
}

http::Response file_definitions(const routing::Call& call) {
  const history::Version version = read_version(call);
  const auto lines = split_lines(version.text);
  JsonArray entries;
  for (const lang::Definition& definition : history::outline(call.session, version)) {
    if (definition.kind == lang::Kind::declaration) continue;
    const std::string_view line = lines.at(definition.line - 1);
    entries.emplace_back(definition_entry(definition, line, line.data() - version.text.data()));
  }
  return http::json_response(std::move(entries));
}

http::Response listing(const routing::Call& call, const PathDescriptions& descriptions) {
  const std::string directory = path_parameter(call.request);
  if (call.session.project_of(directory) != nullptr && asks_for_unindexed_revision(call)) {
    return http::json_response(old_listing(call, directory, descriptions));
  }
  const std::string_view revision = call.request.parameter("revision");
  const auto children = service::list_directory(call.session, directory, revision);
  const std::vector<vcs::Commit> commits = history::last_commits(call.session, directory, revision, children);
  JsonArray entries;
  for (size_t i = 0; i < children.size(); ++i) {
    const service::DirectoryEntry& child = children[i];
    JsonObject entry = listing_entry(directory, child.name, !child.file, descriptions);
    entry["numLines"] = child.totals.lines;
    entry["loc"] = child.totals.code_lines;
    entry["date"] = (commits[i].id.empty() ? child.totals.modified : commits[i].time) * 1000;
    if (child.file && !commits[i].id.empty()) entry["description"] = describe(commits[i]);
    if (child.file) entry["size"] = child.totals.bytes;
    entries.emplace_back(std::move(entry));
  }
  return http::json_response(std::move(entries));
}

http::Response log(const routing::Call& call, const history::History& history) {
  const std::string path = path_parameter(call.request);
  const history::LogOptions options{.revision = std::string(call.request.parameter("revision")),
                                    .start = count_parameter(call.request, "start", 0),
                                    .count = count_parameter(call.request, "max", default_log_size),
                                    .needs_total = true};
  if (!history.has_history(call.session, path)) {
    if (!service::is_directory(call.session, path)) service::open_file(call.session, path);
    return {.status = 204};
  }
  const history::Log log = history.log(call.session, path, options);
  JsonArray entries;
  for (const history::Entry& entry : log.entries) entries.emplace_back(log_entry(entry, log.is_directory));
  return http::json_response(JsonObject{{"entries", std::move(entries)},
                                        {"start", options.start},
                                        {"count", options.count},
                                        {"total", log.total.value_or(0)}});
}

http::Response annotation(const routing::Call& call, const history::History& history) {
  const vcs::Blame blame =
      history.annotate(call.session, path_parameter(call.request), call.request.parameter("revision")).blame;
  const std::vector<JsonObject> origins = origin_entries(blame.origins);
  JsonArray lines;
  for (const vcs::Blame::Line& line : blame.lines) lines.emplace_back(origins.at(line.origin));
  return http::json_response(std::move(lines));
}

}  // namespace descry::api
