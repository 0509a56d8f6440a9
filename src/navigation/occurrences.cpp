#include "navigation/occurrences.h"

#include <algorithm>
#include <limits>
#include <map>
#include <utility>

#include "base/literal_finder.h"
#include "base/parallel.h"
#include "base/unicode.h"

namespace descry::navigation {
namespace {

// Files are read this many at a time, on all cores unless they are too few to be worth waking one for.
constexpr size_t files_read_together = 64;
constexpr size_t fewest_files_shared_out = 8;

// Takes the first file's sites off the front.
std::span<const Site> take_file(std::span<const Site>& sites) {
  size_t count = 1;
  while (count < sites.size() && sites[count].document == sites.front().document) ++count;
  return std::exchange(sites, sites.subspan(count)).first(count);
}

// Where one name stands, block by block.
class Finder {
 public:
  Finder(Resolver& resolver, std::string_view name, std::span<const Entity> targets)
      : workspace_(resolver.workspace()),
        name_(name),
        sought_(name.substr(0, name.starts_with("operator ") ? name.find(' ') : name.size())),
        finder_(sought_),
        spellings_(targets.size() == 1 && lang::is_local(targets.front()->kind)
                       ? in_scope_of(targets.front())
                       : workspace_.spellings(name)) {
    for (std::span<const Site> rest = spellings_.sites; !rest.empty();) {
      const store::DocumentId document = rest.front().document;
      const std::span<const Site> own = take_file(rest);
      const auto may_use = [&](const Entity& target) { return resolver.may_use(document, target); };
      if (targets.empty() || std::any_of(targets.begin(), targets.end(), may_use))
        sites_.insert(sites_.end(), own.begin(), own.end());
    }
    for (const Entity& target : targets) {
      for (const Cursor& use : resolver.stray_uses_of(target))
        strays_.emplace(sites_.emplace_back(Site{use.file().id(), use.block()}), use);
    }
    if (!strays_.empty()) sort_and_deduplicate(sites_);
  }

  const std::vector<Site>& sites() const { return sites_; }

  // Each is the sites of one file.
  void read_ahead(std::span<const std::span<const Site>> files) {
    std::vector<std::pair<SourceFile*, std::span<const Site>>> unread;
    for (const std::span<const Site> sites : files) {
      if (const auto* known = slot_of(sites.front()); known != nullptr && !*known)
        unread.emplace_back(&workspace_.file(sites.front().document), sites);
    }
    if (unread.size() < fewest_files_shared_out) return;
    parallel_for(unread.size(), [&](size_t at) {
      workspace_.session().cancellation().check();
      for (const Site& site : unread[at].second) spelled_at(*unread[at].first, site);
    });
  }

  // In order, and valid until the next call.
  std::span<const Spelling> in_block(SourceFile& file, const Site& site) {
    const std::span<const Spelling> spelled = spelled_at(file, site);
    const auto [first, end] = strays_.equal_range(site);
    if (first == end) return spelled;
    merged_.assign(spelled.begin(), spelled.end());
    for (auto stray = first; stray != end; ++stray)
      merged_.push_back({stray->second, {stray->second.token().begin, stray->second.token().end}});
    std::stable_sort(merged_.begin(), merged_.end(), [](const Spelling& left, const Spelling& right) {
      return left.place.end < right.place.end;
    });
    const auto is_same = [](const Spelling& left, const Spelling& right) {
      return left.first == right.first;
    };
    merged_.erase(std::unique(merged_.begin(), merged_.end(), is_same), merged_.end());
    return merged_;
  }

 private:
  Spellings& in_scope_of(const Entity& local) {
    SourceFile& file = *local.file;
    const Entity function = local->kind == lang::Kind::label ? file.function_at(local->line) : Entity();
    const Entity& scope = function ? function : local;
    lines_ = {scope->line, scope->end_line};
    for (uint32_t block = file.block_of_line(scope->line); block <= file.block_of_line(scope->end_line);
         ++block)
      of_local_.sites.push_back({file.id(), block});
    of_local_.by_site.resize(of_local_.sites.size());
    return of_local_;
  }

  // Null where only a compiler saw the name.
  std::optional<std::vector<Spelling>>* slot_of(const Site& site) {
    const std::vector<Site>& all = spellings_.sites;
    const auto found = std::lower_bound(all.begin(), all.end(), site);
    return found != all.end() && *found == site ? &spellings_.by_site[found - all.begin()] : nullptr;
  }

  std::span<const Spelling> spelled_at(SourceFile& file, const Site& site) {
    auto* slot = slot_of(site);
    if (slot == nullptr) return {};
    if (!*slot) *slot = read(file, site.block);
    return **slot;
  }

  std::vector<Spelling> read(SourceFile& file, uint32_t block) const {
    std::vector<Spelling> found;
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
      const uint32_t line = first.line();
      if (lines_.begin <= line && line <= lines_.end) found.push_back({first, place});
    }
    return found;
  }

  Workspace& workspace_;
  std::string_view name_;
  std::string_view sought_;
  LiteralFinder finder_;
  Range lines_{0, std::numeric_limits<uint32_t>::max()};
  Spellings of_local_;
  Spellings& spellings_;
  std::vector<Site> sites_;
  std::multimap<Site, Cursor> strays_;
  std::vector<Spelling> merged_;
};

// The sites of each file, nearest file first.
std::vector<std::span<const Site>> in_order_of_reading(Workspace& workspace, std::span<const Site> sites,
                                                       std::string_view name, std::string_view near,
                                                       ReferenceLimits limits) {
  const std::vector<Site>& definitions = workspace.sites(name).sites;
  std::vector<std::pair<int, std::span<const Site>>> files;
  for (std::span<const Site> rest = sites; !rest.empty();) {
    const store::DocumentId document = rest.front().document;
    // A name's definitions matter more than any of its uses, unless they would crowd those out.
    constexpr int defines_name = 1000;
    const bool defines = definitions.size() < limits.files / 2 && !sites_in(definitions, document).empty();
    files.emplace_back(nearness(workspace.view().catalog(), document, near) + (defines ? defines_name : 0),
                       take_file(rest));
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
  Finder finder(resolver, name, targets);
  const auto files = in_order_of_reading(workspace, finder.sites(), name,
                                         targets.empty() ? "" : targets.front().file->path(), limits);
  size_t room = limits.uses;
  for (size_t done = 0; done < files.size(); ++done) {
    if (done == limits.files) return files.size() - done;
    if (done % files_read_together == 0)
      finder.read_ahead(std::span(files).subspan(
          done, std::min({files_read_together, files.size() - done, limits.files - done})));
    SourceFile& file = workspace.file(files[done].front().document);
    for (const Site& site : files[done]) {
      for (const auto& [first, place] : finder.in_block(file, site)) {
        workspace.session().cancellation().check();
        if (room == 0) return files.size() - done;
        if (visit(first, place)) --room;
      }
    }
  }
  return 0;
}

}  // namespace descry::navigation
