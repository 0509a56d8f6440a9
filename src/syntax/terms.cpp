#include "syntax/terms.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "base/unicode.h"
#include "syntax/cursor.h"
#include "syntax/patterns.h"
#include "syntax/pieces.h"

namespace descry::syntax {
namespace {

using Shape = Value::Shape;

// Drops each backslash that escapes one of `escapable`; with that empty, one that escapes anything.
std::string unescape(std::string_view text, std::string_view escapable = {}) {
  std::string plain;
  for (Cursor cursor{text}; !cursor.done();) {
    const size_t start = cursor.at;
    cursor.step();
    const char last = text[cursor.at - 1];
    const bool is_escape = escapable.empty() || escapable.find(last) != std::string_view::npos;
    plain += cursor.since(is_escape ? cursor.at - 1 : start);
  }
  return plain;
}

bool has_wildcard(std::string_view text) {
  Cursor cursor{text};
  while (!cursor.done() && cursor.peek() != '*' && cursor.peek() != '?') cursor.step();
  return !cursor.done();
}

// Below 1, the number is how similar the words must be.
uint32_t edits_allowed(float tilde, std::string_view word) {
  const size_t length = word.size() - std::count_if(word.begin(), word.end(), is_continuation);
  const double edits = tilde > 0 && tilde < 1 ? (1.0 - tilde) * static_cast<double>(length) : tilde;
  return static_cast<uint32_t>(std::min(edits, 2.0));
}

// "main()" and "main(int argc)" name main.
std::string_view without_parameters(std::string_view name) {
  const size_t bracket = name.find('(');
  if (bracket == 0 || name.find("operator") != std::string_view::npos) return name;
  return trim(name.substr(0, bracket));
}

// Definitions spell an operator with a space: "operator <<".
std::string with_operator_spaced(std::string_view name) {
  constexpr std::string_view keyword = "operator";
  std::string spaced(name);
  const size_t start = name.rfind(keyword);
  const size_t end = start + keyword.size();
  if (start != std::string_view::npos && is_word_boundary(name, start) && end < name.size() &&
      std::string_view("+-*/%^&|~!=<>,([").find(name[end]) != std::string_view::npos) {
    spaced.insert(end, 1, ' ');
  }
  return spaced;
}

class TermReader {
 public:
  TermReader(const Source& source, const Token& token, LetterCase letter_case)
      : source_(source),
        token_(token),
        value_(token.value),
        field_((token.prefix != nullptr ? *token.prefix : prefix_of(source.box)).field),
        letter_case_(letter_case) {}

  Query word() const {
    const std::string_view text = token_.of(source_.text);
    Query query = make(Form::text, text);
    if (letter_case_ == LetterCase::automatic) query.term.ignore_case = !has_capital(text);
    return query;
  }

  std::optional<Query> verbatim(Mode mode) const {
    const std::string_view text = token_.of(source_.text);
    if (mode == Mode::regex) return regex(Form::regex, text);
    if (mode == Mode::literal || field_ == Field::path) return make(Form::text, text);
    if (field_ == Field::full || field_ == Field::refs) return make(Form::code, text);
    return phrase(field_ == Field::defs ? without_parameters(text) : text);
  }

  std::optional<Query> value() const {
    if (value_.shape == Shape::range && token_.prefix->syntax != ValueSyntax::lucene) {
      source_.refuse(token_.begin, "range in a field that has none", "quote the value");
    }
    if (value_.shape != Shape::range && value_.text.empty()) return std::nullopt;
    switch (token_.prefix->syntax) {
      case ValueSyntax::text: return make(Form::text, literal());
      case ValueSyntax::code:
        if (trim(value_.text).empty()) return std::nullopt;
        return make(Form::code, literal());
      case ValueSyntax::regex:
        return regex(Form::regex, value_.shape == Shape::bare
                                      ? std::string(value_.text)
                                      : unescape(value_.text, value_.shape == Shape::quoted ? "\"" : "/"));
      case ValueSyntax::name: return name();
      case ValueSyntax::lucene: return lucene();
      case ValueSyntax::letter_case: break;
    }
    return std::nullopt;
  }

 private:
  Query make(Form form, std::string_view text) const {
    Term term{.field = field_, .form = form, .value = std::string(text), .boost = value_.boost};
    const bool is_chosen = letter_case_ != LetterCase::automatic && has_letter_case(field_);
    term.ignore_case = is_chosen ? letter_case_ == LetterCase::ignored : ignores_case_by_default(term);
    return leaf(std::move(term));
  }

  std::string literal() const {
    return value_.shape == Shape::quoted ? unescape(value_.text, "\"\\") : std::string(value_.text);
  }

  // In the line's quotes a backslash mostly stands for itself, as in "%s\n".
  std::string unescaped() const {
    return source_.box == Box::line && value_.shape == Shape::quoted ? literal() : unescape(value_.text);
  }

  // Escapes shift a pattern's bytes, so the place of a fault is looked for in this.
  std::string_view as_typed() const { return value_.text.empty() ? token_.of(source_.text) : value_.text; }

  [[noreturn]] void refuse_regex(size_t place, std::string_view problem) const {
    source_.refuse(as_typed().data() - source_.text.data() + place, fmt::format("{} in the regex", problem),
                   "put a backslash before punctuation that stands for itself");
  }

  Query regex(Form form, std::string_view pattern) const {
    if (const auto problem = regex_problem(pattern)) {
      // A glob or a Lucene regex may have the problem only once it is translated.
      refuse_regex(regex_problem(as_typed()) == problem ? place_of_regex_problem(as_typed()) : 0, *problem);
    }
    return make(form, pattern);
  }

  Query name() const {
    if (field_ == Field::project && value_.shape == Shape::slashed) {
      return regex(Form::regex, unescape(value_.text, "/"));
    }
    const bool has_patterns = field_ == Field::project || field_ == Field::revision;
    if (has_patterns && value_.shape == Shape::bare && has_wildcard(value_.text)) {
      return make(Form::wildcard, value_.text);
    }
    return make(Form::words, unescaped());
  }

  std::optional<Query> lucene() const {
    switch (value_.shape) {
      case Shape::quoted: return proximity();
      case Shape::slashed: return word_regex();
      case Shape::range: return range();
      case Shape::bare: break;
    }
    const bool is_path = field_ == Field::path;
    const bool has_slash = value_.text.find('/') != std::string_view::npos;
    if (has_wildcard(value_.text))
      return is_path && has_slash ? path_glob() : make(Form::wildcard, value_.text);
    const std::string text = unescaped();
    if (const uint32_t edits = edits_allowed(value_.tilde.value_or(0), text); edits > 0) {
      Query query = make(Form::fuzzy, text);
      query.term.distance = edits;
      return query;
    }
    if (is_path && !has_slash && text.size() > 1 && text.starts_with('.')) {
      return make(Form::wildcard, fmt::format("*{}", value_.text));
    }
    if (field_ == Field::defs) return phrase(without_parameters(text));
    return is_path && source_.box == Box::line ? phrase(text) : each_token(text);
  }

  Query path_glob() const {
    const bool is_rooted = value_.text.starts_with('/');
    std::string_view glob = value_.text.substr(is_rooted ? 1 : 0);
    const bool is_directory = glob.ends_with('/');
    Query query = regex(Form::regex, fmt::format("{}{}{}", is_rooted ? "^" : "(?:^|/)", regex_of_glob(glob),
                                                 is_directory ? "" : "(?:$|/)"));
    query.term.ignore_case = letter_case_ != LetterCase::exact;
    return query;
  }

  Query word_regex() const {
    if (const std::optional<size_t> place = regex_of_lucene(as_typed()).obstacle) {
      const char mark = as_typed()[*place];
      refuse_regex(*place, mark == '"'   ? "unclosed quote"
                           : mark == '<' ? "bad or too wide <number-number>"
                                         : fmt::format("unsupported operator {}", mark));
    }
    return regex(Form::word_regex, regex_of_lucene(unescape(value_.text, "/")).regex);
  }

  Query range() const {
    Query query = make(Form::word_range, unescape(value_.text));
    query.term.upper = unescape(value_.upper);
    query.term.includes_lower = value_.includes_lower;
    query.term.includes_upper = value_.includes_upper;
    return query;
  }

  std::optional<Query> proximity() const {
    std::optional<Query> query = phrase(unescaped());
    if (query) query->term.distance = static_cast<uint32_t>(value_.tilde.value_or(0));
    return query;
  }

  std::vector<Range> tokens_of(std::string_view text) const {
    return field_ == Field::path ? path_tokens(text) : text_pieces(text);
  }

  std::optional<Query> phrase(std::string_view text) const {
    if (tokens_of(text).empty()) return std::nullopt;
    return make(Form::words, field_ == Field::defs ? with_operator_spaced(text) : std::string(text));
  }

  std::optional<Query> each_token(std::string_view text) const {
    std::vector<Query> terms;
    for (const Range token : tokens_of(text)) {
      const std::string_view piece = token.of(text);
      const bool is_punctuation = piece.size() == 1 && !is_word(piece);
      if (field_ != Field::refs || !is_punctuation) terms.push_back(make(Form::words, piece));
    }
    if (terms.empty()) return std::nullopt;
    return all_of(std::move(terms));
  }

  const Source& source_;
  const Token& token_;
  const Value& value_;
  Field field_;
  LetterCase letter_case_;
};

}  // namespace

std::optional<Query> read_term(const Source& source, const Token& token, Mode mode, LetterCase letter_case) {
  const TermReader reader(source, token, letter_case);
  if (token.type == Token::Type::word) return reader.word();
  return token.type == Token::Type::value ? reader.value() : reader.verbatim(mode);
}

}  // namespace descry::syntax
