// Matchers for several words and marks together: phrases, pasted code and proximity.
#include <algorithm>
#include <map>
#include <utility>

#include "base/unicode.h"
#include "query/matcher.h"
#include "query/text_pieces.h"
#include "store/seams.h"
#include "store/text_tokens.h"

namespace descry::query {
namespace {

std::vector<Literal> literals_of(std::string_view text, TextReading reading) {
  std::vector<Literal> literals;
  for (const Piece& piece : pieces_of(text)) {
    if (!reading.skips_separators || !piece.is_separator())
      literals.emplace_back(piece.text, reading.ignore_case && piece.is_word);
  }
  return literals;
}

// Scans for the longest or rarest piece, then checks its neighbours outwards.
class SequenceMatcher final : public Matcher {
 public:
  SequenceMatcher(std::string_view text, TextReading reading)
      : pieces_(literals_of(text, reading)), reading_(reading) {
    const auto commoner = [](const Literal& left, const Literal& right) {
      return std::pair(left.text().size(), rarity(left.text().front())) <
             std::pair(right.text().size(), rarity(right.text().front()));
    };
    anchor_ = std::max_element(pieces_.begin(), pieces_.end(), commoner) - pieces_.begin();
  }

  bool find(Haystack haystack, const MatchVisitor& visit) const override {
    if (pieces_.empty()) return true;
    uint32_t taken = 0;
    for (size_t from = 0; const std::optional<Range> anchor = pieces_[anchor_].find(haystack, from);) {
      const std::optional<Range> match = around(haystack.text, *anchor);
      from = anchor->begin + 1;
      if (!match || match->begin < taken) continue;
      if (!visit(*match)) return false;
      from = taken = match->end;
    }
    return true;
  }

 private:
  bool is_skipped(Character character) const {
    if (character.code <= ' ') return true;
    return reading_.skips_separators && class_of(character.code) == CharacterClass::separator;
  }

  std::optional<Range> around(std::string_view text, Range match) const {
    for (size_t next = anchor_ + 1; next < pieces_.size(); ++next) {
      if (!is_word_boundary(text, match.end)) return std::nullopt;
      for (Character skipped{};
           match.end < text.size() && is_skipped(skipped = character_at(text, match.end));)
        match.end += skipped.size;
      const std::optional<uint32_t> end = pieces_[next].match_forward(text, match.end);
      if (!end) return std::nullopt;
      match.end = *end;
    }
    for (size_t next = anchor_; next-- > 0;) {
      if (!is_word_boundary(text, match.begin)) return std::nullopt;
      for (Character skipped{}; match.begin > 0 && is_skipped(skipped = character_before(text, match.begin));)
        match.begin -= skipped.size;
      const std::optional<uint32_t> begin = pieces_[next].match_backward(text, match.begin);
      if (!begin) return std::nullopt;
      match.begin = *begin;
    }
    const bool is_whole = is_word_boundary(text, match.begin) && is_word_boundary(text, match.end);
    return is_whole || !reading_.whole_words ? std::optional(match) : std::nullopt;
  }

  std::vector<Literal> pieces_;
  TextReading reading_;
  size_t anchor_ = 0;
};

// Each piece is shifted back by its place in the phrase; they match if they then lie within `moves`.
class ProximityMatcher final : public Matcher {
 public:
  ProximityMatcher(std::string_view text, bool ignore_case, uint32_t moves) : moves_(moves) {
    std::map<std::string, size_t> numbers;
    for (Literal& piece : literals_of(text, {.ignore_case = ignore_case, .skips_separators = true})) {
      const auto [entry, is_new] = numbers.try_emplace(piece.text(), pieces_.size());
      if (is_new) pieces_.push_back(std::move(piece));
      phrase_.push_back(entry->second);
    }
  }

  bool find(Haystack haystack, const MatchVisitor& visit) const override {
    std::vector<Occurrences> occurrences(pieces_.size());
    Bitset starts(find_occurrences(haystack.text, occurrences));
    for (size_t place = 0; place < phrase_.size(); ++place) {
      for (const Occurrence& occurrence : occurrences[phrase_[place]].all)
        starts.set(occurrence.position - place);
    }
    std::vector<Range> matches;
    std::vector<Occurrence*> chosen;
    starts.for_each([&](size_t start) {
      if (!choose(occurrences, start, chosen)) return;
      for (Occurrence* occurrence : chosen) {
        if (!std::exchange(occurrence->is_match, true)) matches.push_back(occurrence->range);
      }
    });
    std::sort(matches.begin(), matches.end());
    return std::all_of(matches.begin(), matches.end(), visit);
  }

 private:
  struct Occurrence {
    size_t position;  // In tokens, from the phrase's size, so that no shift makes it negative.
    Range range;
    bool is_match = false;
  };
  // Of one piece.
  struct Occurrences {
    std::vector<Occurrence> all;
    size_t first_free = 0;  // A piece that the phrase repeats needs an occurrence of its own each time.
  };

  // Returns the position after the last token.
  size_t find_occurrences(std::string_view text, std::vector<Occurrences>& occurrences) const {
    size_t position = phrase_.size();
    const auto on_token = [&](Range token, bool) {
      for (size_t piece = 0; piece < pieces_.size(); ++piece) {
        if (pieces_[piece].match_forward(token.of(text), 0) == token.size())
          occurrences[piece].all.push_back({position, token});
      }
      ++position;
    };
    store::scan_tokens(text, on_token, [&](uint32_t mark) {
      if (!store::is_separator_byte(text[mark])) on_token({mark, mark + 1}, true);
    });
    return position;
  }

  // For each place in the phrase, the earliest free occurrence that fits the window from `start`.
  bool choose(std::vector<Occurrences>& occurrences, size_t start, std::vector<Occurrence*>& chosen) const {
    chosen.clear();
    for (Occurrences& of_piece : occurrences) of_piece.first_free = 0;
    for (size_t place = 0; place < phrase_.size(); ++place) {
      auto& [all, first_free] = occurrences[phrase_[place]];
      const auto is_early = [&](const Occurrence& occurrence) { return occurrence.position < start + place; };
      const auto next = std::partition_point(all.begin() + first_free, all.end(), is_early);
      if (next == all.end() || next->position > start + place + moves_) return false;
      chosen.push_back(&*next);
      first_free = next + 1 - all.begin();
    }
    return true;
  }

  std::vector<Literal> pieces_;  // Each once.
  std::vector<size_t> phrase_;   // Into `pieces_`.
  uint32_t moves_;
};

}  // namespace

std::unique_ptr<Matcher> sequence_matcher(std::string_view text, TextReading reading) {
  return std::make_unique<SequenceMatcher>(text, reading);
}

std::unique_ptr<Matcher> proximity_matcher(std::string_view text, bool ignore_case, uint32_t moves) {
  return std::make_unique<ProximityMatcher>(text, ignore_case, moves);
}

}  // namespace descry::query
