// Objective-C's classes, protocols, properties and methods. A method is named by the first word of its
// selector.
#include "cfamily/reader.h"

namespace descry::cfamily {

using lang::Kind;

Index Reader::read_objective_c_directive(Index at, const Scope& scope) {
  if (!is_word(tag(++at))) return at;
  const std::string_view word = code_.text(at++);
  if (word == "property") return read_declarators(code_.skip(at, '('), scope);
  if (word == "class" || (word == "protocol" && (tag(at + 1) == ';' || tag(at + 1) == ','))) {
    for (; tag(at) == tag::name || tag(at) == ','; ++at) {
      if (tag(at) == tag::name) define(Name::at(at), Kind::declaration);
    }
  } else if (word == "synthesize" || word == "dynamic" || word == "import") {
    return skim_expression(at, scope);
  } else if ((word == "interface" || word == "implementation" || word == "protocol") &&
             tag(at) == tag::name && scope.context == Context::file) {
    return read_objective_c_class(at, scope);
  }
  return at;
}

// `at` is the name.
Index Reader::read_objective_c_class(Index at, const Scope& scope) {
  const Nesting nesting(*this);
  if (nesting.is_too_deep()) return at;
  const Index name = at;
  at = code_.skip(at + 1, '<');
  const bool is_category = tag(at) == '(';
  const Kind kind = code_.text(name - 1) == "protocol" ? Kind::interface : Kind::class_;
  const size_t type = define(Name::at(name), is_category ? Kind::declaration : kind);
  if (tag(at) == ':' && tag(at + 1) == tag::name) {
    found_[type].signature = code_.text(at + 1);
    at += 2;
  }
  at = code_.skip(at, '(');
  if (tag(at) == '<') {
    while (tag(at) == '<' || tag(at) == tag::name || tag(at) == ',') ++at;
  }

  const Scope members{Context::type, code_.text(name), scope.namespace_name};
  if (tag(at) == '>') ++at;
  if (tag(at) == '{') {
    read_declarations(at + 1, members);
    at = code_.next(at);
  }
  while (!is_closer(tag(at)) && (tag(at) != '@' || code_.text(at + 1) != "end")) {
    if (tag(at) == '-' || tag(at) == '+') {
      at = read_objective_c_method(at, members);
    } else {
      at = read_declaration(at, tag(at) == '@' ? members : scope);
    }
  }
  end_at(type, at);
  return at;
}

Index Reader::read_objective_c_method(Index at, const Scope& scope) {
  const Index name = code_.skip(at + 1, '(');
  if (!is_word(tag(name)) && tag(name) != tag::value) return name;
  Index end = name;
  while (tag(end) != '{' && tag(end) != ';' && tag(end) != '@' && !is_closer(tag(end))) end = code_.next(end);
  const Index body = tag(end) == ';' ? end + 1 : end;
  const bool has_body = tag(body) == '{';
  const size_t method = define(Name::at(name), has_body ? Kind::method : Kind::declaration, scope.container);
  if (tag(name + 1) == ':') found_[method].signature = code_.spelling(name + 1, end);
  if (!has_body) return end;

  const size_t mark = open_locals_.size();
  for (at = name; at < end; at = code_.next(at)) {
    const Index argument = code_.skip(at + 1, '(');
    if (tag(at) == ':' && tag(argument) == tag::name) define_local(Name::at(argument), Kind::argument);
  }
  end = read_body(body, scope);
  close_locals(mark, end - 1);
  end_at(method, end - 1);
  return end;
}

}  // namespace descry::cfamily
