#include "history/diff.h"

#include <algorithm>
#include <unordered_map>

#include "base/unicode.h"
#include "history/subsequence.h"

namespace descry::history {
namespace {

using Pieces = std::vector<std::string_view>;

constexpr int64_t steps_for_lines = 30'000'000;
constexpr int64_t steps_for_words = 20'000;

// The pieces of one side that also occur on the other, as numbers. No other can be common to both.
struct Candidates {
  std::vector<uint32_t> numbers;
  std::vector<uint32_t> positions;
};

std::pair<Candidates, Candidates> candidates_in(const Pieces& before, const Pieces& after, const Edit& span) {
  std::unordered_map<std::string_view, uint32_t> numbers;
  for (uint32_t i = span.before.begin; i < span.before.end; ++i) numbers.emplace(before[i], i);
  std::vector<bool> is_shared(before.size());
  Candidates old_side;
  Candidates new_side;
  for (uint32_t i = span.after.begin; i < span.after.end; ++i) {
    const auto found = numbers.find(after[i]);
    if (found == numbers.end()) continue;
    is_shared[found->second] = true;
    new_side.numbers.push_back(found->second);
    new_side.positions.push_back(i);
  }
  for (uint32_t i = span.before.begin; i < span.before.end; ++i) {
    const uint32_t number = numbers[before[i]];
    if (!is_shared[number]) continue;
    old_side.numbers.push_back(number);
    old_side.positions.push_back(i);
  }
  return {std::move(old_side), std::move(new_side)};
}

std::vector<Edit> edits_between(const Pieces& before, const Pieces& after, int64_t steps, bool& is_coarse) {
  const uint32_t head =
      std::mismatch(before.begin(), before.end(), after.begin(), after.end()).first - before.begin();
  const uint32_t tail =
      std::mismatch(before.rbegin(), before.rend() - head, after.rbegin(), after.rend() - head).first -
      before.rbegin();
  const Edit span{{head, static_cast<uint32_t>(before.size() - tail)},
                  {head, static_cast<uint32_t>(after.size() - tail)}};
  const auto [old_side, new_side] = candidates_in(before, after, span);
  std::optional<Pairs> found = common_subsequence(old_side.numbers, new_side.numbers, steps);
  is_coarse = !found;
  Pairs common = std::move(found).value_or(Pairs{});
  for (auto& pair : common) pair = {old_side.positions[pair.first], new_side.positions[pair.second]};
  common.emplace_back(span.before.end, span.after.end);
  std::vector<Edit> edits;
  uint32_t old_next = head;
  uint32_t new_next = head;
  for (const auto& [old_position, new_position] : common) {
    if (old_position > old_next || new_position > new_next) {
      edits.push_back({{old_next, old_position}, {new_next, new_position}});
    }
    old_next = old_position + 1;
    new_next = new_position + 1;
  }
  return edits;
}

Pieces lines_of(std::string_view text) {
  Pieces lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1));
    text.remove_prefix(lines.back().size());
  }
  return lines;
}

// Words, and every other character by itself.
Pieces words_of(std::string_view line) {
  Pieces words;
  for (size_t begin = 0, end = 0; begin < line.size(); begin = end) {
    do {
      end += character_at(line, end).size;
    } while (end < line.size() && !is_word_boundary(line, end));
    words.push_back(line.substr(begin, end - begin));
  }
  return words;
}

Range bytes_of(Range span, const Pieces& words, std::string_view line) {
  const auto offset = [&](uint32_t word) -> uint32_t {
    return word == words.size() ? line.size() : words[word].data() - line.data();
  };
  return {offset(span.begin), offset(span.end)};
}

}  // namespace

uint64_t Diff::lines_added() const {
  uint64_t count = 0;
  for (const Edit& edit : edits) count += edit.after.size();
  return count;
}

uint64_t Diff::lines_removed() const { return lines_added() + before.size() - after.size(); }

Diff compare(std::string_view before, std::string_view after) {
  Diff diff{lines_of(before), lines_of(after)};
  diff.edits = edits_between(diff.before, diff.after, steps_for_lines, diff.is_coarse);
  return diff;
}

std::vector<Edit> compare_words(std::string_view before, std::string_view after) {
  const Pieces old_words = words_of(before);
  const Pieces new_words = words_of(after);
  bool is_coarse = false;
  std::vector<Edit> edits;
  for (const Edit& words : edits_between(old_words, new_words, steps_for_words, is_coarse)) {
    const Edit edit{bytes_of(words.before, old_words, before), bytes_of(words.after, new_words, after)};
    // A single character between two changes is more often chance than likeness.
    if (!edits.empty() && edit.before.begin - edits.back().before.end <= 1) {
      edits.back().before.end = edit.before.end;
      edits.back().after.end = edit.after.end;
    } else {
      edits.push_back(edit);
    }
  }
  size_t changed = 0;
  for (const Edit& edit : edits) changed += edit.before.size() + edit.after.size();
  if (changed * 4 > (trim(before).size() + trim(after).size()) * 3) edits.clear();
  return edits;
}

std::vector<Hunk> hunks(const Diff& diff, uint32_t context) {
  std::vector<Hunk> found;
  for (size_t first = 0, last = 0; first < diff.edits.size(); first = ++last) {
    while (last + 1 < diff.edits.size() &&
           diff.edits[last + 1].before.begin - diff.edits[last].before.end <= uint64_t{2} * context) {
      ++last;
    }
    const Edit& top = diff.edits[first];
    const Edit& bottom = diff.edits[last];
    const uint32_t above = std::min(context, top.before.begin);
    const uint32_t below = std::min<size_t>(context, diff.before.size() - bottom.before.end);
    found.push_back({{{top.before.begin - above, bottom.before.end + below},
                      {top.after.begin - above, bottom.after.end + below}},
                     std::span(diff.edits).subspan(first, last - first + 1)});
  }
  return found;
}

}  // namespace descry::history
