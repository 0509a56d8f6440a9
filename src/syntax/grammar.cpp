#include "syntax/grammar.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "syntax/terms.h"

namespace descry::syntax {
namespace {

using Type = Token::Type;

void apply_boost(Query& query, float boost) {
  constexpr float largest = 1e6F;
  if (query.op == Query::Operator::term) query.term.boost = std::min(largest, query.term.boost * boost);
  for (Query& child : query.children) apply_boost(child, boost);
}

class Grammar {
 public:
  Grammar(const Source& source, std::span<const Token> tokens, Mode mode, LetterCase letter_case)
      : source_(source), tokens_(tokens), mode_(mode), letter_case_(letter_case) {}

  std::optional<Query> whole() {
    if (tokens_.empty()) return std::nullopt;
    std::optional<Query> query = alternatives();
    if (!tokens_.empty()) source_.refuse(position(), "unmatched )", "remove or quote it");
    return query;
  }

 private:
  bool next_is(Type type) const { return !tokens_.empty() && tokens_.front().type == type; }
  size_t position() const { return tokens_.empty() ? source_.text.size() : tokens_.front().begin; }

  const Token& advance() {
    const Token& token = tokens_.front();
    tokens_ = tokens_.subspan(1);
    return token;
  }

  bool take(Type type) {
    if (!next_is(type)) return false;
    advance();
    return true;
  }

  // A `case:` term holds for all of its group, wherever in it it stands.
  LetterCase case_of_group() const {
    LetterCase chosen = letter_case_;
    size_t depth = 0;
    for (const Token& token : tokens_) {
      if (token.type == Type::open) ++depth;
      if (token.type == Type::close && depth-- == 0) break;
      if (depth > 0 || token.type != Type::value || token.prefix->syntax != ValueSyntax::letter_case)
        continue;
      const std::string_view value = token.value.text;
      if (value != "yes" && value != "no" && value != "auto") {
        source_.refuse(token.begin, "unknown value of case:", "write case:yes, case:no or case:auto");
      }
      chosen = value == "yes"  ? LetterCase::exact
               : value == "no" ? LetterCase::ignored
                               : LetterCase::automatic;
    }
    return chosen;
  }

  std::optional<Query> alternatives() {
    const LetterCase outer_case = std::exchange(letter_case_, case_of_group());
    std::vector<Query> children;
    do {
      if (auto child = conjunction()) children.push_back(std::move(*child));
    } while (take(Type::or_));
    letter_case_ = outer_case;
    if (children.empty()) return std::nullopt;
    return any_of(std::move(children));
  }

  std::optional<Query> conjunction() {
    std::vector<Query> children;
    do {
      if (auto child = operand()) children.push_back(std::move(*child));
    } while (take(Type::and_) || !(tokens_.empty() || next_is(Type::or_) || next_is(Type::close)));
    if (children.empty()) return std::nullopt;
    return all_of(std::move(children));
  }

  std::optional<Query> operand() {
    if (tokens_.empty() || next_is(Type::and_) || next_is(Type::or_) || next_is(Type::close)) {
      source_.refuse(position(), "missing term", "add one, or quote the operator to search for it");
    }
    const Token& token = advance();
    if (token.type == Type::everything) return all_of({});
    if (token.type != Type::not_ && token.type != Type::open) return term(token);
    if (++depth_ > max_nesting) {
      source_.refuse(token.begin, fmt::format("more than {} levels of nesting", max_nesting), "simplify it",
                     ErrorKind::limit_exceeded);
    }
    std::optional<Query> query = token.type == Type::open ? group(token) : operand();
    --depth_;
    if (query && token.type == Type::not_) return negation(std::move(*query));
    return query;
  }

  std::optional<Query> group(const Token& open) {
    std::optional<Query> query = alternatives();
    if (!next_is(Type::close)) source_.refuse(open.end - 1, "unclosed (", "close or quote it");
    const float boost = advance().value.boost;
    if (query) apply_boost(*query, boost);
    return query;
  }

  std::optional<Query> term(const Token& token) {
    std::optional<Query> query = read_term(source_, token, mode_, letter_case_);
    if (query) term_count_ += std::max<size_t>(1, query->children.size());
    if (term_count_ > max_terms) {
      source_.refuse(token.begin, fmt::format("more than {} terms", max_terms), "search for fewer at once",
                     ErrorKind::limit_exceeded);
    }
    return query;
  }

  const Source& source_;
  std::span<const Token> tokens_;  // Those not yet read.
  Mode mode_;
  LetterCase letter_case_;
  size_t depth_ = 0;
  size_t term_count_ = 0;
};

}  // namespace

std::optional<Query> build_tree(const Source& source, std::span<const Token> tokens, Mode mode,
                                LetterCase letter_case) {
  return Grammar(source, tokens, mode, letter_case).whole();
}

}  // namespace descry::syntax
