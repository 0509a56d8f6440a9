// Functions, prototypes and lambdas.
#include <algorithm>
#include <utility>

#include "cfamily/guesses.h"
#include "cfamily/reader.h"

namespace descry::cfamily {
namespace {

using lang::Kind;

constexpr size_t max_suffix_tokens = 64;

// Whether a token can follow a function's parameters, before any `->` or `requires`.
bool is_in_suffix(const Code& code, Index at) {
  switch (code.tag(at)) {
    case tag::name:
      // Otherwise a semicolon is missing, and the next declaration starts here.
      return !code.starts_line(at) || suspicion_of(code.text(at)) != Suspicion::none ||
             looks_like_macro(code.text(at)) || code.tag(code.skip(at + 1, '(')) == ';';
    case tag::specifier: return !code.starts_line(at);
    case tag::qualifier:
    case tag::attribute:
    case tag::cxx_jump:
    case tag::logical_and:
    case '&':
    case '(':
    case '[': return true;
    default: return false;
  }
}

// Past the qualifiers, attributes, return type and constraints that follow a function's parameters.
Index suffix_end(const Code& code, Index at) {
  bool allows_types = false;
  for (size_t steps = 0; steps < max_suffix_tokens; ++steps, at = code.next(at)) {
    const Tag tag = code.tag(at);
    // These braces belong to a constraint, and the body follows.
    if (tag == tag::requires_ && allows_types && code.tag(code.skip(at + 1, '(')) == '{' &&
        (code.tag(at - 1) == tag::requires_ || code.tag(at - 1) == tag::logical_and)) {
      at = code.skip(at + 1, '(');
    }
    allows_types |= tag == tag::arrow || tag == tag::requires_;
    const bool ends = tag == '{' || tag == ';' || tag == ',' || tag == '=' || tag == ':' ||
                      tag == tag::try_ || is_closer(tag);
    if (allows_types ? ends : !is_in_suffix(code, at)) break;
  }
  return at;
}

// Where each arm of a conditional has its own head, the body that they share; otherwise 0.
Index shared_body(const Code& code, Index at) {
  for (size_t steps = 0; steps < max_suffix_tokens; ++steps, at = code.next(at)) {
    if (code.tag(at) == '{') return at;
    if (code.tag(at) == ';' || is_closer(code.tag(at))) break;
  }
  return 0;
}

}  // namespace

bool Reader::declares_function(const Declarator& declarator, const Specifiers& specifiers,
                               const Scope& scope) const {
  if (declarator.parameters == 0 || specifiers.is_typedef) {
    return declarator.parameters != 0 && !specifiers.has_type && !specifiers.has_macro;
  }
  if (scope.context == Context::condition) return false;
  if (scope.context == Context::type) return true;
  if (!specifiers.has_type && !specifiers.has_macro) return !scope.is_local() || specifiers.is_static;
  const Tag next = tag(declarator.end);
  if (next != ';' && next != ',' && !scope.is_local()) return true;
  const Contents contents = contents_of(code_, declarator.parameters);
  if (!scope.is_local()) return contents != Contents::values;
  // In a block, `Type name(a * b);` nearly always makes a variable.
  if (next == '{' || next == tag::qualifier || next == ':') return contents == Contents::parameters;
  return specifiers.is_extern || (code_.dialect() == Dialect::c && specifiers.has_keyword_type) ||
         (tag(declarator.parameters + 1) == tag::builtin_type && tag(declarator.parameters + 2) != '(');
}

size_t Reader::define_function(const Declarator& declarator, Kind kind, std::string_view container) {
  const size_t function = define(declarator.name, kind, container);
  found_[function].signature = code_.spelling(declarator.parameters, code_.next(declarator.parameters));
  return function;
}

Index Reader::read_function(const Declarator& declarator, const Specifiers& specifiers, const Scope& scope) {
  const std::string_view word = code_.text(declarator.name.first);
  const bool is_special =
      !declarator.name.is_plain() || (scope.context == Context::type && word == scope.container);
  const bool lacks_type =
      !is_special && !specifiers.has_type && (!specifiers.has_macro || looks_like_macro(word));
  const std::string_view container = specifiers.is_friend ? scope.namespace_name : scope.container;
  const Index old_body = old_style_body(code_, declarator.parameters);
  Index at = old_body != 0 ? old_body : suffix_end(code_, declarator.end);
  if (tag(at) == tag::try_) ++at;

  if (lacks_type && tag(at) == '{' && old_body == 0 && looks_like_macro(word)) {
    return read_macro_function(declarator, at, specifiers, scope);
  }
  if (lacks_type && tag(at) != '{') {
    read_macro_call(declarator.name.first, specifiers, scope);
    return declarator.end;
  }
  const Index later_body =
      code_[at].starts_arm && tag(at) != '{' && tag(at) != ':' ? shared_body(code_, at) : 0;
  if (tag(at) != '{' && tag(at) != ':' && later_body == 0) {
    if (tag(at) != ';' && tag(at) != ',' && tag(at) != '=') return at;
    const bool is_defaulted = tag(at) == '=' && declarator.name.qualifier != 0;
    end_at(define_function(declarator, is_defaulted ? Kind::function : Kind::declaration, container), at);
    return tag(at) == '=' ? skim_expression(at, scope) : at;
  }

  const size_t function = define_function(declarator, Kind::function, container);
  const size_t mark = open_locals_.size();
  if (old_body == 0) {
    read_parameters(declarator.parameters, Kind::argument, scope);
  } else {
    for (Index name = declarator.parameters + 1; name < code_.partner(declarator.parameters); name += 2) {
      define_local(Name::at(name), Kind::argument);
    }
  }
  if (tag(at) == ':') at = read_member_initializers(at + 1, scope);
  if (tag(at) == '{') at = read_body(at, scope);
  while (tag(at) == tag::catch_) at = read_controlled(at, scope.as(Context::block));
  const Index last = later_body != 0 ? code_.partner(later_body) : at - 1;
  close_locals(mark, last);
  end_at(function, last);
  return at;
}

void Reader::read_parameters(Index opener, Kind kind, const Scope& scope) {
  const Nesting nesting(*this);
  if (nesting.is_too_deep()) return;
  const Scope inner = scope.as(Context::parameter);
  for (Index at = opener; !is_closer(tag(at));) {
    Specifiers specifiers;
    const Declarator declarator =
        read_declarator(tag(at + 1) == tag::value ? at + 2 : at + 1, specifiers, inner);
    if (declarator.name && declarator.name.is_plain() && specifiers.has_type)
      define_local(declarator.name, kind);
    at = skim_expression(declarator.end, inner, true);
  }
}

Index Reader::read_member_initializers(Index at, const Scope& scope) {
  while (tag(at) != ';' && !is_closer(tag(at))) {
    if (tag(at) == '{') {
      const Tag after = tag(code_.next(at));
      const bool follows_name = tag(at - 1) == tag::name || tag(at - 1) == '>';
      if (!follows_name || (after != ',' && after != '{' && after != tag::ellipsis)) break;
    }
    at = is_opener(tag(at)) ? skim_group(at, scope) : at + 1;
  }
  return at;
}

Index Reader::read_body(Index opener, const Scope& scope) {
  const Index outer_end = std::exchange(function_end_, code_.partner(opener));
  const Index end = read_block(opener, scope);
  function_end_ = outer_end;
  return end;
}

// Returns `opener` if no lambda starts there.
Index Reader::read_lambda(Index opener, const Scope& scope) {
  const Tag before = tag(opener - 1);
  if (before == tag::name || before == ']' || before == tag::string || before == tag::value) return opener;
  const Index template_parameters = code_.next(opener);
  const Index parameters = code_.skip(template_parameters, '<');
  if (tag(parameters) != '(' && tag(parameters) != '{' && tag(parameters) != tag::specifier &&
      tag(parameters) != tag::arrow) {
    return opener;
  }
  const Index body = suffix_end(code_, code_.skip(parameters, '('));
  if (tag(body) != '{') return opener;

  const size_t mark = open_locals_.size();
  for (Index at = opener + 1; !is_closer(tag(at)); at = code_.next(at)) {
    if (tag(at) == tag::name && tag(at + 1) == '=') define_local(Name::at(at), Kind::local);
  }
  if (parameters != template_parameters) read_template_parameters(template_parameters);
  if (tag(parameters) == '(') read_parameters(parameters, Kind::argument, scope);
  const Index end = read_body(body, scope);
  close_locals(mark, end - 1);
  return end;
}

}  // namespace descry::cfamily
