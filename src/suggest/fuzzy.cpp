#include "suggest/fuzzy.h"

#include <algorithm>
#include <limits>
#include <numeric>

#include "base/unicode.h"

namespace descry::suggest {
namespace {

bool starts_word(std::string_view text, size_t at) {
  if (at == 0) return true;
  const char before = text[at - 1];
  if (!is_ascii_letter(before))
    return is_ascii(before) && !(is_ascii_digit(before) && is_ascii_digit(text[at]));
  if (!is_ascii_upper(text[at])) return !is_ascii_letter(text[at]);
  // The B of both "irBuilder" and "IRBuilder".
  return !is_ascii_upper(before) ||
         (at + 1 < text.size() && is_ascii_letter(text[at + 1]) && !is_ascii_upper(text[at + 1]));
}

}  // namespace

FuzzyPattern::FuzzyPattern(std::string_view typed) : typed_(typed), is_ascii_(is_ascii(typed)) {
  std::erase_if(typed_, is_spacing);
  lowered_ = typed_;
  std::transform(typed_.begin(), typed_.end(), lowered_.begin(), ascii_lower);
}

std::optional<int> FuzzyPattern::score(std::string_view text) const {
  Positions positions;
  return align(text, positions);
}

std::vector<Range> FuzzyPattern::matches(std::string_view text) const {
  Positions positions{};
  align(text, positions);
  std::vector<Range> runs;
  for (size_t index = 0; index < typed_.size(); ++index) {
    if (runs.empty() || runs.back().end != positions[index])
      runs.push_back({positions[index], positions[index]});
    ++runs.back().end;
  }
  return runs;
}

// The better of two alignments, which is nearly always the best of all and takes linear time.
std::optional<int> FuzzyPattern::align(std::string_view text, Positions& best) const {
  Positions latest;
  if (is_void() || text.size() > std::numeric_limits<uint16_t>::max() || !find_latest(text, latest))
    return std::nullopt;
  const size_t name_start = text.size() - file_name_of(text).size();
  std::optional<int> best_score;
  if (is_ascii_) {
    align_from(text, latest[0] >= name_start ? name_start : 0, latest, best);
    best_score = score_of(text, name_start, best);
  }
  if (const size_t start = find_whole(text, latest[0]); start != std::string_view::npos) {
    Positions run;
    std::iota(run.begin(), run.begin() + typed_.size(), start);
    if (const int score = score_of(text, name_start, run); score > best_score) {
      best_score = score;
      std::copy_n(run.begin(), typed_.size(), best.begin());
    }
  }
  return best_score;
}

// For each typed character, the last place from which the rest can still be matched.
bool FuzzyPattern::find_latest(std::string_view text, Positions& latest) const {
  size_t wanted = lowered_.size();
  for (size_t at = text.size(); at >= wanted && wanted > 0; --at) {
    if (ascii_lower(text[at - 1]) == lowered_[wanted - 1]) latest[--wanted] = at - 1;
  }
  return wanted == 0;
}

// Each character continues a run if it can, or else takes the next start of a word that leaves room.
void FuzzyPattern::align_from(std::string_view text, size_t from, const Positions& latest,
                              Positions& positions) const {
  for (size_t index = 0; index < lowered_.size(); ++index) {
    size_t chosen = latest[index];
    for (size_t at = from; at <= latest[index]; ++at) {
      if (ascii_lower(text[at]) != lowered_[index]) continue;
      if ((index > 0 && at == from) || starts_word(text, at)) {
        chosen = at;
        break;
      }
      chosen = std::min(chosen, at);
    }
    positions[index] = chosen;
    from = chosen + 1;
  }
}

size_t FuzzyPattern::find_whole(std::string_view text, size_t last_start) const {
  for (size_t start = last_start + 1; start-- > 0;) {
    const auto fits = [](char wanted, char found) { return wanted == ascii_lower(found); };
    if (std::equal(lowered_.begin(), lowered_.end(), text.begin() + start, fits)) return start;
  }
  return std::string_view::npos;
}

int FuzzyPattern::score_of(std::string_view text, size_t name_start, const Positions& positions) const {
  constexpr int word_start = 16, run = 20, gap = -6, in_name = 8, same_case = 2, name_begins = 24,
                name_ends = 24;
  int score = 0;
  for (size_t index = 0; index < typed_.size(); ++index) {
    const size_t at = positions[index];
    const bool continues = index > 0 && at == positions[index - 1] + 1U;
    score += continues ? run : gap + (starts_word(text, at) ? word_start : 0);
    score += (at >= name_start ? in_name : 0) + (text[at] == typed_[index] ? same_case : 0);
    score += at == name_start ? name_begins : 0;
  }
  const size_t end = positions[typed_.size() - 1] + 1;
  const bool is_one_run = end - positions[0] == typed_.size();
  if (end == text.size() || text[end] == '.') score += is_one_run ? name_ends : name_ends / 3;
  return score - static_cast<int>(text.size() - name_start) / 2 - static_cast<int>(name_start) / 8;
}

}  // namespace descry::suggest
