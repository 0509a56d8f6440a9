// Matchers for exact text and for patterns on single words.
#include "base/unicode.h"
#include "query/matcher.h"
#include "store/text_tokens.h"

namespace descry::query {
namespace {

class TextMatcher final : public Matcher {
 public:
  TextMatcher(std::string_view text, bool ignore_case, bool whole_word)
      : literal_(text, ignore_case), whole_word_(whole_word) {}

  bool find(Haystack haystack, const MatchVisitor& visit) const override {
    for (size_t from = 0; const std::optional<Range> match = literal_.find(haystack, from);) {
      const bool counts = !whole_word_ || stands_alone(haystack.text, *match);
      if (counts && !visit(*match)) return false;
      from = counts ? match->end : match->begin + 1;
    }
    return true;
  }

 private:
  Literal literal_;
  bool whole_word_;
};

class WordMatcher final : public Matcher {
 public:
  explicit WordMatcher(std::shared_ptr<const WordPattern> pattern) : pattern_(std::move(pattern)) {
    // A regex may have flags of its own that ignore case.
    const std::vector<std::string> telltales = telltale_strings(pattern_->needs());
    if (telltales.size() == 1) telltale_.emplace(telltales.front(), true);
  }

  bool find(Haystack haystack, const MatchVisitor& visit) const override {
    const std::string_view text = haystack.text;
    if (!telltale_) return try_each_word(text, {0, static_cast<uint32_t>(text.size())}, visit);
    for (size_t from = 0; std::optional<Range> around = telltale_->find(haystack, from);) {
      while (!is_word_boundary(text, around->begin))
        around->begin -= character_before(text, around->begin).size;
      while (!is_word_boundary(text, around->end)) around->end += character_at(text, around->end).size;
      if (!try_each_word(text, *around, visit)) return false;
      from = around->end;
    }
    return true;
  }

 private:
  bool try_each_word(std::string_view text, Range part, const MatchVisitor& visit) const {
    bool goes_on = true;
    const auto on_word = [&](Range word, bool) {
      word = {part.begin + word.begin, part.begin + word.end};
      if (goes_on && pattern_->matches(word.of(text))) goes_on = visit(word);
    };
    store::scan_tokens(part.of(text), on_word, [](uint32_t) {});
    return goes_on;
  }

  std::shared_ptr<const WordPattern> pattern_;
  std::optional<Literal> telltale_;
};

}  // namespace

bool stands_alone(std::string_view text, Range range) {
  const auto is_word = [](Character character) { return class_of(character.code) == CharacterClass::word; };
  return (range.begin == 0 || !is_word(character_before(text, range.begin))) &&
         (range.end == text.size() || !is_word(character_at(text, range.end)));
}

std::unique_ptr<Matcher> text_matcher(std::string_view text, bool ignore_case, bool whole_word) {
  return std::make_unique<TextMatcher>(text, ignore_case, whole_word);
}

std::unique_ptr<Matcher> word_matcher(std::shared_ptr<const WordPattern> pattern) {
  return std::make_unique<WordMatcher>(std::move(pattern));
}

}  // namespace descry::query
