#include "navigation/workspace.h"

#include <algorithm>

#include "base/unicode.h"
#include "store/trigrams.h"

namespace descry::navigation {

void sort_and_deduplicate(std::vector<Site>& sites) {
  if (!std::is_sorted(sites.begin(), sites.end())) std::sort(sites.begin(), sites.end());
  sites.erase(std::unique(sites.begin(), sites.end()), sites.end());
}

std::span<const Site> sites_in(std::span<const Site> sites, store::DocumentId document) {
  const auto first = std::lower_bound(sites.begin(), sites.end(), Site{document, 0});
  return {first, std::lower_bound(first, sites.end(), Site{document + 1, 0})};
}

std::vector<uint32_t> BlockSet::in(const store::View& view, store::DocumentId document) const {
  std::vector<uint32_t> numbers;
  const store::Document& record = view.catalog().document(document);
  if (keys_.empty() || record.kind != store::DocumentKind::file) return numbers;
  const store::Blob& blob = view.snapshot().segment(record.address.segment).blob(record.address.blob);
  const uint64_t first = uint64_t{record.address.segment} << 32 | blob.first_block;
  for (auto key = std::lower_bound(keys_.begin(), keys_.end(), first);
       key != keys_.end() && *key < first + blob.block_count; ++key) {
    numbers.push_back(*key - first);
  }
  return numbers;
}

Workspace::Workspace(const service::Session& session, service::Selection selection)
    : session_(&session),
      selection_(std::move(selection)),
      view_(session.view(selection_).at_revision(selection_.revision)),
      overlay_(exact::Overlay::open(session.data())) {}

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

void Workspace::for_each_entry(std::string_view word, const EntryVisitor& visit) const {
  const std::string folded = fold_case(word);
  for (uint32_t segment = 0; segment < view_.snapshot().segments.size(); ++segment) {
    view_.snapshot().segment(segment).dictionary().for_each_equal(folded,
                                                                  [&](const store::DictionaryEntry& entry) {
                                                                    if (entry.text == word)
                                                                      visit(segment, entry);
                                                                    return true;
                                                                  });
  }
}

void Workspace::add_sites(uint32_t segment, store::BlockId block, std::vector<Site>& sites) const {
  const store::Segment& stored = view_.snapshot().segment(segment);
  const store::BlobId blob = stored.blob_of(block);

  for (const store::DocumentId document : view_.catalog().documents_of({segment, blob})) {
    if (view_.contains(document)) sites.push_back({document, block - stored.blob(blob).first_block});
  }
}

const NameSites& Workspace::sites(std::string_view name) {
  if (const auto known = names_.find(name); known != names_.end()) return known->second;
  session_->cancellation().check();
  NameSites found;
  for_each_entry(name, [&](uint32_t segment, const store::DictionaryEntry& entry) {
    entry.definitions.for_each([&](store::BlockId block, unsigned payload) {
      const auto kind = static_cast<lang::Kind>(payload);
      if (lang::is_local(kind)) {
        found.locals.add(segment, block);
        return true;
      }
      const size_t before = found.sites.size();
      add_sites(segment, block, found.sites);
      for (const Site& site : std::span(found.sites).subspan(before)) {
        if (kind != lang::Kind::declaration) found.definitions.push_back(site);
        if (is_type(kind)) found.types.push_back(site);
        if (kind == lang::Kind::namespace_ || kind == lang::Kind::module) ++found.namespaces;
        if (kind == lang::Kind::typedef_ || kind == lang::Kind::macro) ++found.aliases;
      }
      return true;
    });
  });
  for (std::vector<Site>* list : {&found.sites, &found.definitions, &found.types})
    sort_and_deduplicate(*list);
  return names_.emplace(keys_.emplace_back(name), std::move(found)).first->second;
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

std::vector<Site> Workspace::sites_using(std::string_view word) const {
  std::vector<Site> found;
  for_each_entry(word, [&](uint32_t segment, const store::DictionaryEntry& entry) {
    entry.occurrences.for_each([&](store::BlockId block, unsigned usage) {
      if ((usage & store::in_code) != 0) add_sites(segment, block, found);
      return true;
    });
  });
  sort_and_deduplicate(found);
  return found;
}

BlockSet Workspace::blocks_using(std::string_view word, unsigned where) const {
  BlockSet found;
  for_each_entry(word, [&](uint32_t segment, const store::DictionaryEntry& entry) {
    entry.occurrences.for_each([&](store::BlockId block, unsigned usage) {
      if ((usage & where) != 0) found.add(segment, block);
      return true;
    });
  });
  return found;
}

Spellings& Workspace::spellings(std::string_view name) {
  if (const auto known = spellings_.find(name); known != spellings_.end()) return known->second;
  Spellings found{sites_using(longest_word_of(name))};
  found.by_site.resize(found.sites.size());
  return spellings_.emplace(keys_.emplace_back(name), std::move(found)).first->second;
}

std::vector<Entity> Workspace::select(std::span<const Site> sites, const Filter& accepts) {
  std::vector<Entity> found;

  for (const Site& site : sites) {
    session_->cancellation().check();
    const store::BlobAddress address = view_.catalog().document(site.document).address;
    const store::Segment& segment = view_.snapshot().segment(address.segment);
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
