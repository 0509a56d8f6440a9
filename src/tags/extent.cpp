#include "tags/extent.h"

#include <algorithm>

#include "base/unicode.h"
#include "lang/word_list.h"

namespace descry::tags {
namespace {

using lang::Blocks;
using lang::Kind;
using lang::TokenKind;

// Keywords that stand level with a definition's first line and are still part of it.
constexpr std::string_view part_words =
    "as begin declare else ensure exception feature inherit invariant is private protected "
    "public rescue var";

bool has_body(Kind kind) {
  return lang::is_callable(kind) || is_container(kind) || kind == Kind::macro || kind == Kind::target ||
         kind == Kind::section;
}

}  // namespace

size_t ExtentFinder::end_of(size_t candidate) {
  const lang::Definition& definition = candidates_[candidate].definition;
  const size_t name = source_.token_at(definition.place.begin);
  const Blocks blocks = source_.language().blocks;
  size_t last = name;
  if (blocks == Blocks::brackets) {
    last = by_brackets(name);
  } else if (blocks == Blocks::enclosing) {
    last = by_enclosing(name);
  } else if (has_body(definition.kind) && !source_.is(name, TokenKind::string)) {
    last = blocks == Blocks::indentation ? by_indentation(name)
           : blocks == Blocks::end_word  ? by_end_word(name)
                                         : by_next(name, candidate);
  }
  return source_[last].end;
}

size_t ExtentFinder::last_on_line(size_t token) {
  while (!source_.starts_line(token + 1) && budget_.spend()) ++token;
  return token;
}

size_t ExtentFinder::by_brackets(size_t name) {
  const size_t indentation = indentation_at(name);
  size_t last = name;
  for (size_t at = name + 1; at < source_.size() && budget_.spend(); at = last + 1) {
    if (source_.is_one_of(at, ")]}")) break;
    const bool continues = source_.is_one_of(at, "{") || source_.spelling(at) == "where";
    if (source_.starts_line(at) && !continues && indentation_at(at) <= indentation) break;
    if (source_.is_one_of(last, "}") && !source_.starts_line(at) && !source_.is_one_of(at, "{[>|&=,;."))
      break;
    last = std::max(at, source_.partner(at));
    if (source_.is_one_of(at, ";")) break;
  }
  return last;
}

size_t ExtentFinder::by_indentation(size_t name) {
  const size_t indentation = indentation_at(name);
  const bool is_wordy = source_.language().ignores_case;
  size_t last = name;
  for (size_t at = name + 1; at < source_.size() && budget_.spend(); at = last + 1) {
    if (source_.starts_line(at) && indentation_at(at) <= indentation) {
      if (indentation_at(at) < indentation) break;
      const std::string word = source_.is(at, TokenKind::keyword) ? fold_case(source_.spelling(at)) : "";
      if (word.starts_with("end")) return last_on_line(at);
      // Haskell and Erlang repeat the name for each clause.
      const bool is_clause = source_.starts_line(name) && source_.spelling(at) == source_.spelling(name);
      const bool is_part =
          lang::is_listed(part_words, word) && (is_wordy || word == "rescue" || word == "ensure");
      if (!is_clause && !is_part) break;
    }
    last = std::max(at, source_.partner(at));
  }
  return last;
}

size_t ExtentFinder::by_enclosing(size_t name) {
  size_t head = name;
  // Past the bracket of `(define (name`, to the one before the defining word.
  while (head > 0 && budget_.spend() && (!source_.is_one_of(head, "(") || head + 1 == name)) --head;
  return std::max(name, source_.partner(head));
}

size_t ExtentFinder::by_end_word(size_t name) {
  std::vector<std::string> openers;
  for (size_t at = name; !source_.starts_line(at) && name - at < 16;) {
    if (source_.is(--at, TokenKind::keyword)) openers.push_back(fold_case(source_.spelling(at)));
  }
  for (size_t at = name + 1; !openers.empty() && at < source_.size() && budget_.spend(); ++at) {
    if (!source_.same_word(source_.spelling(at).substr(0, 3), "end")) continue;
    std::string closed = fold_case(source_.spelling(at).substr(3));
    if (closed.empty() && !source_.starts_line(at + 1)) closed = fold_case(source_.spelling(at + 1));
    // Fortran's END may stand alone; Verilog's closes only a `begin`.
    const bool is_bare = closed.empty() && source_.language().ignores_case;
    if (is_bare || std::find(openers.begin(), openers.end(), closed) != openers.end())
      return last_on_line(at);
  }
  return by_indentation(name);
}

size_t ExtentFinder::by_next(size_t name, size_t candidate) {
  const Kind kind = candidates_[candidate].definition.kind;
  if (kind == Kind::macro) return by_indentation(name);
  while (++candidate < candidates_.size() && budget_.spend()) {
    const lang::Definition& next = candidates_[candidate].definition;
    if (next.kind != kind && !is_container(next.kind)) continue;
    return std::max(source_.token_at(source_.line(next.line).begin), name + 1) - 1;
  }
  return source_.size() - 1;
}

}  // namespace descry::tags
