#include "tags/outline.h"

#include <algorithm>
#include <tuple>

#include "tags/extent.h"

namespace descry::tags {
namespace {

using lang::Definition;
using lang::Kind;
using lang::TokenKind;
using Role = Candidate::Role;

constexpr size_t longest_signature = 256;  // In tokens.

// The `(` of a callable's parameters, which type parameters or `= function` may precede.
std::optional<size_t> parameter_list(const Source& source, size_t name) {
  for (size_t at = name + 1, count = 0; count < 5 && !source.starts_line(at); ++at, ++count) {
    if (source.is_one_of(at, "(")) {
      const size_t size = source.partner(at) - at;
      return size > 0 && size <= longest_signature ? std::optional(at) : std::nullopt;
    }
    const std::string_view word = source.spelling(at);
    if (!source.is_one_of(at, "<[=:-?") && word != "function" && word != "async") break;
    if (source.is_one_of(at, "=") && source.language().blocks != lang::Blocks::brackets &&
        source.spelling(at + 1) != "function") {
      break;
    }
    at = std::max(source.partner(at), source.closing_angle(at));
  }
  return std::nullopt;
}

// "Cart" in `Cart.total`, `Cart:total` and `Cart.prototype.total`.
std::string_view qualifier_of(const Source& source, size_t name) {
  if (source.spelling(name - 2) == "prototype") name -= 2;
  const bool is_qualified = source.is_one_of(name - 1, ".:") && source.is(name - 2, TokenKind::identifier) &&
                            source[name - 2].end + 1 == source[name].begin;
  return is_qualified ? source.spelling(name - 2) : "";
}

// On one line, without comments.
std::string signature_at(const Source& source, size_t open) {
  std::string signature;
  for (size_t at = open; at <= source.partner(open); ++at) {
    if (at > open + 1 && at < source.partner(open) && source[at].begin > source[at - 1].end) signature += ' ';
    const std::string_view spelling = source.spelling(at);
    signature += spelling.size() > 80 || spelling.find('\n') != std::string_view::npos ? "…" : spelling;
  }
  return signature;
}

// The tokens that name parameters.
std::vector<size_t> parameters_at(const Source& source, size_t open) {
  const bool wants_last = source.language().parameters == lang::Parameters::last_word;
  const size_t close = source.partner(open);
  std::vector<size_t> names;
  std::vector<size_t> words;  // Of this parameter, so far.
  bool is_settled = false;
  for (size_t at = open + 1; at <= close; ++at) {
    const bool ends = at == close || source.is_one_of(at, ",;");
    if (ends || source.is_one_of(at, ":=")) {
      const bool takes_last = wants_last || source.is_one_of(at, ":");
      if (!is_settled && !words.empty()) names.push_back(takes_last ? words.back() : words.front());
      is_settled = !ends;
      words.clear();
    } else if (source.is(at, TokenKind::identifier)) {
      if (source.spelling(at) != "_") words.push_back(at);
    } else if (!words.empty() || !source.is_one_of(at, "{")) {
      at = std::min(close - 1, std::max(source.partner(at), source.closing_angle(at)));
    }
  }
  return names;
}

class Outliner {
 public:
  explicit Outliner(const Source& source) : source_(source) {}

  std::vector<Definition> run(std::vector<Candidate>& candidates) {
    ExtentFinder extents(source_, candidates);
    std::optional<uint32_t> taken;
    for (size_t index = 0; index < candidates.size(); ++index) {
      Definition& definition = candidates[index].definition;
      while (!scopes_.empty() && scopes_.back().end <= definition.place.begin) scopes_.pop_back();
      if (taken == definition.place.begin || !fits_scope(candidates[index])) continue;
      taken = definition.place.begin;
      const size_t end = definition.end_line >= definition.line ? source_.line(definition.end_line).end
                                                                : extents.end_of(index);
      definition.end_line = std::max(definition.line, source_.line_of(end - 1));
      adapt_to_scope(definition);
      if (lang::is_callable(definition.kind) || is_container(definition.kind))
        scopes_.push_back({&definition, end});
      if (candidates[index].role == Role::scope) continue;
      if (lang::is_callable(definition.kind)) complete_callable(definition);
      definitions_.push_back(definition);
    }
    return std::move(definitions_);
  }

 private:
  struct Scope {
    const Definition* definition;
    size_t end;
  };

  const Definition* owner() const { return scopes_.empty() ? nullptr : scopes_.back().definition; }

  bool fits_scope(const Candidate& candidate) const {
    const Definition* owner = this->owner();
    if (owner == nullptr) return candidate.role == Role::definition || candidate.role == Role::scope;
    if (candidate.role == Role::field) return is_type(owner->kind) && owner->kind != Kind::enum_;
    if (candidate.role == Role::enumerator) return owner->kind == Kind::enum_;
    const bool is_further_clause =
        source_.language().blocks == lang::Blocks::indentation && lang::is_callable(owner->kind) &&
        owner->name == candidate.definition.name && owner->line != candidate.definition.line &&
        source_.indentation(owner->line) == source_.indentation(candidate.definition.line);
    return !is_further_clause;
  }

  void adapt_to_scope(Definition& definition) const {
    const Definition* owner = this->owner();
    if (owner == nullptr) return;
    Kind& kind = definition.kind;
    if (lang::is_callable(owner->kind)) {
      // Where a function runs on to the next, what follows it need not be its own.
      if (source_.language().blocks == lang::Blocks::until_next) return;
      if (kind == Kind::variable || kind == Kind::constant) kind = Kind::local;
      if (!lang::is_local(kind)) return;
      definition.end_line = std::max(definition.line, owner->end_line);
      definition.container.clear();
      return;
    }
    if (definition.container.empty() && !lang::is_local(kind)) definition.container = owner->name;
    if (is_type(owner->kind) && kind == Kind::function) kind = Kind::method;
    if (is_type(owner->kind) && kind == Kind::variable) kind = Kind::member;
  }

  void complete_callable(Definition& callable) {
    if (source_.language().blocks == lang::Blocks::enclosing) return;
    // Go's receiver comes before the name.
    if (Definition* last = definitions_.empty() ? nullptr : &definitions_.back();
        last != nullptr && last->kind == Kind::argument && last->line == callable.line) {
      last->end_line = std::max(last->end_line, callable.end_line);
    }
    const size_t name = source_.token_at(callable.place.end - 1);
    if (callable.container.empty()) callable.container = qualifier_of(source_, name);
    const std::optional<size_t> open = parameter_list(source_, name);
    if (!open) return;
    callable.signature = signature_at(source_, *open);
    if (source_.language().parameters == lang::Parameters::unread) return;
    for (const size_t token : parameters_at(source_, *open)) {
      const uint32_t line = source_.line_of(source_[token].begin);
      definitions_.push_back({.name = std::string(source_.spelling(token)),
                              .kind = Kind::argument,
                              .place = {source_[token].begin, source_[token].end},
                              .line = line,
                              .end_line = std::max(line, callable.end_line)});
    }
  }

  const Source& source_;
  std::vector<Scope> scopes_;
  std::vector<Definition> definitions_;
};

}  // namespace

std::vector<Definition> complete(const Source& source, std::vector<Candidate> candidates) {
  for (uint32_t index = 0; index < candidates.size(); ++index) {
    Candidate& candidate = candidates[index];
    candidate.definition.line = source.line_of(candidate.definition.place.begin);
    // Types go first, because ctags takes Java's and C#'s records for methods.
    candidate.rank = is_type(candidate.definition.kind) ? index : index + candidates.size();
  }
  std::sort(candidates.begin(), candidates.end(), [](const Candidate& left, const Candidate& right) {
    return std::pair(left.definition.place.begin, left.rank) <
           std::pair(right.definition.place.begin, right.rank);
  });

  std::vector<Definition> definitions = Outliner(source).run(candidates);
  // An argument comes before, and so replaces, a variable that was found at its place.
  std::sort(definitions.begin(), definitions.end(), [](const Definition& left, const Definition& right) {
    return std::tuple(left.place.begin, left.kind != Kind::argument, right.end_line) <
           std::tuple(right.place.begin, right.kind != Kind::argument, left.end_line);
  });
  const auto same_place = [](const Definition& left, const Definition& right) {
    return left.place.begin == right.place.begin;
  };
  definitions.erase(std::unique(definitions.begin(), definitions.end(), same_place), definitions.end());
  return definitions;
}

}  // namespace descry::tags
