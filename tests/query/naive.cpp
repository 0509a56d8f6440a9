#include "naive.h"

#include <algorithm>
#include <map>
#include <set>

#include "base/unicode.h"
#include "query/regex.h"

namespace descry::test {
namespace {

using query::Regex;
using syntax::Field;
using syntax::Form;
using syntax::Query;
using syntax::Term;
using Operator = Query::Operator;
using Filters = std::vector<const Query*>;

CharacterClass class_at(std::string_view text, size_t at) { return class_of(character_at(text, at).code); }

std::vector<Range> tokens_of(std::string_view text, bool with_separators) {
  std::vector<Range> tokens;
  CharacterClass previous = CharacterClass::spacing;
  for (uint32_t at = 0, end = 0; at < text.size(); at = end) {
    const CharacterClass kind = class_at(text, at);
    end = at + character_at(text, at).size;
    if (kind == CharacterClass::word && previous == kind) {
      tokens.back().end = end;
    } else if (kind != CharacterClass::spacing && (with_separators || kind != CharacterClass::separator)) {
      tokens.push_back({at, end});
    }
    previous = kind;
  }
  return tokens;
}

std::vector<Range> regex_matches(const NaiveFile& file, const std::string& pattern, bool ignore_case,
                                 bool by_line) {
  const Regex regex(pattern, ignore_case);
  std::vector<Range> matches;
  for (const std::string_view part :
       by_line ? split_lines(file.text) : std::vector<std::string_view>{file.text}) {
    const auto offset = static_cast<uint32_t>(part.data() - file.text.data());
    for (size_t from = 0; from <= part.size();) {
      const std::optional<Range> match = regex.find(part, from);
      if (!match) break;
      matches.push_back({offset + match->begin, offset + match->end});
      from = match->size() > 0
                 ? match->end
                 : match->end + (match->end < part.size() ? character_at(part, match->end).size : 1);
    }
  }
  return matches;
}

std::string regex_for_code(std::string_view code) {
  std::string pattern;
  bool follows_word = false;
  for (const Range token : tokens_of(code, true)) {
    const bool is_word = class_at(code, token.begin) == CharacterClass::word;
    if (!pattern.empty()) pattern += is_word && follows_word ? "\\s+" : "\\s*";
    pattern += Regex::quote(token.of(code));
    follows_word = is_word;
  }
  return pattern;
}

std::vector<Range> phrase_matches(const NaiveFile& file, const Term& term) {
  std::vector<std::string> wanted;
  for (const Range token : tokens_of(term.value, false)) {
    wanted.push_back(term.ignore_case ? fold_case(token.of(term.value)) : std::string(token.of(term.value)));
  }
  std::vector<Range> matches;
  for (size_t first = 0; first + wanted.size() <= file.tokens.size(); ++first) {
    size_t same = 0;
    while (same < wanted.size() &&
           wanted[same] == (term.ignore_case ? file.folded_tokens[first + same]
                                             : file.tokens[first + same].of(file.text)))
      ++same;
    if (same < wanted.size()) continue;
    matches.push_back({file.tokens[first].begin, file.tokens[first + same - 1].end});
    first += same - 1;
  }
  return matches;
}

std::function<bool(std::string_view)> word_test(const Term& term) {
  const auto seen = [&term](std::string_view word) {
    return term.ignore_case ? fold_case(word) : std::string(word);
  };
  if (term.form == Form::fuzzy)
    return [=](std::string_view word) {
      return edit_distance(seen(word), seen(term.value), term.distance) <= term.distance;
    };
  if (term.form == Form::word_range)
    return [=](std::string_view word) {
      return seen(word) >= seen(term.value) && seen(word) <= seen(term.upper);
    };
  std::string pattern = term.form == Form::words ? Regex::quote(term.value) : term.value;
  for (size_t at = 0;
       term.form == Form::wildcard && (at = pattern.find_first_of("*?", at)) != std::string::npos; at += 2) {
    pattern.replace(at, 1, pattern[at] == '*' ? ".*" : "().");
  }
  return [regex = Regex(pattern, term.ignore_case)](std::string_view word) {
    return regex.matches_all_of(word);
  };
}

std::vector<Range> unfiltered_matches(const NaiveFile& file, const Term& term) {
  if (term.field == Field::defs) {
    const auto test = word_test(term);
    std::vector<Range> matches;
    for (const lang::Definition& definition : file.definitions) {
      if (definition.kind != lang::Kind::declaration && test(definition.name))
        matches.push_back(definition.place);
    }
    return matches;
  }
  const bool by_line = term.value.find('\n') == std::string::npos &&
                       (term.form != Form::regex || term.value.find("\\n") == std::string::npos);
  if (term.form == Form::text)
    return regex_matches(file, Regex::quote(term.value), term.ignore_case, by_line);
  if (term.form == Form::regex) return regex_matches(file, term.value, term.ignore_case, by_line);
  if (term.form == Form::code)
    return regex_matches(file, regex_for_code(term.value), term.ignore_case, false);
  if (term.form == Form::words) return phrase_matches(file, term);
  const auto test = word_test(term);
  std::vector<Range> matches = file.tokens;
  std::erase_if(matches, [&](Range token) {
    return class_at(file.text, token.begin) == CharacterClass::punctuation || !test(token.of(file.text));
  });
  return matches;
}

uint32_t line_of(const NaiveFile& file, uint32_t offset) {
  return std::upper_bound(file.line_starts.begin(), file.line_starts.end(), offset) -
         file.line_starts.begin();
}

std::string_view region_name(const NaiveFile& file, uint32_t offset) {
  for (const lang::Token& region : file.regions) {
    if (region.begin <= offset && offset < region.end)
      return region.kind == lang::TokenKind::comment ? "comment" : "string";
  }
  return "code";
}

bool is_filter(const Query& query) {
  return query.op == Operator::negation ? is_filter(query.children.front())
                                        : query.op == Operator::term && query.term.field >= Field::kind;
}

bool passes(const NaiveFile& file, const Query& filter, Range match) {
  if (filter.op == Operator::negation) return !passes(file, filter.children.front(), match);
  if (filter.term.field == Field::is) return region_name(file, match.begin) == filter.term.value;
  const uint32_t line = line_of(file, match.begin);
  return std::any_of(
      file.definitions.begin(), file.definitions.end(), [&](const lang::Definition& definition) {
        return definition.kind == lang::Kind::function && definition.name == filter.term.value &&
               definition.line <= line && line <= definition.end_line;
      });
}

// Adds the lines of every term that is not negated, whether or not the file matches.
bool evaluate(const NaiveFile& file, const Query& query, Filters filters, bool is_shown,
              std::set<uint32_t>& lines) {
  if (query.op == Operator::term && query.term.field == Field::path)
    return file.path.find(query.term.value) != std::string::npos;
  if (query.op == Operator::term && query.term.field == Field::type)
    return file.language->name() == query.term.value;
  if (query.op == Operator::term) {
    std::vector<Range> matches = unfiltered_matches(file, query.term);
    std::erase_if(matches, [&](Range match) {
      const std::string_view word = match.of(file.text);
      if (query.term.field == Field::refs && (is_ascii_digit(word[0]) || file.language->is_keyword(word) ||
                                              region_name(file, match.begin) != "code"))
        return true;
      return !std::all_of(filters.begin(), filters.end(),
                          [&](const Query* filter) { return passes(file, *filter, match); });
    });
    for (const Range match : is_shown ? matches : std::vector<Range>()) {
      for (uint32_t line = line_of(file, match.begin);
           line <= line_of(file, std::max(match.begin + 1, match.end) - 1); ++line)
        lines.insert(line);
    }
    return !matches.empty();
  }
  for (const Query& child : query.children) {
    if (is_filter(child)) filters.push_back(&child);
  }
  bool all = true;
  bool any = false;
  for (const Query& child : query.children) {
    if (is_filter(child)) continue;
    const bool matches = evaluate(file, child, filters, is_shown != (query.op == Operator::negation), lines);
    all = all && matches;
    any = any || matches;
  }
  return query.op == Operator::optional ||
         (query.op == Operator::all_of ? all : any != (query.op == Operator::negation));
}

}  // namespace

NaiveFile::NaiveFile(std::string file_path, std::string file_text, const lang::Language& file_language,
                     std::vector<lang::Definition> found)
    : path(std::move(file_path)),
      text(std::move(file_text)),
      language(&file_language),
      definitions(std::move(found)),
      tokens(tokens_of(text, false)) {
  lang::LexerState state;
  lang::find_regions(*language, text, state, regions);
  for (const Range token : tokens) folded_tokens.push_back(fold_case(token.of(text)));
  for (const std::string_view line : split_lines(text)) line_starts.push_back(line.data() - text.data());
}

Hits evaluate_naively(const Query& query, const std::vector<NaiveFile>& files) {
  Hits hits;
  for (const NaiveFile& file : files) {
    std::set<uint32_t> lines;
    if (evaluate(file, query, {}, true, lines)) hits[file.path].assign(lines.begin(), lines.end());
  }
  return hits;
}

}  // namespace descry::test
