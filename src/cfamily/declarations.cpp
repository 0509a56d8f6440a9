// Namespaces, templates, aliases and variables.
#include <algorithm>

#include "cfamily/guesses.h"
#include "cfamily/reader.h"

namespace descry::cfamily {

using lang::Kind;

void Reader::read_declarations(Index at, const Scope& scope) {
  const Nesting nesting(*this);
  if (nesting.is_too_deep()) return;
  const size_t mark = open_locals_.size();
  while (!is_closer(tag(at))) at = read_declaration(at, scope);
  close_locals(mark, at);
}

// Consumes at least one token, unless it is a closer.
Index Reader::read_declaration(Index at, const Scope& scope) {
  if (is_closer(tag(at))) return at;
  switch (tag(at)) {
    case tag::namespace_: return read_namespace(at, scope);
    case tag::using_: return read_using(at, scope);
    case tag::template_: return read_template(at, scope);
    case tag::access: return tag(at + 1) == tag::name && tag(at + 2) == ':' ? at + 3 : at + 1;
    case tag::concept_:
      if (tag(at + 1) == tag::name) {
        const size_t concept_ = define(Name::at(at + 1), Kind::interface, scope.container);
        while (tag(at) != ';' && !is_closer(tag(at))) at = code_.next(at);
        end_at(concept_, at);
        return at;
      }
      break;
    case tag::extern_:
      if (tag(at + 1) != tag::string || tag(at + 2) != '{') break;
      read_declarations(at + 3, scope);
      return code_.next(at + 2);
    case '@': return read_objective_c_directive(at, scope);
    case '-':
    case '+':
      if (code_.starts_line(at) && code_.dialect() == Dialect::objective_c)
        return read_objective_c_method(at, scope);
      break;
    case '{': return read_block(at, scope);
    case '(':
    case '[':
      if (!code_.is_bracketed_attribute(at)) return skim_group(at, scope);
      break;
    case '=': return skim_expression(at + 1, scope, true);
    default:
      // Files that are included into a function's body have statements at the top.
      if (is_control(tag(at))) return read_statement(at, scope.as(Context::block));
  }
  return std::max(read_declarators(at, scope), at + 1);
}

Index Reader::read_namespace(Index at, const Scope& scope) {
  Index opener = at + 1;
  while (tag(opener) == tag::name || tag(opener) == tag::scope || tag(opener) == tag::specifier ||
         tag(opener) == tag::attribute || tag(opener) == '(' || tag(opener) == '[') {
    opener = code_.next(opener);
  }
  if (tag(opener) != '{' && tag(opener) != '=') return opener;
  std::string_view container = scope.container;
  bool expects_name = true;
  for (++at; at < opener; at = code_.next(at)) {
    if (tag(at) == tag::scope) expects_name = true;
    if (tag(at) != tag::name || !expects_name) continue;
    end_at(define(Name::at(at), Kind::namespace_, container), code_.next(opener) - 1);
    container = code_.text(at);
    expects_name = false;
  }
  if (tag(opener) == '=') return skim_expression(opener, scope);
  read_declarations(opener + 1, {Context::file, container, container});
  return code_.next(opener);
}

Index Reader::read_using(Index at, const Scope& scope) {
  const Index end = skim_expression(at + 1, scope);
  if (tag(at + 1) == tag::name && tag(at + 2) != tag::scope && tag(at + 2) != '<' && tag(at + 2) != ';') {
    end_at(define(Name::at(at + 1), Kind::typedef_, scope.is_local() ? "" : scope.container), end);
  }
  return end;
}

Index Reader::read_template(Index at, const Scope& scope) {
  // An explicit instantiation defines no name.
  if (tag(at + 1) != '<' || code_.partner(at + 1) == 0) return skim_expression(at + 1, scope);
  const Nesting nesting(*this);
  if (nesting.is_too_deep()) return code_.next(at + 1);
  const size_t mark = open_locals_.size();
  read_template_parameters(at + 1);
  at = code_.next(at + 1);
  for (bool is_constraint = tag(at) == tag::requires_; is_constraint;) {
    at += tag(at + 1) == '|' || tag(at + 1) == '!' ? 2 : 1;
    if (tag(at) == tag::requires_) {
      at = code_.skip(code_.skip(at + 1, '('), '{');
    } else {
      at = tag(at) == '(' ? code_.next(at) : read_name(code_, at).end;
    }
    is_constraint = tag(at) == tag::logical_and || tag(at) == '|';
  }
  // A macro or `export` may stand between a template's parameters and what follows them.
  if (tag(at) == tag::name && (tag(at + 1) == tag::using_ || tag(at + 1) == tag::template_)) ++at;
  at = read_declaration(at, scope);
  close_locals(mark, at - 1);
  return at;
}

void Reader::read_template_parameters(Index opener) {
  const Index closer = code_.partner(opener);
  for (Index first = opener + 1; first < closer;) {
    Index at = first;
    while (at < closer && tag(at) != ',' && tag(at) != '=') at = code_.next(at);
    if (at - 1 > first && tag(at - 1) == tag::name && tag(at - 2) != tag::scope) {
      define_local(Name::at(at - 1), Kind::argument);
    }
    while (at < closer && tag(at) != ',') at = code_.next(at);
    first = at + 1;
  }
}

Index Reader::read_declarators(Index at, const Scope& scope) {
  Specifiers specifiers;
  for (bool is_first = true;; is_first = false) {
    const Declarator declarator = read_declarator(at, specifiers, scope);
    if (declares_function(declarator, specifiers, scope)) {
      at = read_function(declarator, specifiers, scope);
    } else if (declares_variable(declarator, specifiers, scope)) {
      at = read_variable(declarator, specifiers, scope);
    } else if (!declarator.name && specifiers.has_keyword_type && tag(declarator.end) == '[' &&
               (is_pointer(tag(declarator.end - 1)) || code_.text(declarator.end - 1) == "auto")) {
      for (Index name = declarator.end + 1; tag(name) == tag::name; name += 2) {
        define_variable(Name::at(name), specifiers, scope, name);
        if (tag(name + 1) != ',') break;
      }
      return skim_expression(code_.next(declarator.end), scope);
    } else {
      return scope.is_local() && is_first && !specifiers.has_keyword_type ? at : declarator.end;
    }
    if (tag(at) != ',' || !(specifiers.has_type || specifiers.has_macro)) return at;
    specifiers.has_type = true;
    specifiers.has_macro = false;
    ++at;
  }
}

bool Reader::declares_variable(const Declarator& declarator, const Specifiers& specifiers,
                               const Scope& scope) const {
  const Name& name = declarator.name;
  if (!name || name.first != name.last || !(specifiers.has_type || specifiers.has_macro)) return false;
  if (scope.is_local() && name.qualifier != 0) return false;
  const Tag next = tag(declarator.end);
  const bool is_initialized = next == '=' || next == '{' || next == ':' || next == tag::name;
  if (scope.context == Context::condition) return is_initialized && declarator.parameters == 0;
  // `ready && start();`
  if (scope.is_local() && declarator.is_rvalue_reference && !specifiers.has_keyword_type)
    return is_initialized;
  // `Q_OBJECT signals:`
  if (next == ':' && specifiers.has_macro && tag(declarator.end + 1) != tag::number) return false;
  return is_initialized || next == ';' || next == ',' || next == '[' || next == tag::attribute ||
         (next == tag::qualifier && specifiers.is_typedef);
}

Index Reader::read_variable(const Declarator& declarator, const Specifiers& specifiers, const Scope& scope) {
  if (declarator.parameters != 0) skim_group(declarator.parameters, scope);
  Index at = declarator.end;
  while (tag(at) == '[') at = code_.next(at);
  Specifiers own = specifiers;
  own.is_extern = specifiers.is_extern && tag(at) != '=';
  // Without a semicolon after it, this was no initializer but the body of something that a macro began.
  if (tag(at) == '{' && tag(code_.next(at)) != ';' && tag(code_.next(at)) != ',' && !scope.is_local())
    return at;
  at = skim_expression(at, scope, true);
  define_variable(declarator.name, own, scope, at - 1);
  return at;
}

void Reader::define_variable(const Name& name, const Specifiers& specifiers, const Scope& scope, Index last) {
  if (scope.is_local() && !specifiers.is_typedef && !specifiers.is_extern)
    return define_local(name, Kind::local);
  Kind kind = scope.context == Context::type ? Kind::member : Kind::variable;
  if (specifiers.is_extern) kind = Kind::declaration;
  if (specifiers.is_typedef) kind = Kind::typedef_;
  end_at(define(name, kind, scope.is_local() ? "" : scope.container), last);
}

}  // namespace descry::cfamily
