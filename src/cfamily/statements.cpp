// Blocks, the statements that open a scope, and expressions as far as they can hold definitions.
#include <algorithm>

#include "cfamily/guesses.h"
#include "cfamily/reader.h"

namespace descry::cfamily {

using lang::Kind;

Index Reader::read_block(Index opener, const Scope& scope) {
  const Nesting nesting(*this);
  if (nesting.is_too_deep()) return code_.next(opener);
  const Scope inner = scope.as(Context::block);
  const size_t mark = open_locals_.size();
  Index at = opener + 1;
  while (!is_closer(tag(at))) at = read_statement(at, inner);
  close_locals(mark, at);
  return at + 1;
}

// Consumes at least one token, unless it is a closer.
Index Reader::read_statement(Index at, const Scope& scope) {
  Index end = at;
  switch (tag(at)) {
    case '{': return read_block(at, scope);
    case ';':
    case ':':
    case '@':
    case tag::else_:
    case tag::do_:
    case tag::try_: return at + 1;
    case tag::if_:
    case tag::loop:
    case tag::catch_: return read_controlled(at, scope);
    case tag::case_:
      while (tag(at) != ':' && tag(at) != ';' && !is_closer(tag(at))) at = code_.next(at);
      return at;
    case tag::jump:
      if (tag(at + 1) == ':') return at + 2;
      end = at + 1;
      break;
    case tag::using_: return read_using(at, scope);
    case tag::namespace_: return read_namespace(at, scope);
    case tag::template_: return read_template(at, scope);
    case tag::name:
      end = read_statement_with_name(at, scope);
      if (end != at && tag(end) != ';') return end;
      break;
    default:
      if (is_word(tag(at)) || tag(at) == tag::scope || code_.is_bracketed_attribute(at)) {
        end = read_declarators(at, scope);
        if (end != at && tag(end) != ';') return end;
      }
  }
  end = skim_expression(end, scope);
  return tag(end) == ';' ? end + 1 : end;
}

// Returns `at` if an expression stands there.
Index Reader::read_statement_with_name(Index at, const Scope& scope) {
  const Tag next = tag(at + 1);
  if (next == ':') {
    end_at(define(Name::at(at), Kind::label), function_end_);
    return at + 2;
  }
  if (next == '{' || is_control(next)) return at + 1;
  if (next == '(' && !encloses_declarator(code_, at + 1)) {
    const Index after = code_.next(at + 1);
    const bool is_macro = looks_like_macro(code_.text(at));
    if (is_macro && tag(after) == ';') {
      read_macro_call(at, {}, scope);
      return after;
    }
    // `STACK_OF(X509) *chain;` declares, but a loop macro or one without a semicolon is a statement by
    // itself.
    const bool is_type =
        is_macro && !code_.starts_line(after) && (tag(after) == '*' || tag(after) == tag::name);
    if (is_type) return read_declarators(at, scope);
    return is_word(tag(after)) || tag(after) == '{' ? skim_group(at + 1, scope) : at;
  }
  if (is_word(next) && code_.starts_line(at + 1) && suspicion_of(code_.text(at)) >= Suspicion::macro)
    return at + 1;
  const bool may_declare =
      is_word(next) || is_pointer(next) || next == tag::scope || next == '<' || next == '(';
  return may_declare ? read_declarators(at, scope) : at;
}

// `if`, `for`, `while`, `switch` or `catch`. A chain of `else if` is a loop here, as it can be very long.
Index Reader::read_controlled(Index keyword, const Scope& scope) {
  const Nesting nesting(*this);
  if (nesting.is_too_deep()) return keyword + 1;
  const size_t mark = open_locals_.size();
  Index at = keyword;
  for (bool goes_on = true; goes_on;) {
    at += tag(at + 1) == tag::specifier || tag(at + 1) == tag::cxx_jump ? 2 : 1;
    if (tag(at) == '(') {
      if (tag(keyword) == tag::catch_) {
        read_parameters(at, Kind::local, scope);
      } else {
        read_condition(at, scope);
      }
      at = code_.next(at);
    }
    while (code_.is_bracketed_attribute(at)) at = code_.next(at);
    at = read_statement(at, scope);
    if (tag(keyword) != tag::if_ || tag(at) != tag::else_) break;
    goes_on = tag(++at) == tag::if_;
    if (!goes_on) at = read_statement(at, scope);
  }
  close_locals(mark, at - 1);
  return at;
}

void Reader::read_condition(Index opener, const Scope& scope) {
  Context context = code_[opener].holds_statements ? Context::block : Context::condition;
  for (Index at = opener; !is_closer(tag(at)); context = Context::condition) {
    ++at;
    const Tag next = tag(at + 1);
    const bool is_expression =
        tag(at) == tag::name && !is_word(next) && !is_pointer(next) && next != tag::scope && next != '<';
    if (!is_expression) at = read_declarators(at, scope.as(context));
    at = skim_expression(at, scope);
  }
}

Index Reader::skim_expression(Index at, const Scope& scope, bool stops_at_comma) {
  for (;;) {
    const Tag tag = code_.tag(at);
    if (tag == tag::name) {
      ++at;
    } else if (tag == ';' || is_closer(tag) || (tag == ',' && stops_at_comma) ||
               (is_control(tag) && code_.tag(at - 1) != '=')) {
      return at;
    } else if (is_opener(tag)) {
      at = skim_group(at, scope);
    } else {
      at = tag == '<' && stops_at_comma ? code_.next(at) : at + 1;
    }
  }
}

Index Reader::skim_group(Index opener, const Scope& scope) {
  const Nesting nesting(*this);
  Index end = code_.next(opener);
  if (nesting.is_too_deep()) return end;
  for (Index at = opener; at < end;) {
    const Tag tag = code_.tag(at);
    Index after = at;
    if (tag == '[') {
      after = read_lambda(at, scope);
    } else if (code_[at].holds_statements) {
      after = read_block(at, scope);
    } else if (tag == tag::if_ || tag == tag::loop) {
      after = read_controlled(at, scope.as(Context::block));
    } else if (tag == tag::class_key) {
      after = read_type(at, {}, scope.as(Context::block));
    } else if (tag == '^' && code_.tag(at + 1) == '(' && code_.tag(code_.next(at + 1)) == '{') {
      const size_t mark = open_locals_.size();
      read_parameters(at + 1, Kind::argument, scope);
      after = read_block(code_.next(at + 1), scope);
      close_locals(mark, after - 1);
    }
    at = std::max(after, at + 1);
    end = std::max(end, at);
  }
  return end;
}

}  // namespace descry::cfamily
