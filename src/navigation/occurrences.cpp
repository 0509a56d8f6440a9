#include "navigation/occurrences.h"

#include <algorithm>
#include <limits>

#include "base/unicode.h"

namespace descry::navigation {
namespace {

constexpr Range all_lines{1, std::numeric_limits<uint32_t>::max()};

// The longest word in a name such as "~Value" or "make-list", which the dictionary has.
std::string_view key_word_of(std::string_view name) {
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

// Returns false once `room` has run out before the block's end.
bool visit_block(const Cancellation& cancellation, SourceFile& file, uint32_t block, std::string_view name,
                 Range lines, size_t& room, const OccurrenceVisitor& visit) {
  const std::string_view text = file.block(block).text;
  const std::string_view sought =
      name.substr(0, name.starts_with("operator ") ? name.find(' ') : name.size());
  for (size_t at = text.find(sought); at != std::string_view::npos;
       at = text.find(sought, at + sought.size())) {
    Range place{static_cast<uint32_t>(at), static_cast<uint32_t>(at + sought.size())};
    if (!is_word_boundary(text, place.begin) || !is_word_boundary(text, place.end)) continue;
    cancellation.check();
    const Cursor first = file.cursor_from(block, place.begin);
    if (!first || first.block() != block || first.token().end > place.end ||
        first.token().begin + 1 < place.begin ||
        !(first.is_word() || first.is(lang::TokenKind::punctuation))) {
      continue;
    }
    if (sought != name) {
      const Entity defined = file.defined_at(first);
      if (!defined || defined->name != name) continue;
      place = defined->place;
    }
    if (first.line() < lines.begin || first.line() > lines.end) continue;
    if (room == 0) return false;
    if (visit(first, place)) --room;
  }
  return true;
}

}  // namespace

size_t for_each_occurrence(Workspace& workspace, std::string_view name, std::string_view near,
                           ReferenceLimits limits, const OccurrenceVisitor& visit) {
  const std::vector<Site> sites = workspace.sites_using(key_word_of(name));
  const std::vector<Site>& definitions = workspace.sites(name).sites;
  std::vector<std::pair<int, std::span<const Site>>> files;
  for (std::span<const Site> rest = sites; !rest.empty(); rest = rest.subspan(files.back().second.size())) {
    const store::DocumentId document = rest.front().document;
    // A name's definitions matter more than any of its uses, unless they would crowd those out.
    constexpr int defines_name = 1000;
    const bool defines = definitions.size() < limits.files / 2 && !sites_in(definitions, document).empty();
    files.emplace_back(nearness(workspace.view().catalog(), document, near) + (defines ? defines_name : 0),
                       sites_in(rest, document));
  }
  std::sort(files.begin(), files.end(), [](const auto& left, const auto& right) {
    return left.first != right.first ? left.first > right.first : left.second.front() < right.second.front();
  });

  size_t room = limits.uses;
  for (size_t done = 0; done < files.size(); ++done) {
    if (done == limits.files) return files.size() - done;
    SourceFile& file = workspace.file(files[done].second.front().document);
    for (const Site& site : files[done].second) {
      if (!visit_block(workspace.session().cancellation(), file, site.block, name, all_lines, room, visit))
        return files.size() - done;
    }
  }
  return 0;
}

size_t for_each_occurrence(Workspace& workspace, const Entity& entity, ReferenceLimits limits,
                           const OccurrenceVisitor& visit) {
  SourceFile& file = *entity.file;
  if (!lang::is_local(entity->kind))
    return for_each_occurrence(workspace, entity->name, file.path(), limits, visit);
  Range lines{entity->line, entity->end_line};
  if (const Entity function = file.function_at(entity->line); function && entity->kind == lang::Kind::label) {
    lines = {function->line, function->end_line};
  }
  for (uint32_t block = file.block_of_line(lines.begin); block <= file.block_of_line(lines.end); ++block) {
    if (!visit_block(workspace.session().cancellation(), file, block, entity->name, lines, limits.uses,
                     visit))
      return 1;
  }
  return 0;
}

}  // namespace descry::navigation
