#include "navigation/exact_names.h"

#include <algorithm>

namespace descry::navigation {
namespace {

using exact::Occurrence;
using exact::Role;
using Occurrences = std::span<const Occurrence>;

// A namespace is defined wherever it is opened.
constexpr size_t max_entities = 20;

Occurrences occurrences_at(const Entity& entity) {
  return entity.file->exact_at(entity.block, entity->place.begin);
}

// A click anywhere in "~Value" or "operator new" is on the definition.
Occurrences occurrences_at(const Cursor& name) {
  if (name.file().exact().empty()) return {};
  const Entity defined = name.file().defined_at(name);
  const Occurrences found =
      defined ? occurrences_at(defined) : name.file().exact_at(name.block(), name.token().begin);
  // A constructor's definition also names its class.
  return !found.empty() && found.front().kind == lang::Kind::function &&
                 found.front().role <= Role::declaration
             ? found.first(1)
             : found;
}

}  // namespace

bool is_compiled_definition(const Entity& entity) {
  const Occurrences here = occurrences_at(entity);
  return !here.empty() && here.front().role == Role::definition;
}

std::optional<bool> are_one_symbol(const Entity& left, const Entity& right) {
  const Occurrences ours = occurrences_at(left);
  const Occurrences theirs = occurrences_at(right);
  if (ours.empty() || theirs.empty()) return std::nullopt;
  return ours.front().symbol == theirs.front().symbol;
}

Cursor ExactNames::cursor_at(const exact::Mention& mention) {
  const std::optional<store::DocumentId> document =
      workspace_.overlay()->document_of(workspace_.view(), mention);
  if (!document || workspace_.file(*document).exact().empty()) return {};
  return workspace_.file(*document).cursor_at(mention.offset);
}

std::vector<Entity> ExactNames::entities_of(exact::SymbolId symbol, const SourceFile& from) {
  const exact::Overlay& overlay = *workspace_.overlay();
  std::vector<std::tuple<Role, int, const exact::Mention*>> ranked;
  for (const exact::Mention& mention : overlay.mentions_of(symbol)) {
    if (mention.role > Role::declaration) break;
    if (const std::optional<store::DocumentId> document = overlay.document_of(workspace_.view(), mention))
      ranked.emplace_back(Role{mention.role}, -nearness(workspace_.view().catalog(), *document, from.path()),
                          &mention);
  }
  std::sort(ranked.begin(), ranked.end());
  std::vector<Entity> found;
  bool has_lost_nearest = false;
  for (const auto& [role, distance, mention] : ranked) {
    if (found.size() == max_entities || (role == Role::declaration && !found.empty())) break;
    // A farther definition may belong to another program, so it cannot stand in for one that has changed.
    if (has_lost_nearest && role == Role::definition) continue;
    const Cursor name = cursor_at(*mention);
    has_lost_nearest |= !name && found.empty();
    const Entity entity = name ? name.file().defined_at(name) : Entity();
    if (entity && (found.empty() || found.back().file != entity.file)) found.push_back(entity);
  }
  return found;
}

std::vector<Entity> ExactNames::meanings_of(const Cursor& name) {
  for (const Occurrence& occurrence : occurrences_at(name)) {
    if (const Entity defined = name.file().defined_at(name); defined && occurrence.role == Role::definition)
      return {defined};
    if (std::vector<Entity> found = entities_of(occurrence.symbol, name.file()); !found.empty()) return found;
  }
  return {};
}

std::optional<bool> ExactNames::means(const Cursor& name, const Entity& target) {
  const Occurrences used = occurrences_at(name);
  const Occurrences defined = used.empty() ? used : occurrences_at(target);
  if (defined.empty()) return std::nullopt;
  const exact::SymbolId symbol = defined.front().symbol;
  if (std::none_of(used.begin(), used.end(), [&](const Occurrence& each) { return each.symbol == symbol; }))
    return false;
  if (&name.file() == target.file || defined.front().kind == lang::Kind::namespace_) return true;
  // Separate programs may each define the symbol. A file that does so means its own.
  const Occurrences all = name.file().exact();
  return std::none_of(all.begin(), all.end(),
                      [&](const Occurrence& each) {
                        return each.symbol == symbol && each.role == Role::definition;
                      }) ||
         defined.front().role != Role::definition;
}

std::vector<Cursor> ExactNames::stray_uses_of(const Entity& entity) {
  const Occurrences defined = occurrences_at(entity);
  if (defined.empty()) return {};
  const exact::SymbolId symbol = defined.front().symbol;
  std::vector<Cursor> uses;
  for (const exact::Mention& mention : workspace_.overlay()->mentions_of(symbol)) {
    if (mention.role == Role::stray_use) uses.push_back(cursor_at(mention));
  }
  if (lang::is_local(entity->kind)) {
    for (const Occurrence& occurrence : entity.file->exact()) {
      if (occurrence.symbol == symbol) uses.push_back(entity.file->cursor_at(occurrence.offset));
    }
  }
  std::erase(uses, Cursor());
  return uses;
}

}  // namespace descry::navigation
