#include "history/version.h"

#include <fmt/core.h>

#include "base/unicode.h"
#include "content/content.h"
#include "history/history.h"
#include "service/files.h"
#include "tags/definition_finder.h"

namespace descry::history {
namespace {

std::string_view encoding_for(const service::Session& session, std::string_view path) {
  const config::Indexing& indexing = session.config().indexing;
  const store::Project* own = session.project_of(path);
  for (const config::Project& project : indexing.projects) {
    if (own != nullptr && project.name == own->name && !project.encoding.empty()) return project.encoding;
  }
  return indexing.encoding;
}

Version indexed_version(const service::Session& session, std::string_view path, std::string_view revision) {
  const service::File file = service::open_file(session, path, revision);
  if (file.document().kind == store::DocumentKind::link) {
    Version link = decode(session, file.path(), std::string(file.note()));
    link.revision = revision;
    return link;
  }
  if (file.blob() == nullptr) {
    throw Error(ErrorKind::not_found,
                fmt::format("/{} was not indexed: {}", to_valid_utf8(file.path()), file.note()));
  }
  return {std::string(file.path()), std::string(revision), true, file.bytes(), file.text(),
          file.blob()->form,        &file.language()};
}

}  // namespace

Version decode(const service::Session& session, std::string_view path, std::string bytes) {
  std::string buffer;
  const content::Content content =
      content::read(path, bytes, {session.languages(), encoding_for(session, path)}, buffer);
  Version version{.path = std::string(path),
                  .text = std::string(content.text),
                  .form = content.format.form,
                  .language = content.language};
  version.bytes = std::move(bytes);
  return version;
}

std::optional<Version> committed_version(const Subject& file) {
  if (file.is_directory || file.revision.empty()) return std::nullopt;
  std::optional<std::string> bytes = file.repository().read(file.revision, file.repository_path);
  if (!bytes) return std::nullopt;
  Version version = decode(file.access.session(), file.path, std::move(*bytes));
  version.revision = file.revision;
  return version;
}

bool is_indexed_revision(const service::Session& session, std::string_view path, std::string_view revision) {
  return revision.empty() || indexed_revision(session, service::normalize_path(path), revision) != nullptr;
}

Version read(const service::Session& session, std::string_view path, std::string_view revision) {
  if (is_indexed_revision(session, path, revision)) return indexed_version(session, path, revision);
  const Subject file = Subject::open(session, path, revision);
  std::optional<Version> version = committed_version(file);
  if (!version) file.throw_absent();
  return std::move(*version);
}

std::vector<lang::Definition> outline(const service::Session& session, const Version& version) {
  if (version.is_indexed) return service::open_file(session, version.path, version.revision).definitions();
  lang::LexerState state;
  std::vector<lang::Token> regions;
  lang::find_regions(*version.language, version.text, state, regions);
  return tags::DefinitionFinder(session.config().indexing.ctags)
      .find(*version.language, version.text, regions)
      .definitions;
}

std::string commit_of(const service::Session& session, std::string_view path) {
  const std::optional<Subject> file = Subject::find(session, path, "");
  const std::optional<Version> committed = file ? committed_version(*file) : std::nullopt;
  return committed && committed->text == read(session, path, "").text &&
                 committed->form != ContentForm::binary
             ? committed->revision
             : "";
}

}  // namespace descry::history
