#include "suggest/vocabulary.h"

#include <algorithm>
#include <map>
#include <set>

#include "base/parallel.h"
#include "base/unicode.h"
#include "query/needs.h"

namespace descry::suggest {
namespace {

bool is_definition(Usage usage) { return usage == Usage::defined || usage == Usage::symbol; }

// Calls `visit(block)` until it returns false. Returns whether it reached the end.
template <class Visit>
bool for_each_use(const store::DictionaryEntry& entry, Usage usage, const Visit& visit) {
  if (!is_definition(usage)) {
    return entry.occurrences.for_each([&](store::BlockId block, unsigned where) {
      return (usage == Usage::in_code && !store::is_in_code(where)) || visit(block);
    });
  }
  return entry.definitions.for_each([&](store::BlockId block, unsigned payload) {
    const auto kind = static_cast<lang::Kind>(payload);
    return !(usage == Usage::symbol ? is_symbol(kind) : kind != lang::Kind::declaration) || visit(block);
  });
}

// Calls `visit(document)` once for each document in scope that uses the entry so.
template <class Visit>
void for_each_user(const Scope& scope, uint32_t segment_number, const store::DictionaryEntry& entry,
                   Usage usage, const Visit& visit) {
  const store::Segment& segment = scope.view().snapshot().segment(segment_number);
  store::BlobId previous = segment.blob_count();
  for_each_use(entry, usage, [&](store::BlockId block) {
    const store::BlobId blob = segment.blob_of(block);
    if (blob != std::exchange(previous, blob)) scope.for_each_document({segment_number, blob}, visit);
    return true;
  });
}

std::set<Word> best_in_segment(const Scope& scope, uint32_t segment, const WordSearch& search, size_t limit) {
  std::set<Word> best;
  const store::Dictionary::Visitor consider = [&](const store::DictionaryEntry& entry) {
    const uint64_t weight =
        is_definition(search.usage) ? entry.definitions.weight() : entry.occurrences.weight();
    const std::optional<int> merit = weight == 0 ? std::nullopt : search.merit(entry.text);
    if (!merit) return true;
    // Each blob takes a byte of postings at least, so most words lose without being counted.
    if (best.size() == limit &&
        std::tie(*merit, weight) <= std::tie(best.rbegin()->merit, best.rbegin()->files)) {
      return true;
    }
    uint64_t files = 0;
    for_each_user(scope, segment, entry, search.usage, [&](store::DocumentId) { ++files; });
    if (files > 0) best.insert({*merit, files, std::string(entry.text)});
    if (best.size() > limit) best.erase(std::prev(best.end()));
    return true;
  };
  const store::Dictionary& dictionary = scope.view().snapshot().segment(segment).dictionary();
  if (search.fragment.size() >= 3) {
    query::items_meeting(query::Needs::fragment(search.fragment), dictionary.trigrams())
        .for_each([&](uint32_t group) { dictionary.for_each_in_group(group, consider); });
  }
  dictionary.for_each_with_prefix(search.prefix, consider);
  return best;
}

// Calls `visit(segment, entry)` until it returns false.
template <class Visit>
void for_each_entry(const Scope& scope, std::string_view word, const Visit& visit) {
  const store::Snapshot& snapshot = scope.view().snapshot();
  const std::string folded = fold_case(word);
  bool goes_on = true;
  for (uint32_t segment = 0; goes_on && segment < snapshot.segments.size(); ++segment) {
    snapshot.segment(segment).dictionary().for_each_equal(folded, [&](const store::DictionaryEntry& entry) {
      if (entry.text == word) goes_on = visit(segment, entry);
      return goes_on;
    });
  }
}

}  // namespace

Usage usage_in(syntax::Field field) {
  if (field == syntax::Field::in) return Usage::symbol;
  if (field == syntax::Field::defs) return Usage::defined;
  return field == syntax::Field::refs ? Usage::in_code : Usage::anywhere;
}

bool is_symbol(lang::Kind kind) { return !lang::is_local(kind) && kind != lang::Kind::declaration; }

std::vector<Word> best_words(const Scope& scope, const WordSearch& search, size_t limit) {
  if (limit == 0) return {};
  std::vector<std::set<Word>> of_segments(scope.view().snapshot().segments.size());
  // A word that is among the best overall may fall just short in each segment.
  const size_t kept = of_segments.size() > 1 ? 2 * limit : limit;
  parallel_for(of_segments.size(),
               [&](size_t segment) { of_segments[segment] = best_in_segment(scope, segment, search, kept); });

  std::map<std::string_view, Word> merged;
  for (const std::set<Word>& words : of_segments) {
    for (const Word& word : words) {
      const auto [place, is_new] = merged.try_emplace(word.text, word);
      if (!is_new) place->second.files += word.files;
    }
  }
  std::vector<Word> best;
  best.reserve(merged.size());
  for (auto& [text, word] : merged) best.push_back(std::move(word));
  keep_best(best, limit);
  return best;
}

void for_each_block(const Scope& scope, std::string_view word, Usage usage,
                    const std::function<bool(uint32_t, store::BlockId)>& visit) {
  for_each_entry(scope, word, [&](uint32_t segment, const store::DictionaryEntry& entry) {
    return for_each_use(entry, usage, [&](store::BlockId block) { return visit(segment, block); });
  });
}

FileTally files_with(const Scope& scope, std::string_view word, Usage usage) {
  FileTally tally;
  for_each_entry(scope, word, [&](uint32_t segment, const store::DictionaryEntry& entry) {
    for_each_user(scope, segment, entry, usage,
                  [&](store::DocumentId id) { tally.add(scope.catalog(), id); });
    return true;
  });
  return tally;
}

}  // namespace descry::suggest
