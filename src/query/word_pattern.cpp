#include "query/word_pattern.h"

#include <fmt/core.h>

#include <array>
#include <mutex>

#include "base/unicode.h"
#include "query/class_run.h"
#include "store/trigrams.h"
#include "syntax/patterns.h"

namespace descry::query {

struct WordPattern::LazyRegex {
  std::once_flag once;
  std::optional<Regex> compiled;
  std::optional<ClassRun> run;  // Of a stretch of word characters.
};

WordPattern::WordPattern(Shape shape, std::string_view text, bool ignore_case)
    : shape_(shape),
      text_(text),
      ignore_case_(ignore_case),
      literal_(text, ignore_case),
      folded_(fold_case(text)) {
  if (!is_literal()) return;
  needs_ = Needs::fragment(text_);
  if (shape == Shape::equal || shape == Shape::prefix) folded_prefix_ = folded_;
  const auto ending =
      shape == Shape::equal || shape == Shape::suffix ? store::Ending::closed : store::Ending::open;
  store::for_each_trigram(folded_, ending, [this](store::Key key) { trigrams_.push_back(key); });
}

WordPattern::WordPattern(Shape shape, std::string_view pattern, Needs needs, bool ignore_case)
    : WordPattern(shape, pattern, ignore_case) {
  needs_ = std::move(needs);
  regex_ = std::make_shared<LazyRegex>();
}

const Regex& WordPattern::regex() const {
  std::call_once(regex_->once, [this] {
    regex_->compiled.emplace(text_, ignore_case_);
    if (is_word_stretch_) regex_->run = ClassRun::of(parse_regex(text_), ignore_case_);
  });
  return *regex_->compiled;
}

WordPattern WordPattern::inner_regex(std::string_view pattern, Needs needs, bool ignore_case) {
  WordPattern result(Shape::inner_regex, pattern, std::move(needs), ignore_case);
  result.is_word_stretch_ = true;
  return result;
}

WordPattern WordPattern::wildcard(std::string_view pattern, bool ignore_case) {
  std::vector<std::string> pieces(1);
  std::string wildcards;
  for (size_t at = 0; at < pattern.size(); ++at) {
    if (pattern[at] == '*' || pattern[at] == '?') {
      wildcards += pattern[at];
      pieces.emplace_back();
    } else {
      if (pattern[at] == '\\' && at + 1 < pattern.size()) ++at;
      pieces.back() += pattern[at];
    }
  }
  if (wildcards.empty()) return {Shape::equal, pieces[0], ignore_case};
  if (wildcards == "*" && pieces[1].empty()) return {Shape::prefix, pieces[0], ignore_case};
  if (wildcards == "*" && pieces[0].empty()) return {Shape::suffix, pieces[1], ignore_case};
  if (wildcards == "**" && pieces[0].empty() && pieces[2].empty())
    return {Shape::infix, pieces[1], ignore_case};

  std::string regex = "(?s)";
  std::string fragments;
  for (size_t at = 0; at < pieces.size(); ++at) {
    regex += Regex::quote(pieces[at]) + (at == wildcards.size() ? "" : (wildcards[at] == '*' ? ".*" : "."));
    fragments += pieces[at] + any_spacing;
  }
  WordPattern result(Shape::whole_regex, regex, Needs::fragment(std::move(fragments)), ignore_case);
  result.folded_prefix_ = fold_case(pieces[0]);
  return result;
}

WordPattern WordPattern::of(const syntax::Term& term) {
  using syntax::Form;
  switch (term.form) {
    case Form::words: return {Shape::equal, term.value, term.ignore_case};
    case Form::code:
    case Form::text: return {Shape::infix, term.value, term.ignore_case};
    case Form::wildcard: return wildcard(term.value, term.ignore_case);
    case Form::regex:
    case Form::word_regex: {
      if (const auto text = term.form == Form::regex ? syntax::literal_of(term.value) : std::nullopt)
        return {Shape::infix, *text, term.ignore_case};
      WordPattern pattern(term.form == Form::regex ? Shape::inner_regex : Shape::whole_regex, term.value, {},
                          term.ignore_case);
      pattern.regex();  // Refuses a bad one before it is parsed.
      pattern.needs_ = needs_of(parse_regex(term.value).root);
      return pattern;
    }
    case Form::fuzzy:
    case Form::word_range: break;
  }
  WordPattern pattern(term.form == Form::fuzzy ? Shape::fuzzy : Shape::range, term.value, term.ignore_case);
  pattern.bounds_ = term;
  if (term.ignore_case) pattern.bounds_.upper = fold_case(term.upper);
  return pattern;
}

bool WordPattern::is_in_range(std::string_view word) const {
  const std::string& lower = literal_.text();
  return (lower.empty() || (bounds_.includes_lower ? word >= lower : word > lower)) &&
         (bounds_.upper.empty() || (bounds_.includes_upper ? word <= bounds_.upper : word < bounds_.upper));
}

bool WordPattern::matches(std::string_view word) const {
  const auto size = static_cast<uint32_t>(word.size());
  switch (shape_) {
    case Shape::equal: return literal_.match_forward(word, 0) == size;
    case Shape::prefix: return literal_.match_forward(word, 0).has_value();
    case Shape::suffix: return literal_.match_backward(word, size).has_value();
    case Shape::infix: return literal_.find({word, ignore_case_ && is_ascii(word)}).has_value();
    case Shape::whole_regex: return regex().matches_all_of(word);
    case Shape::inner_regex: return regex().occurs_in(word);
    case Shape::range: return ignore_case_ ? is_in_range(fold_case(word)) : is_in_range(word);
    case Shape::fuzzy: break;
  }
  const size_t limit = bounds_.distance;
  const size_t gap = std::max(word.size(), text_.size()) - std::min(word.size(), text_.size());
  if (gap > limit && is_ascii(word) && is_ascii(text_)) return false;
  return edit_distance(ignore_case_ ? std::string_view(fold_case(word)) : word, literal_.text(), limit) <=
         limit;
}

std::string WordPattern::describe() const {
  constexpr std::array<std::string_view, 8> relations{
      "is",      "starts with",      "ends with", "holds",
      "matches", "holds a match of", "is near",   "is in the range from"};
  return fmt::format("{} {}{}", relations.at(static_cast<size_t>(shape_)), text_,
                     ignore_case_ ? " (any case)" : "");
}

Bitset WordPattern::groups_in(const store::Dictionary& dictionary) const {
  const auto between = [&](const std::string& first, const std::string& last) {
    Bitset groups(dictionary.group_count());
    const std::string_view greatest_character = "\xF4\x8F\xBF\xBF";
    groups.set_range(
        dictionary.group_at(first),
        std::min(dictionary.group_count(), dictionary.group_at(last + std::string(greatest_character)) + 1));
    return groups;
  };
  if (shape_ == Shape::range && ignore_case_) return between(folded_, bounds_.upper);
  if (shape_ == Shape::prefix) return between(folded_, folded_);
  if (shape_ == Shape::suffix || shape_ == Shape::infix) return dictionary.trigrams().having_all(trigrams_);
  Bitset groups = items_meeting(needs_, dictionary.trigrams());
  if (!folded_prefix_.empty()) groups &= between(folded_prefix_, folded_prefix_);
  return groups;
}

void WordPattern::for_each_match(const store::Dictionary& dictionary, const Bitset& groups,
                                 const std::function<void(const store::DictionaryEntry&)>& visit) const {
  if (shape_ == Shape::equal) {
    dictionary.for_each_equal(folded_, [&](const store::DictionaryEntry& entry) {
      if (matches(entry.text)) visit(entry);
      return true;
    });
    return;
  }
  groups.for_each([&](uint32_t group) {
    store::GroupReader reader(dictionary, group);
    const Haystack texts{reader.texts(), ignore_case_ && is_ascii(reader.texts())};
    for (uint32_t number = 0; number < reader.size(); ++number) {
      const std::optional<Range> hint = next_hint(texts, reader.start_of(number));
      if (!hint) return;
      while (number + 1 < reader.size() && reader.start_of(number + 1) <= hint->begin) ++number;
      if (matches(reader.text(number))) visit(reader.entry(number));
    }
  });
}

std::optional<Range> WordPattern::next_hint(Haystack words, uint32_t from) const {
  if (shape_ == Shape::suffix || shape_ == Shape::infix) return literal_.find(words, from);
  if (!is_word_stretch_) return Range{from, from};
  const Regex& compiled = regex();
  if (!regex_->run || !regex_->run->can_search(words)) return compiled.find(words.text, from, 0);
  const std::optional<uint32_t> hint = regex_->run->find(words.text, from);
  return hint ? std::optional(Range{*hint, *hint}) : std::nullopt;
}

bool WordPattern::may_match_long_word() const {
  // Folding changes a character's size by a factor of three at most.
  const bool is_short = (text_.size() + bounds_.distance * 4) * 3 <= store::max_word_size;
  return !is_short || (shape_ != Shape::equal && shape_ != Shape::fuzzy);
}

std::vector<store::Key> WordPattern::long_word_trigrams() const {
  if (!regex_) return trigrams_;
  std::vector<store::Key> keys;
  if (const std::vector<std::string> telltales = telltale_strings(needs_); telltales.size() == 1) {
    store::for_each_trigram(fold_case(telltales.front()), store::Ending::open,
                            [&](store::Key key) { keys.push_back(key); });
  }
  return keys;
}

}  // namespace descry::query
