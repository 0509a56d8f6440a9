#include "query/candidates.h"

#include <algorithm>
#include <numeric>
#include <optional>
#include <utility>

#include "base/unicode.h"
#include "store/lexed_text.h"

namespace descry::query {
namespace {

// Rough costs in nanoseconds. Only their ratios matter.
constexpr size_t cost_of_posting_byte = 2;
constexpr size_t cost_of_bitset = 500;
constexpr size_t cost_of_word_search = 2500;
constexpr size_t cost_of_trigram_search = 6000;
constexpr size_t cost_of_literal_group = 700;
constexpr size_t cost_of_regex_group = 2500;

constexpr size_t thrift_with_regexes = 20;
constexpr size_t most_sharers = 1000;
constexpr size_t most_blocks_weighed = 1000;

size_t cost_of_group(const WordPattern& word) {
  if (!word.is_literal()) return cost_of_regex_group;
  // A good part of all words holds any one character, and each such entry must be decoded.
  const bool is_anywhere = word.shape() == WordPattern::Shape::infix;
  return is_anywhere && word.text().size() == 1 ? 4 * cost_of_literal_group : cost_of_literal_group;
}

// Each member's successor joins the set.
void include_successors(Bitset& set) {
  const bool would_overflow = set.size() % 64 != 0 && set.test(set.size() - 1);
  uint64_t carry = 0;
  for (uint64_t& word : set.words()) word |= word << 1 | std::exchange(carry, word >> 63);
  if (would_overflow) set.reset(set.size());
}

class Narrowing {
 public:
  Narrowing(const store::Segment& segment, const BlockQuery& query, const Cancellation& cancellation)
      : segment_(segment),
        query_(query),
        cancellation_(cancellation),
        blocks_(Bitset::full(segment.block_count())),
        left_(blocks_.size()) {
    if (query.reach != Reach::two_blocks) return;
    crossed_ = Bitset(blocks_.size());
    for (const store::Key key : query.crossings) segment.seams().add_to(key, crossed_);
    if (!crossed_.any()) crossed_ = Bitset();
  }

  void apply(const Lookup& lookup) {
    apply_seams(lookup.seams);
    const auto is_regex = [](const auto& word) { return !word->is_literal(); };
    const auto regexes = std::find_if(lookup.words.begin(), lookup.words.end(), is_regex);
    // A regex on the dictionary is the most selective lookup, and cheap if it has fragments to go by.
    for (auto word = regexes; word != lookup.words.end(); ++word) apply_word(**word, thrift_with_regexes);
    for (auto word = lookup.words.begin(); word != regexes; ++word) apply_word(**word);
    for (const std::vector<Lookup>& choice : lookup.choices) apply_choice(choice);
    for (const WordPattern* word : std::exchange(put_off_, {})) apply_word(*word);
  }

  Candidates finish() && {
    Candidates candidates{.blocks = std::move(blocks_), .sure = std::move(sure_)};
    if (query_.reach == Reach::blob) {
      candidates.joined = candidates.blocks;
      for_each_blob(candidates.blocks,
                    [&](const store::Blob& blob) { candidates.joined.reset(blob.first_block); });
    } else if (crossed_.any()) {
      candidates.joined = Bitset(crossed_.size());
      crossed_.for_each([&](store::BlockId block) {
        if (block == 0 || segment_.blob_of(block - 1) != segment_.blob_of(block)) return;
        candidates.blocks.set_range(block - 1, block + 1);
        candidates.joined.set(block);
      });
    }
    return candidates;
  }

 private:
  // A lookup rarely removes every candidate, so it must cost well under what matching them would.
  // What was spent on lookups that removed little counts against the next.
  bool affords(size_t cost) {
    const size_t least = (wasted_ + cost) * 2 * sharers_ / query_.nanoseconds_to_match_block;
    return left_ > least || (left_ > 0 && left_ <= most_blocks_weighed && weight() > least);
  }

  // What is left, in blocks of the usual size. One long line can outweigh a thousand of them.
  size_t weight() {
    if (weight_) return *weight_;
    size_t size = 0;
    const auto add = [&](store::BlockId block) { size += segment_.block(block).text_size; };
    blocks_.for_each(add);
    crossed_.for_each([&](store::BlockId block) {
      add(block);
      if (block > 0) add(block - 1);
    });
    return weight_.emplace(size / store::block_size);
  }

  template <class Visit>
  void for_each_blob(const Bitset& blocks, const Visit& visit) const {
    for (size_t block = 0; (block = blocks.next(block, blocks.size())) < blocks.size();) {
      const store::Blob& blob = segment_.blob(segment_.blob_of(block));
      if (block < blob.first_block || block >= blob.end_block()) store::throw_malformed();
      visit(blob);
      block = blob.end_block();
    }
  }

  void keep(Bitset found, size_t cost) {
    if (query_.reach == Reach::blob) {
      for_each_blob(found,
                    [&](const store::Blob& blob) { found.set_range(blob.first_block, blob.end_block()); });
    }
    blocks_ &= found;
    if (crossed_.size() != 0) {
      include_successors(found);
      crossed_ &= found;
    }
    const size_t before = std::exchange(left_, blocks_.count() + 2 * crossed_.count());
    if (left_ != before) weight_.reset();
    wasted_ = left_ * 10 > before * 9 ? wasted_ + cost : 0;
  }

  void apply_seams(const std::vector<store::Key>& keys) {
    std::vector<std::pair<uint32_t, store::Key>> lightest_first;
    lightest_first.reserve(keys.size());
    for (const store::Key key : keys) lightest_first.emplace_back(segment_.seams().weight(key), key);
    std::sort(lightest_first.begin(), lightest_first.end());
    for (const auto& [weight, key] : lightest_first) {
      const size_t cost =
          cost_of_bitset + (segment_.seams().is_dense(weight) ? 0 : weight * cost_of_posting_byte);
      if (!affords(cost)) continue;
      Bitset found(blocks_.size());
      segment_.seams().add_to(key, found);
      keep(std::move(found), cost);
    }
    wasted_ = 0;
  }

  // With `thrift` above 1, a word that would cost more than that part of what is affordable is put off.
  void apply_word(const WordPattern& word, size_t thrift = 1) {
    const bool is_equal = word.shape() == WordPattern::Shape::equal;
    // Definitions and exact counts come from the postings, so these are read at any size of segment.
    const bool is_needed = query_.kinds != 0 || (query_.postings_are_matches && is_equal);
    size_t cost = is_equal ? cost_of_word_search : cost_of_trigram_search;
    if (!is_needed && !affords(cost)) return;
    cancellation_.check();
    const Bitset groups = is_equal ? Bitset() : word.groups_in(segment_.dictionary());
    cost += groups.count() * cost_of_group(word);
    if (!is_needed && !affords(cost * thrift)) {
      if (thrift > 1) put_off_.push_back(&word);
      return;
    }

    std::vector<store::DictionaryEntry> entries;
    size_t decoding = cost_of_bitset;
    word.for_each_match(segment_.dictionary(), groups, [&](const store::DictionaryEntry& entry) {
      entries.push_back(entry);
      decoding += entry.occurrences.weight() * cost_of_posting_byte;
    });
    if (!is_needed && !affords(decoding)) {
      wasted_ += cost;
      return;
    }
    Bitset found = blocks_of(entries);
    if (query_.postings_are_matches) sure_ = found;
    if (query_.kinds == 0 && word.may_match_long_word())
      segment_.long_words().add_blocks_having(word.long_word_trigrams(), found);
    keep(std::move(found), cost + decoding);
  }

  Bitset blocks_of(const std::vector<store::DictionaryEntry>& entries) const {
    Bitset found(blocks_.size());
    for (const store::DictionaryEntry& entry : entries) {
      if (query_.kinds != 0) {
        entry.definitions.for_each([&](store::BlockId block, unsigned kind) {
          if ((query_.kinds >> kind & 1) != 0) found.set(block);
          return true;
        });
      } else {
        entry.occurrences.for_each(
            [&, only_in_code = query_.only_in_code](store::BlockId block, unsigned usage) {
              if (!only_in_code || store::is_in_code(usage)) found.set(block);
              return true;
            });
      }
    }
    return found;
  }

  void apply_choice(const std::vector<Lookup>& options) {
    const size_t cost = options.size() * cost_of_trigram_search;
    if (!affords(cost)) return;
    Bitset found(blocks_.size());
    for (const Lookup& option : options) {
      Narrowing branch = *this;
      // A choice is of use only once all its options are paid for, and a regex that waits would do more.
      branch.sharers_ =
          std::min(sharers_ * options.size() * (put_off_.empty() ? 1 : thrift_with_regexes), most_sharers);
      branch.put_off_.clear();
      branch.apply(option);
      if (branch.left_ == left_) return;
      found |= branch.blocks_;
    }
    keep(std::move(found), cost);
  }

  const store::Segment& segment_;
  const BlockQuery& query_;
  const Cancellation& cancellation_;
  Bitset blocks_;   // Those that may hold a whole match.
  Bitset crossed_;  // Those where a match may end that began in the block before.
  Bitset sure_;
  size_t left_;
  std::optional<size_t> weight_;
  size_t wasted_ = 0;
  size_t sharers_ = 1;  // Of what is affordable.
  std::vector<const WordPattern*> put_off_;
};

}  // namespace

std::vector<uint32_t> segments_to_search(const store::Snapshot& snapshot, const Lookup& lookup) {
  std::vector<uint32_t> segments(snapshot.segments.size());
  std::iota(segments.begin(), segments.end(), 0);
  const WordPattern* word = lookup.words.empty() ? nullptr : lookup.words.front().get();
  if (word == nullptr || word->shape() != WordPattern::Shape::equal || word->may_match_long_word())
    return segments;

  std::vector<const store::Dictionary*> dictionaries;
  dictionaries.reserve(segments.size());
  for (const auto& segment : snapshot.segments) dictionaries.push_back(&segment->dictionary());
  segments.clear();
  store::for_each_equal_in(dictionaries, fold_case(word->text()),
                           [&](size_t at, const store::DictionaryEntry& entry) {
                             if (word->matches(entry.text) && (segments.empty() || segments.back() != at))
                               segments.push_back(at);
                           });
  return segments;
}

Candidates find_candidates(const store::Segment& segment, const BlockQuery& query,
                           const Cancellation& cancellation) {
  Narrowing narrowing(segment, query, cancellation);
  narrowing.apply(query.lookup);
  return std::move(narrowing).finish();
}

}  // namespace descry::query
