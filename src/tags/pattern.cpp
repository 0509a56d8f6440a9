#include "tags/pattern.h"

#include <algorithm>
#include <bit>

#include "base/error.h"
#include "base/unicode.h"

namespace descry::tags {
namespace {

using lang::TokenKind;
using Step = Patterns::Step;
using Type = Step::Type;

constexpr size_t most_patterns = 32;
constexpr size_t most_claims = 250'000;  // Each takes hundreds of bytes of memory.
constexpr size_t longest_run = 48;       // Of tokens that one step may pass.

std::optional<TokenKind> class_named(std::string_view choice) {
  if (choice == "ID") return TokenKind::identifier;
  if (choice == "NUMBER") return TokenKind::number;
  if (choice == "STRING") return TokenKind::string;
  return std::nullopt;
}

Step parse_step(std::string_view word) {
  if (word == "NAME") return {.type = Type::name};
  if (word == "TEXT") return {.type = Type::text};
  if (word == "QUALIFIERS") return {.type = Type::qualifiers};
  if (word == "...") return {.type = Type::gap};
  Step step;
  const bool has_suffix = word.size() > 1 && word[word.size() - 2] != '|';
  step.repeats = has_suffix && word.back() == '*';
  step.optional = step.repeats || (has_suffix && word.back() == '?');
  if (step.optional) word.remove_suffix(1);
  if (word.size() == 4 && word.substr(1, 2) == "..") {
    step.type = Type::group;
    word = word.substr(0, 1);
  } else if (word.size() > 1 && word[1] != '|' && (word[0] == '!' || word[0] == '=')) {
    step.type = word[0] == '!' ? Type::absent : Type::named_token;
    word.remove_prefix(1);
  }
  step.choices = split(word, '|');
  return step;
}

class Matcher {
 public:
  explicit Matcher(const Source& source) : source_(source) {}

  // The name's place, if the steps fit from token `first`.
  std::optional<Range> match(std::span<const Step> steps, size_t first) {
    first_ = first;
    return fits(steps, first) ? std::optional(name_) : std::nullopt;
  }

 private:
  bool fits(std::span<const Step> steps, size_t at) {
    if (steps.empty()) return true;
    const Step& step = steps.front();
    const std::span<const Step> rest = steps.subspan(1);
    if (step.type == Type::absent) return !is_choice(step, at) && fits(rest, at);
    if (step.type == Type::qualifiers) {
      for (const size_t end = at + longest_run; at < end && source_.is_one_of(at + 1, ".");) at += 2;
      return fits(rest, at);
    }
    for (size_t count = 0; count < longest_run; ++count) {
      const bool may_stop = count > 0 || step.optional || step.type == Type::gap;
      if (may_stop && fits(rest, at)) return true;
      if (count > 0 && !step.repeats && step.type != Type::gap) return false;
      const size_t next = take(step, at);
      if (next == at) return false;
      at = next;
    }
    return false;
  }

  // The token after what the step takes once, or `at` if it does not fit.
  size_t take(const Step& step, size_t at) {
    if (at >= source_.size()) return at;
    if (step.type == Type::gap) return source_.starts_line(at) ? at : std::max(at, source_.partner(at)) + 1;
    if (step.type == Type::token) return is_choice(step, at) ? at + 1 : at;
    if (step.type != Type::group) return take_name(step, at) ? at + 1 : at;
    if (!is_choice(step, at)) return at;
    const size_t last = step.choices[0] == "<" ? source_.closing_angle(at) : source_.partner(at);
    return last > at ? last + 1 : at;
  }

  bool take_name(const Step& step, size_t at) {
    if (at != first_ && source_.starts_line(at) && !source_.is_one_of(at - 1, "{,;(")) return false;
    const std::string_view spelling = source_.spelling(at);
    name_ = {source_[at].begin, source_[at].end};
    if (step.type == Type::named_token) return is_choice(step, at);
    if (step.type == Type::name) return source_.is(at, TokenKind::identifier) && spelling[0] != '.';
    name_ = {name_.begin + 1, name_.end - 1};
    return source_.is(at, TokenKind::string) && spelling.size() > 2 && spelling.front() == spelling.back() &&
           spelling.find('\n') == std::string_view::npos;
  }

  bool is_choice(const Step& step, size_t at) const {
    const std::string_view spelling = source_.spelling(at);
    return std::any_of(step.choices.begin(), step.choices.end(), [&](std::string_view choice) {
      if (const std::optional<TokenKind> kind = class_named(choice)) return source_.is(at, *kind);
      if (choice.back() == '~') return spelling.starts_with(choice.substr(0, choice.size() - 1));
      return source_.same_word(choice, spelling);
    });
  }

  const Source& source_;
  size_t first_ = 0;
  Range name_;
};

}  // namespace

Patterns::Patterns(std::string_view text) {
  for (const std::string_view line : split_lines(text)) {
    if (patterns_.size() == most_patterns)
      throw Error(ErrorKind::limit_exceeded, "a language has too many patterns");
    const Pattern& pattern = patterns_.emplace_back(parse(line));
    if (!pattern.in_first_column) lines_ = Source::Lines::all;
    if (!pattern.starts_line) unanchored_ |= uint32_t{1} << (patterns_.size() - 1);
    note_first_bytes(patterns_.size() - 1);
  }
}

Patterns::Pattern Patterns::parse(std::string_view line) {
  const std::string_view label = line.substr(0, line.find(": "));
  Pattern pattern;
  if (label == "scope") {
    pattern = {.kind = lang::Kind::class_, .role = Candidate::Role::scope};
  } else if (label == "field") {
    pattern = {.kind = lang::Kind::member, .role = Candidate::Role::field};
  } else if (const std::optional<lang::Kind> kind = lang::kind_named(label); kind && label != line) {
    pattern.kind = *kind;
    if (kind == lang::Kind::enumerator) pattern.role = Candidate::Role::enumerator;
  } else {
    throw Error(ErrorKind::invalid_input, "this pattern does not start with a kind: " + std::string(line));
  }
  for (const std::string_view word : split(line.substr(label.size() + 2), ' ')) {
    if (word == "^" || word == "^^") {
      pattern.starts_line = true;
      pattern.in_first_column = word == "^^";
    } else {
      pattern.steps.push_back(parse_step(word));
    }
  }
  return pattern;
}

void Patterns::note_first_bytes(size_t index) {
  const uint32_t bit = uint32_t{1} << index;
  for (const Step& step : patterns_[index].steps) {
    if (step.choices.empty() || std::any_of(step.choices.begin(), step.choices.end(), class_named)) {
      for (uint32_t& patterns : started_by_) patterns |= bit;
    }
    for (const std::string_view choice : step.choices) {
      started_by_[static_cast<uint8_t>(choice[0])] |= bit;
      if (is_ascii_letter(choice[0])) started_by_[static_cast<uint8_t>(choice[0] ^ 0x20)] |= bit;
    }
    if (!step.optional) return;
  }
}

void Patterns::find(const Source& source, std::vector<Candidate>& candidates) const {
  struct Claim {
    Range place;
    int pattern;
    auto operator<=>(const Claim&) const = default;
  };
  std::vector<Claim> claims;
  Matcher matcher(source);
  const std::string_view text = source.text();
  for (size_t at = 0; at < source.size(); ++at) {
    const uint32_t begin = source[at].begin;
    uint32_t left = started_by_[static_cast<uint8_t>(text[begin])];
    if (!source.starts_line(at)) left &= unanchored_;
    for (; left != 0; left &= left - 1) {
      const int index = std::countr_zero(left);
      if (patterns_[index].in_first_column && begin != 0 && text[begin - 1] != '\n') continue;
      if (const std::optional<Range> place = matcher.match(patterns_[index].steps, at))
        claims.push_back({*place, index});
    }
  }
  if (claims.size() > most_claims) {
    throw Error(ErrorKind::limit_exceeded,
                "definitions are not read from files that have over 250,000; its text is still searched");
  }
  std::sort(claims.begin(), claims.end());
  for (const auto& [place, index] : claims) {
    candidates.push_back(
        {{.name = std::string(place.of(text)), .kind = patterns_[index].kind, .place = place},
         patterns_[index].role});
  }
}

}  // namespace descry::tags
