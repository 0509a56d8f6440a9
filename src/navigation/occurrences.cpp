#include "navigation/occurrences.h"

#include <algorithm>
#include <map>

#include "base/literal_finder.h"
#include "base/unicode.h"

namespace descry::navigation {
namespace {

struct Found {
  Cursor first;
  Range place;
};

// Where one name stands, block by block.
class Finder {
 public:
  Finder(Resolver& resolver, std::string_view name, std::span<const Entity> targets)
      : name_(name),
        sought_(name.substr(0, name.starts_with("operator ") ? name.find(' ') : name.size())),
        finder_(sought_) {
    if (targets.size() == 1 && lang::is_local(targets.front()->kind)) {
      keep_to_scope_of(targets.front());
    } else {
      sites_ = resolver.workspace().sites_using(longest_word_of(name));
    }
    std::erase_if(sites_, [&](const Site& site) {
      return !targets.empty() && std::none_of(targets.begin(), targets.end(), [&](const Entity& target) {
        return resolver.may_use(site.document, target);
      });
    });
    for (const Entity& target : targets) {
      for (const Cursor& use : resolver.stray_uses_of(target))
        strays_.emplace(sites_.emplace_back(Site{use.file().id(), use.block()}), use);
    }
    if (!strays_.empty()) sort_and_deduplicate(sites_);
  }

  const std::vector<Site>& sites() const { return sites_; }

  // In order.
  std::vector<Found> in_block(SourceFile& file, uint32_t block) const {
    std::vector<Found> found;
    if (scope_file_ == nullptr || scope_file_ == &file) add_spelled(file, block, found);
    const auto [first, end] = strays_.equal_range({file.id(), block});
    if (first == end) return found;
    for (auto stray = first; stray != end; ++stray)
      found.push_back({stray->second, {stray->second.token().begin, stray->second.token().end}});
    std::stable_sort(found.begin(), found.end(),
                     [](const Found& left, const Found& right) { return left.place.end < right.place.end; });
    const auto is_same = [](const Found& left, const Found& right) { return left.first == right.first; };
    found.erase(std::unique(found.begin(), found.end(), is_same), found.end());
    return found;
  }

 private:
  void keep_to_scope_of(const Entity& local) {
    SourceFile& file = *local.file;
    const Entity function = local->kind == lang::Kind::label ? file.function_at(local->line) : Entity();
    const Entity& scope = function ? function : local;
    scope_file_ = &file;
    lines_ = {scope->line, scope->end_line};
    for (uint32_t block = file.block_of_line(lines_.begin); block <= file.block_of_line(lines_.end); ++block)
      sites_.push_back({file.id(), block});
  }

  void add_spelled(SourceFile& file, uint32_t block, std::vector<Found>& found) const {
    const std::string_view text = file.block(block).text;
    for (size_t at = finder_.find(text); at != std::string_view::npos;
         at = finder_.find(text, at + sought_.size())) {
      Range place{static_cast<uint32_t>(at), static_cast<uint32_t>(at + sought_.size())};
      if (!is_word_boundary(text, place.begin) || !is_word_boundary(text, place.end)) continue;
      const Cursor first = file.cursor_from(block, place.begin);
      if (!first || first.block() != block || first.token().end > place.end ||
          first.token().begin + 1 < place.begin ||
          !(first.is_word() || first.is(lang::TokenKind::punctuation))) {
        continue;
      }
      if (sought_ != name_) {
        const Entity defined = file.defined_at(first);
        if (!defined || defined->name != name_) continue;
        place = defined->place;
      }
      if (scope_file_ == nullptr || (lines_.begin <= first.line() && first.line() <= lines_.end))
        found.push_back({first, place});
    }
  }

  std::string_view name_;
  std::string_view sought_;
  LiteralFinder finder_;
  const SourceFile* scope_file_ = nullptr;  // Of a local.
  Range lines_;
  std::vector<Site> sites_;
  std::multimap<Site, Cursor> strays_;
};

// The sites of each file, nearest file first.
std::vector<std::span<const Site>> in_order_of_reading(Workspace& workspace, std::span<const Site> sites,
                                                       std::string_view name, std::string_view near,
                                                       ReferenceLimits limits) {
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
  std::vector<std::span<const Site>> ordered;
  ordered.reserve(files.size());
  for (const auto& [score, own] : files) ordered.push_back(own);
  return ordered;
}

}  // namespace

size_t for_each_occurrence(Resolver& resolver, std::string_view name, std::span<const Entity> targets,
                           ReferenceLimits limits, const OccurrenceVisitor& visit) {
  Workspace& workspace = resolver.workspace();
  const Finder finder(resolver, name, targets);
  const auto files = in_order_of_reading(workspace, finder.sites(), name,
                                         targets.empty() ? "" : targets.front().file->path(), limits);
  size_t room = limits.uses;
  for (size_t done = 0; done < files.size(); ++done) {
    if (done == limits.files) return files.size() - done;
    SourceFile& file = workspace.file(files[done].front().document);
    for (const Site& site : files[done]) {
      for (const auto& [first, place] : finder.in_block(file, site.block)) {
        workspace.session().cancellation().check();
        if (room == 0) return files.size() - done;
        if (visit(first, place)) --room;
      }
    }
  }
  return 0;
}

}  // namespace descry::navigation
