// Matchers for several words and marks together: phrases, pasted code and proximity.
#include <algorithm>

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
  ProximityMatcher(std::string_view text, bool ignore_case, uint32_t moves)
      : pieces_(literals_of(text, {.ignore_case = ignore_case, .skips_separators = true})), moves_(moves) {}

  bool find(Haystack haystack, const MatchVisitor& visit) const override {
    const std::vector<std::vector<Occurrence>> occurrences = occurrences_in(haystack.text);
    std::vector<int64_t> starts;
    for (const std::vector<Occurrence>& of_piece : occurrences) {
      for (const Occurrence& occurrence : of_piece) starts.push_back(occurrence.shifted);
    }
    std::vector<Range> matches;
    std::vector<Range> chosen;
    for (const int64_t start : starts) {
      if (choose(occurrences, start, chosen)) matches.insert(matches.end(), chosen.begin(), chosen.end());
    }
    std::sort(matches.begin(), matches.end());
    return std::all_of(matches.begin(), std::unique(matches.begin(), matches.end()), visit);
  }

 private:
  struct Occurrence {
    int64_t shifted;
    Range range;
  };

  std::vector<std::vector<Occurrence>> occurrences_in(std::string_view text) const {
    std::vector<std::vector<Occurrence>> occurrences(pieces_.size());
    int64_t position = 0;
    const auto on_token = [&](Range token, bool) {
      for (size_t piece = 0; piece < pieces_.size(); ++piece) {
        if (pieces_[piece].match_forward(token.of(text), 0) == token.size()) {
          occurrences[piece].push_back({position - static_cast<int64_t>(piece), token});
        }
      }
      ++position;
    };
    store::scan_tokens(text, on_token, [&](uint32_t mark) {
      if (!store::is_separator_byte(text[mark])) on_token({mark, mark + 1}, true);
    });
    return occurrences;
  }

  // A piece that the phrase repeats needs an occurrence of its own each time.
  bool choose(const std::vector<std::vector<Occurrence>>& occurrences, int64_t start,
              std::vector<Range>& chosen) const {
    chosen.clear();
    for (const std::vector<Occurrence>& of_piece : occurrences) {
      auto next = std::partition_point(of_piece.begin(), of_piece.end(), [&](const Occurrence& occurrence) {
        return occurrence.shifted < start;
      });
      while (next != of_piece.end() && std::find(chosen.begin(), chosen.end(), next->range) != chosen.end())
        ++next;
      if (next == of_piece.end() || next->shifted > start + moves_) return false;
      chosen.push_back(next->range);
    }
    return true;
  }

  std::vector<Literal> pieces_;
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
