#include "navigation/workspace.h"

#include <algorithm>

#include "base/unicode.h"
#include "store/trigrams.h"

namespace descry::navigation {

Workspace::Workspace(const service::Session& session, service::Selection selection,
                     std::shared_ptr<const store::View> view, std::shared_ptr<const exact::Overlay> overlay)
    : session_(&session),
      selection_(std::move(selection)),
      view_(std::move(view)),
      overlay_(std::move(overlay)) {}

Workspace::Workspace(const service::Session& session, const service::Selection& selection)
    : Workspace(session, selection,
                std::make_shared<store::View>(session.view(selection).at_revision(selection.revision)),
                exact::Overlay::open(session.data())) {}

Workspace Workspace::round(const service::Session& session, std::string_view path,
                           std::string_view revision) {
  const service::File file = service::open_file(session, path, revision);
  return {session, {.projects = {file.project().name}, .revision = std::string(revision)}};
}

query::Search Workspace::search(syntax::Term term) const {
  return session_->search(syntax::leaf(std::move(term)), selection_, {.rendered_files = false});
}

SourceFile& Workspace::file(store::DocumentId id) {
  return files_.try_emplace(id, *session_, id, overlay()).first->second;
}

SourceFile& Workspace::file(std::string_view path) {
  return file(service::open_file(*session_, path, revision()).id());
}

NameSites& Workspace::sites(std::string_view name) {
  if (const auto known = names_.find(name); known != names_.end()) return *known->second;
  session_->cancellation().check();
  auto sites = std::make_unique<NameSites>(view(), name);
  const std::string_view lasting_name = sites->name();
  return *names_.emplace(lasting_name, std::move(sites)).first->second;
}

std::vector<Entity> Workspace::entities(std::string_view name, store::DocumentId document, As role) {
  return entities(name, sites(name).in(document, role));
}

std::vector<Entity> Workspace::entities(std::string_view name, std::span<const Site> sites) {
  std::vector<Entity> found;
  for (const Site& site : sites) {
    SourceFile& source = file(site.document);
    for (const store::BlockDefinition& definition : source.block(site.block).definitions) {
      if (definition.name == name && definition.place.size() > 0 && !lang::is_local(definition.kind)) {
        found.push_back({&source, site.block, &definition});
      }
    }
  }
  return found;
}

bool Workspace::has_entity(std::string_view name, As role, const std::function<bool(const Entity&)>& test) {
  const std::vector<Site>& all = sites(name).all(role);
  return std::any_of(all.begin(), all.end(), [&](const Site& site) {
    const std::vector<Entity> found = entities(name, {&site, 1});
    return std::any_of(found.begin(), found.end(), test);
  });
}

std::vector<Entity> Workspace::select(std::span<const Site> sites, const Filter& accepts) {
  std::vector<Entity> found;
  for (const Site& site : sites) {
    session_->cancellation().check();
    const store::BlobAddress address = view().catalog().document(site.document).address;
    const store::Segment& segment = view().snapshot().segment(address.segment);
    scratch_.load(segment, segment.blob(address.blob).first_block + site.block);
    for (size_t at = 0; at < scratch_.definitions.size(); ++at) {
      const store::BlockDefinition& definition = scratch_.definitions[at];
      if (definition.place.size() == 0 || lang::is_local(definition.kind) || !accepts(definition)) continue;
      SourceFile& source = file(site.document);
      found.push_back({&source, site.block, &source.block(site.block).definitions[at]});
    }
  }
  return found;
}

int nearness(const store::Catalog& catalog, store::DocumentId document, std::string_view from) {
  constexpr int same_file = 100;
  constexpr int same_stem = 20;
  constexpr int same_directory = 6;
  const std::string_view path = catalog.path(document);
  const auto* parting = path.begin() + store::shared_prefix_size(path, from);
  const auto shared = static_cast<int>(std::count(path.begin(), parting, '/'));
  const auto below = static_cast<int>(std::count(parting, path.end(), '/'));
  return (path == from ? same_file : 0) + (stem_of(path) == stem_of(from) ? same_stem : 0) +
         same_directory * (shared - static_cast<int>(catalog.document(document).role)) - below;
}

std::string_view longest_word_of(std::string_view name) {
  std::string_view longest;
  for (size_t at = 0, begin = 0; at < name.size();) {
    const Character character = character_at(name, at);
    const CharacterClass kind = class_of(character.code);
    if (kind == CharacterClass::ideograph && longest.empty()) longest = name.substr(at, character.size);
    at += character.size;
    if (kind != CharacterClass::word) begin = at;
    if (at - begin > longest.size()) longest = name.substr(begin, at - begin);
  }
  return longest;
}

std::string_view stem_of(std::string_view path) {
  const std::string_view name = file_name_of(path);
  return name.substr(0, name.find('.', 1));
}

}  // namespace descry::navigation
