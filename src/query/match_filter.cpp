#include "query/match_filter.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.h"
#include "base/unicode.h"
#include "syntax/families.h"

namespace descry::query {
namespace {

using Operator = syntax::Query::Operator;

lang::Kind parse_kind(std::string_view name) {
  if (const std::optional<lang::Kind> kind = lang::kind_named(fold_case(name))) return *kind;
  std::string known;
  for (size_t kind = 0; kind < lang::kind_count; ++kind) {
    known += fmt::format("{}{}", kind == 0 ? "" : ", ", lang::name_of(static_cast<lang::Kind>(kind)));
  }
  throw Error(ErrorKind::invalid_input,
              fmt::format("there is no kind \"{}\"; the kinds are {}", name, known));
}

// To users, a method is a function too.
bool is_kind(lang::Kind found, lang::Kind wanted) {
  return found == wanted || (wanted == lang::Kind::function && found == lang::Kind::method);
}

}  // namespace

const lang::Token* region_at(std::span<const lang::Token> regions, uint32_t position) {
  const auto found =
      std::partition_point(regions.begin(), regions.end(),
                           [position](const lang::Token& region) { return region.end <= position; });
  return found != regions.end() && found->begin <= position ? &*found : nullptr;
}

bool MatchFilter::describes(const syntax::Query& query) {
  if (query.op == Operator::term) return syntax::filters_matches(query.term.field);
  return !query.children.empty() && std::all_of(query.children.begin(), query.children.end(), describes);
}

MatchFilter::MatchFilter(const syntax::Query& query)
    : op_(query.op), children_(query.children.begin(), query.children.end()) {
  if (op_ != Operator::term) return;
  const syntax::Term& term = query.term;
  if (term.field == syntax::Field::kind) kind_ = parse_kind(term.value);
  if (term.field == syntax::Field::in) scope_ = WordPattern::of(term);
  if (term.field != syntax::Field::is) return;
  const std::string name = fold_case(term.value);
  if (name != "code" && name != "comment" && name != "string") {
    throw Error(ErrorKind::invalid_input,
                fmt::format("is: takes code, comment or string, not \"{}\"", term.value));
  }
  region_ = name == "code" ? Region::code : (name == "comment" ? Region::comment : Region::string);
}

template <class Test>
std::optional<bool> MatchFilter::evaluate(const Test& test) const {
  if (op_ == Operator::term) return test(*this);
  if (op_ == Operator::optional) return true;
  if (op_ == Operator::negation) {
    const std::optional<bool> answer = children_.front().evaluate(test);
    return answer ? std::optional(!*answer) : std::nullopt;
  }
  const bool decisive = op_ == Operator::any_of;
  bool is_known = true;
  for (const MatchFilter& child : children_) {
    const std::optional<bool> answer = child.evaluate(test);
    if (answer == decisive) return decisive;
    is_known = is_known && answer.has_value();
  }
  return is_known ? std::optional(!decisive) : std::nullopt;
}

bool MatchFilter::term_accepts(DecodedBlock& block, const lang::Language& language, Range match) const {
  if (kind_) {
    const store::BlockDefinition* definition = block.definition_at(match);
    return definition != nullptr && is_kind(definition->kind, *kind_);
  }
  if (region_) {
    const lang::Token* region = region_at(block.regions(language), match.begin);
    if (region == nullptr) return region_ == Region::code;
    return region_ == (region->kind == lang::TokenKind::comment ? Region::comment : Region::string);
  }
  const uint32_t line = block.line_at(match.begin);
  const auto encloses = [&](const store::BlockDefinition* scope) {
    if (scope->line > line || scope->end_line < line) return false;
    return scope_->matches(scope->name) || (!scope->container.empty() && scope_->matches(scope->container));
  };
  return std::any_of(block.scopes().begin(), block.scopes().end(), encloses);
}

bool MatchFilter::accepts(DecodedBlock& block, const lang::Language& language, Range match) const {
  return evaluate([&](const MatchFilter& term) { return term.term_accepts(block, language, match); }) == true;
}

std::optional<bool> MatchFilter::accepts(lang::Kind kind) const {
  return evaluate([&](const MatchFilter& term) {
    return term.kind_ ? std::optional(is_kind(kind, *term.kind_)) : std::nullopt;
  });
}

bool MatchFilter::asks_for(std::optional<lang::Kind> kind) const {
  if (op_ == Operator::term) return kind_ && (!kind || kind == kind_);
  return op_ != Operator::negation &&
         std::any_of(children_.begin(), children_.end(),
                     [&](const MatchFilter& child) { return child.asks_for(kind); });
}

}  // namespace descry::query
