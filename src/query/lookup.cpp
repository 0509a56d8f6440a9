#include "query/lookup.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/unicode.h"
#include "query/text_pieces.h"
#include "store/seams.h"

namespace descry::query {
namespace {

using Shape = WordPattern::Shape;

template <class Values>
void remove_repeats(Values& values) {
  std::sort(values.begin(), values.end());
  values.erase(std::unique(values.begin(), values.end()), values.end());
}

// Whole words are cheapest to look up, and long ones select best.
void order_words(Lookup& lookup) {
  const auto rank = [](const std::shared_ptr<const WordPattern>& word) {
    const bool is_cheap = word->shape() == Shape::equal || word->shape() == Shape::prefix;
    return word->is_literal() ? word->text().size() + (is_cheap ? 3 : 0) : 0;
  };
  std::stable_sort(lookup.words.begin(), lookup.words.end(),
                   [&](const auto& left, const auto& right) { return rank(left) > rank(right); });
}

}  // namespace

bool Lookup::is_quick() const {
  const auto is_selective = [](const auto& word) {
    return word->shape() == Shape::equal || (word->is_literal() && word->text().size() >= 8);
  };
  return choices.empty() && (seams.size() >= 4 || std::all_of(words.begin(), words.end(), is_selective));
}

Lookup lookup_for_text(std::string_view text, TextReading reading) {
  constexpr size_t most_words = 32;
  Lookup lookup;
  std::optional<store::Seam> seam;
  store::MarkRun run = 0;
  const auto end_run = [&] {
    if (run != 0 && run <= 0xFFFF) lookup.seams.push_back(store::marks_key(run));
    run = 0;
  };
  for (const Piece& piece : pieces_of(text)) {
    if (!piece.is_word) {
      if (seam) seam->add_mark(piece.text.front());
      if (reading.skips_separators && piece.is_separator()) continue;
      run = store::extend(run, piece.text.front());
      if (run > 0xFFFF) lookup.seams.push_back(store::marks_key(run));
      continue;
    }
    end_run();
    const bool may_extend =
        !reading.whole_words && class_of(character_at(piece.text, 0).code) == CharacterClass::word;
    const bool open_start = may_extend && piece.text.begin() == text.begin();
    const bool open_end = may_extend && piece.text.end() == text.end();
    if (lookup.words.size() < most_words) {
      const Shape shape =
          open_start ? (open_end ? Shape::infix : Shape::suffix) : (open_end ? Shape::prefix : Shape::equal);
      lookup.words.push_back(std::make_shared<WordPattern>(shape, piece.text, reading.ignore_case));
    }
    // A seam takes two bytes of each word, and one byte at an open end does not tell the other.
    const std::string folded = fold_case(piece.text);
    const store::WordEdges edges = store::WordEdges::of(folded);
    if (seam && (folded.size() > 1 || !open_end)) lookup.seams.push_back(seam->key(edges));
    seam = folded.size() > 1 || !open_start ? std::optional(store::Seam(edges)) : std::nullopt;
  }
  end_run();
  remove_repeats(lookup.seams);
  order_words(lookup);
  return lookup;
}

Lookup lookup_for_needs(const Needs& needs, bool ignore_case) {
  if (needs.kind == Needs::Kind::fragment) return lookup_for_text(needs.text, {.ignore_case = ignore_case});
  Lookup lookup;
  if (needs.kind == Needs::Kind::word_regex) {
    lookup.words.push_back(std::make_shared<WordPattern>(
        WordPattern::inner_regex(needs.text, needs.children.front(), ignore_case)));
    return lookup;
  }
  if (needs.kind == Needs::Kind::any_of) {
    std::vector<Lookup>& choice = lookup.choices.emplace_back();
    for (const Needs& child : needs.children) {
      if (choice.emplace_back(lookup_for_needs(child, ignore_case)).is_empty()) return {};
    }
    return lookup;
  }
  for (const Needs& child : needs.children) {
    Lookup part = lookup_for_needs(child, ignore_case);
    lookup.seams.insert(lookup.seams.end(), part.seams.begin(), part.seams.end());
    lookup.words.insert(lookup.words.end(), part.words.begin(), part.words.end());
    lookup.choices.insert(lookup.choices.end(), part.choices.begin(), part.choices.end());
  }
  remove_repeats(lookup.seams);
  order_words(lookup);
  return lookup;
}

std::vector<store::Key> crossings_of(std::string_view text, TextReading reading) {
  std::vector<store::Key> keys;
  std::optional<uint8_t> before;
  for (const Piece& piece : pieces_of(text)) {
    if (reading.skips_separators && piece.is_separator()) continue;
    const auto mark = static_cast<uint8_t>(piece.text.front());
    const store::WordEdges edges =
        piece.is_word ? store::WordEdges::of(fold_case(piece.text)) : store::WordEdges{mark, 0, 0, mark};
    if (before) keys.push_back(store::crossing_key(*before, edges.first));
    before = edges.last;
  }
  remove_repeats(keys);
  return keys;
}

std::string describe(const Lookup& lookup, size_t indent) {
  const std::string margin(indent, ' ');
  if (lookup.is_empty()) return margin + "scan every block\n";
  std::string text;
  if (!lookup.seams.empty()) text += fmt::format("{}seams: {}\n", margin, lookup.seams.size());
  for (const auto& word : lookup.words) text += fmt::format("{}a word that {}\n", margin, word->describe());
  for (const std::vector<Lookup>& choice : lookup.choices) {
    for (const Lookup& option : choice) {
      text += margin + (&option == choice.data() ? "either\n" : "or\n") + describe(option, indent + 2);
    }
  }
  return text;
}

}  // namespace descry::query
