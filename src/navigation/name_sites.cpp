#include "navigation/name_sites.h"

#include <algorithm>
#include <boost/sort/pdqsort/pdqsort.hpp>

#include "base/unicode.h"

namespace descry::navigation {
namespace {

using lang::Kind;

constexpr uint32_t bit(As role, bool is_set = true) { return is_set ? 1U << static_cast<unsigned>(role) : 0; }

uint32_t roles_of_definition(unsigned payload) {
  const auto kind = static_cast<Kind>(payload);
  if (lang::is_local(kind)) return bit(As::local);
  const uint32_t naming = bit(As::type, is_type(kind)) |
                          bit(As::module, kind == Kind::namespace_ || kind == Kind::module) |
                          bit(As::alias, kind == Kind::typedef_ || kind == Kind::macro);
  return bit(As::symbol) | bit(As::definition, kind != Kind::declaration) | naming |
         bit(As::type_name, naming != 0);
}

uint32_t roles_of_occurrence(unsigned usage) {
  return bit(As::code, store::is_in_code(usage)) | bit(As::call, store::may_be_called(usage)) |
         bit(As::prose, store::may_be_outside_code(usage));
}

}  // namespace

void sort_and_deduplicate(std::vector<Site>& sites) {
  boost::sort::pdqsort_branchless(sites.begin(), sites.end(),
                                  [](Site left, Site right) { return left.key() < right.key(); });
  sites.erase(std::unique(sites.begin(), sites.end()), sites.end());
}

std::span<const Site> sites_in(std::span<const Site> sites, store::DocumentId document) {
  const auto first = std::lower_bound(sites.begin(), sites.end(), Site{document, 0});
  return {first, std::lower_bound(first, sites.end(), Site{document + 1, 0})};
}

NameSites::NameSites(const store::View& view, std::string_view name)
    : view_(view), name_(name), folded_(fold_case(name)), segments_(view.snapshot().segments.size()) {}

void NameSites::look_up(Range segments) {
  std::vector<store::DictionaryEntry*> entries;
  std::vector<const store::Dictionary*> dictionaries;
  for (uint32_t segment = segments.begin; segment < segments.end; ++segment) {
    if (segments_.at(segment).entry) continue;
    entries.push_back(&segments_[segment].entry.emplace());
    dictionaries.push_back(&view_.snapshot().segment(segment).dictionary());
  }
  store::for_each_equal_in(dictionaries, folded_, [&](size_t at, const store::DictionaryEntry& entry) {
    if (entry.text == name_) *entries[at] = {name_, entry.occurrences, entry.definitions};
  });
}

std::span<const NameSites::Posting> NameSites::postings(uint32_t segment, As role) {
  InSegment& known = segments_.at(segment);
  if (!known.entry) look_up({segment, segment + 1});
  const auto unpack = [](const auto& packed, const auto& roles_of,
                         std::optional<std::vector<Posting>>& list) {
    if (list) return std::span(*list);
    list.emplace().reserve(packed.weight());
    packed.for_each([&](store::BlockId block, unsigned payload) {
      if (list->empty() || list->back().block != block) list->push_back({block, 0});
      list->back().roles |= roles_of(payload);
      return true;
    });
    return std::span(*list);
  };
  return role < As::code ? unpack(known.entry->definitions, roles_of_definition, known.definitions)
                         : unpack(known.entry->occurrences, roles_of_occurrence, known.occurrences);
}

template <class Visit>
bool NameSites::for_each_site(As role, const Visit& visit) {
  look_up({0, static_cast<uint32_t>(segments_.size())});
  for (uint32_t number = 0; number < segments_.size(); ++number) {
    const store::Segment& segment = view_.snapshot().segment(number);
    for (const auto [block, roles] : postings(number, role)) {
      if ((roles & bit(role)) == 0) continue;
      const store::BlobId blob = segment.blob_of(block);
      for (const store::DocumentId document : view_.catalog().documents_of({number, blob})) {
        if (view_.contains(document) && !visit(Site{document, block - segment.blob(blob).first_block}))
          return false;
      }
    }
  }
  return true;
}

const std::vector<Site>& NameSites::all(As role) {
  has_more_than(SIZE_MAX, role);
  return *lists_[static_cast<size_t>(role)];
}

bool NameSites::has_more_than(size_t count, As role) {
  std::optional<std::vector<Site>>& list = lists_[static_cast<size_t>(role)];
  size_t& least = least_counts_[static_cast<size_t>(role)];
  if (list || least > count) return least > count;
  std::vector<Site> found;
  const bool is_all = for_each_site(role, [&](Site site) {
    found.push_back(site);
    return found.size() <= count;
  });
  least = found.size();
  if (is_all) sort_and_deduplicate(list.emplace(std::move(found)));
  return !is_all;
}

std::vector<Site> NameSites::in(store::DocumentId document, As role) {
  if (const std::optional<std::vector<Site>>& list = lists_[static_cast<size_t>(role)]) {
    const std::span<const Site> own = sites_in(*list, document);
    return {own.begin(), own.end()};
  }
  std::vector<Site> found;
  const store::Document& record = view_.catalog().document(document);
  if (record.kind != store::DocumentKind::file) return found;
  const std::span<const Posting> all = postings(record.address.segment, role);
  if (all.empty()) return found;
  const store::Blob& blob = view_.snapshot().segment(record.address.segment).blob(record.address.blob);
  for (auto posting = std::partition_point(all.begin(), all.end(),
                                           [&](Posting each) { return each.block < blob.first_block; });
       posting != all.end() && posting->block < blob.end_block(); ++posting) {
    if ((posting->roles & bit(role)) != 0) found.push_back({document, posting->block - blob.first_block});
  }
  return found;
}

}  // namespace descry::navigation
