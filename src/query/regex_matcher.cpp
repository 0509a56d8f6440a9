// RE2 runs only on the lines that are long enough for the pattern, and hold one of its telltale strings or
// its class run, if it has any.
#include <algorithm>
#include <array>

#include "base/unicode.h"
#include "query/class_run.h"
#include "query/lines.h"
#include "query/matcher.h"

namespace descry::query {
namespace {

// Most lines of code are shorter.
constexpr size_t long_line_size = 40;

Regex compile(const syntax::Term& term, const RegexTree& tree) {
  const auto lines = tree.has_line_end ? Regex::Lines::several : Regex::Lines::one;
  return {term.whole_word ? "(?:^|\\W)(" + term.value + ")(?:\\W|$)" : term.value, term.ignore_case, lines};
}

class RegexMatcher final : public Matcher {
 public:
  RegexMatcher(const syntax::Term& term, const RegexTree& tree, const Needs& needs)
      : regex_(compile(term, tree)),
        group_(term.whole_word ? 1 : 0),
        spans_lines_(tree.has_line_end),
        line_by_line_(tree.has_text_edge),
        shortest_(shortest_match(tree.root)) {
    const std::vector<std::string> telltales = telltale_strings(needs);
    for (const std::string& text : telltales)
      telltales_.emplace_back(text, term.ignore_case || tree.may_ignore_case);
    const auto is_short = [](const std::string& text) { return text.size() < 3; };
    if (!spans_lines_ && (telltales.empty() || std::any_of(telltales.begin(), telltales.end(), is_short)))
      run_ = ClassRun::of(tree, term.ignore_case);
  }

  bool find(Haystack haystack, const MatchVisitor& visit) const override {
    if (spans_lines_) return find_in(haystack.text, {0, static_cast<uint32_t>(haystack.text.size())}, visit);
    // Nothing follows the last line end: not even an empty line.
    if (haystack.text.ends_with('\n')) haystack.text.remove_suffix(1);
    const auto size = static_cast<uint32_t>(haystack.text.size());
    const bool uses_run = run_ && run_->can_search(haystack);
    std::array<uint32_t, most_telltales> next{};
    uint32_t bytes_hinted = 0;
    for (uint32_t from = 0; from <= size;) {
      // Where most lines are hinted at, RE2 is quicker with all the rest at once.
      const bool has_no_hints = (!uses_run && telltales_.empty() && shortest_ < long_line_size) ||
                                bytes_hinted > from / 4 * 3 + 512;
      if (has_no_hints && !line_by_line_) return find_in(haystack.text, {from, size}, visit);
      const uint32_t hint =
          uses_run ? run_->find(haystack.text, from).value_or(size + 1) : next_hint(haystack, from, next);
      if (hint > size) break;
      const Range line = line_around(haystack.text, hint);
      if (line.size() >= shortest_ && !find_in(haystack.text, line, visit)) return false;
      bytes_hinted += line.size();
      from = line.end + 1;
    }
    return true;
  }

 private:
  // Past the text's end if there is none. `next` keeps each one's next place between calls.
  uint32_t next_hint(Haystack haystack, uint32_t from, std::array<uint32_t, most_telltales>& next) const {
    const auto none = static_cast<uint32_t>(haystack.text.size() + 1);
    if (telltales_.empty()) return find_long_line(haystack.text, from, shortest_).value_or(none);
    uint32_t nearest = none;
    for (size_t at = 0; at < telltales_.size(); ++at) {
      if (from == 0 || next[at] < from)
        next[at] = telltales_[at].find(haystack, from).value_or(Range{none, 0}).begin;
      nearest = std::min(nearest, next[at]);
    }
    return nearest;
  }

  bool find_in(std::string_view whole_text, Range part, const MatchVisitor& visit) const {
    const std::string_view text = part.of(whole_text);
    std::optional<uint32_t> previous_end;
    for (size_t from = 0; from <= text.size();) {
      const std::optional<Range> match = regex_.find(text, from, group_);
      if (!match || (spans_lines_ && match->begin == text.size() && text.ends_with('\n'))) break;
      const bool trails_a_match = match->size() == 0 && match->begin == previous_end;
      if (!trails_a_match && !visit({part.begin + match->begin, part.begin + match->end})) return false;
      previous_end = match->end;
      from = match->end;
      if (match->size() == 0) from += from < text.size() ? character_at(text, from).size : 1;
    }
    return true;
  }

  Regex regex_;
  int group_;
  bool spans_lines_;
  bool line_by_line_;
  uint64_t shortest_;
  std::vector<Literal> telltales_;
  std::optional<ClassRun> run_;
};

}  // namespace

std::unique_ptr<Matcher> regex_matcher(const syntax::Term& term, const RegexTree& tree, const Needs& needs) {
  return std::make_unique<RegexMatcher>(term, tree, needs);
}

}  // namespace descry::query
