#include "navigation/occurrences.h"

#include <algorithm>
#include <utility>

#include "base/parallel.h"
#include "base/unicode.h"

namespace descry::navigation {
namespace {

// Less work than this is not worth waking a core for. Resolving a name costs far more than finding it.
constexpr size_t fewest_files_to_resolve = 3;
constexpr size_t fewest_files_to_search = 8;
// Each member reads the same headers again.
constexpr size_t largest_crew = 8;

}  // namespace

OccurrenceSearch::OccurrenceSearch(Crew& crew, std::string_view name, std::span<const Entity> targets,
                                   ReferenceLimits limits, Sought sought)
    : crew_(crew),
      name_(name),
      spelling_(name.substr(0, name.starts_with("operator ") ? name.find(' ') : name.size())),
      sought_(sought),
      finder_(spelling_),
      limits_(limits),
      targets_(1) {
  for (const Entity& target : targets) targets_.front().push_back({targets_.front().size(), target});
  find_sites(targets);
  order_files(targets.empty() ? "" : targets.front().file->path());
}

void OccurrenceSearch::find_sites(std::span<const Entity> targets) {
  Resolver& resolver = crew_.lead();
  if (targets.size() == 1 && lang::is_local(targets.front()->kind)) {
    const Entity& local = targets.front();
    SourceFile& file = *local.file;
    const Entity function = local->kind == lang::Kind::label ? file.function_at(local->line) : Entity();
    const Entity& scope = function ? function : local;
    lines_ = {scope->line, scope->end_line};
    for (uint32_t block = file.block_of_line(lines_.begin); block <= file.block_of_line(lines_.end); ++block)
      sites_.push_back({file.id(), block});
  } else {
    const std::string_view word = longest_word_of(name_);
    sites_ =
        resolver.workspace().sites(word).all(sought_ == Sought::calls && word == name_ ? As::call : As::code);
  }
  for (const Entity& target : targets) {
    for (const Cursor& use : resolver.stray_uses_of(target))
      strays_.emplace(sites_.emplace_back(Site{use.file().id(), use.block()}), use.token().begin);
  }
  if (!strays_.empty()) sort_and_deduplicate(sites_);
}

void OccurrenceSearch::order_files(std::string_view near) {
  Resolver& resolver = crew_.lead();
  const std::vector<Target>& targets = targets_.front();
  for (size_t at = 0; at < sites_.size(); ++at) {
    const store::DocumentId document = sites_[at].document;
    const auto may_use = [&](const Target& target) { return resolver.may_use(document, target.entity); };
    const bool is_next_file = at == 0 || sites_[at - 1].document != document;
    if (is_next_file && (targets.empty() || std::any_of(targets.begin(), targets.end(), may_use)))
      files_.push_back(document);
  }

  // A name's definitions matter more than any of its uses, unless they would crowd those out.
  constexpr int defines_name = 1000;
  NameSites& definitions = resolver.workspace().sites(name_);
  const bool definitions_are_few =
      limits_.files > 1 && !definitions.has_more_than(limits_.files / 2 - 1, As::symbol);
  std::vector<std::pair<int, store::DocumentId>> ranked;
  ranked.reserve(files_.size());
  for (const store::DocumentId document : files_) {
    const bool defines = definitions_are_few && !sites_in(definitions.all(As::symbol), document).empty();
    ranked.emplace_back(
        -nearness(resolver.workspace().view().catalog(), document, near) - (defines ? defines_name : 0),
        document);
  }
  std::sort(ranked.begin(), ranked.end());
  std::transform(ranked.begin(), ranked.end(), files_.begin(), [](const auto& file) { return file.second; });
}

// A member always gets the same files, so an answer cannot depend on timing.
void OccurrenceSearch::read_files(size_t first, size_t count, const Visitor& visit) {
  const size_t fewest = targets_.front().empty() ? fewest_files_to_search : fewest_files_to_resolve;
  const size_t members = std::clamp<size_t>(count / fewest, 1, std::min(core_count(), largest_crew));
  while (targets_.size() < members) {
    Resolver& member = crew_.member(targets_.size());
    std::vector<Target> own = targets_.front();
    for (Target& target : own) target.entity = member.own_copy_of(target.entity);
    targets_.push_back(std::move(own));
  }
  parallel_for(members, [&](size_t member) {
    for (size_t file = first + member; file < first + count; file += members)
      read_file(crew_.member(member), targets_[member], file, visit);
  });
}

void OccurrenceSearch::read_file(Resolver& resolver, std::span<const Target> targets, size_t number,
                                 const Visitor& visit) const {
  Workspace& workspace = resolver.workspace();
  const store::DocumentId document = files_[number];
  std::vector<Target> usable;
  std::copy_if(targets.begin(), targets.end(), std::back_inserter(usable),
               [&](const Target& target) { return resolver.may_use(document, target.entity); });
  // Unless names are resolved, nothing needs the file again, and its memory is best reused while it is warm.
  std::optional<SourceFile> passing;
  SourceFile& file = targets.empty() ? passing.emplace(workspace.session(), document, workspace.overlay())
                                     : workspace.file(document);
  for (const Site site : sites_in(sites_, document)) {
    for (const auto& [first, place] : spellings_in(file, site)) {
      workspace.session().cancellation().check();
      if (!visit(number, {resolver, usable, first, place})) return;
    }
  }
}

std::vector<std::pair<Cursor, Range>> OccurrenceSearch::spellings_in(SourceFile& file, Site site) const {
  std::vector<std::pair<Cursor, Range>> found;
  const std::string_view text = file.block(site.block).text;
  for (size_t at = finder_.find(text); at != std::string_view::npos;
       at = finder_.find(text, at + spelling_.size())) {
    Range place{static_cast<uint32_t>(at), static_cast<uint32_t>(at + spelling_.size())};
    if (!is_word_boundary(text, place.begin) || !is_word_boundary(text, place.end)) continue;
    if (sought_ == Sought::calls && file.noted_at(site.block, place)) continue;
    const Cursor first = file.cursor_from(site.block, place.begin);
    if (!first || first.block() != site.block || first.token().end > place.end ||
        first.token().begin + 1 < place.begin ||
        !(first.is_word() || first.is(lang::TokenKind::punctuation))) {
      continue;
    }
    if (spelling_ != name_) {
      const Entity defined = file.defined_at(first);
      if (!defined || defined->name != name_) continue;
      place = defined->place;
    }
    const uint32_t line = first.line();
    if (lines_.begin <= line && line <= lines_.end) found.emplace_back(first, place);
  }

  const auto [first_stray, last_stray] = strays_.equal_range(site);
  if (first_stray == last_stray) return found;
  for (auto stray = first_stray; stray != last_stray; ++stray) {
    const Cursor use = file.cursor_from(site.block, stray->second);
    found.emplace_back(use, Range{use.token().begin, use.token().end});
  }
  std::stable_sort(found.begin(), found.end(),
                   [](const auto& left, const auto& right) { return left.second.end < right.second.end; });
  const auto is_same = [](const auto& left, const auto& right) { return left.first == right.first; };
  found.erase(std::unique(found.begin(), found.end(), is_same), found.end());
  return found;
}

}  // namespace descry::navigation
