// The types of expressions and declared names, read from the text as far as they name classes.
#include "navigation/resolver.h"

namespace descry::navigation {
namespace {

using lang::Kind;

// Of steps from one name to the type of another.
constexpr unsigned max_depth = 24;
constexpr size_t max_statement_tokens = 400;
constexpr size_t max_template_classes = 4;

class Descent {
 public:
  explicit Descent(unsigned& depth) : depth_(++depth) {}
  Descent(const Descent&) = delete;
  ~Descent() { --depth_; }
  bool is_too_deep() const { return depth_ > max_depth; }

 private:
  unsigned& depth_;
};

bool is_decoration(const Cursor& at) {
  const bool is_attribute = at.is_name() && at.text().starts_with("__") && at.previous().is_name();
  return at.is_any("*&") || at.is("const") || at.is("volatile") || at.is("restrict") || at.is("mut") ||
         is_attribute;
}

// The last token of the expression or type that starts at `first`.
Cursor expression_end(const Cursor& first) {
  Cursor last;
  size_t steps = 0;
  for (Cursor at = first; at && !at.is_any(";,)]}=") && ++steps < max_statement_tokens; at = last.next()) {
    if (last && !first.file().is_c_family() && ((at.line() != last.line() && !at.is(".")) || at.is("{")))
      break;
    last = at.is_any("([{") || (at.is("<") && at.partner()) ? at.partner() : at;
  }
  return last;
}

// In `Type *a = 0, *b`, from a comma to the token before `a`.
Cursor before_first_declarator(Cursor at) {
  Cursor first_end = at;
  for (size_t steps = 0; at && !at.is_any(";{}(") && steps < max_statement_tokens;
       ++steps, at = at.previous()) {
    if (at.is_any(")]") || (at.is(">") && at.partner())) at = at.partner();
    if (at.is_any(",=[(")) first_end = at;
    if (at.is("(")) at = at.previous();
  }
  return first_end.previous().previous();
}

}  // namespace

std::vector<Entity> Resolver::classes_of(const Type& type) {
  const Descent descent(depth_);
  if (!type.template_name || descent.is_too_deep()) return type.classes;
  return classes_of(type_of_name(type.template_name));
}

// `last` ends an expression.
Resolver::Type Resolver::type_of(const Cursor& last) {
  const Descent descent(depth_);
  if (!last || descent.is_too_deep()) return {};
  if (last.is(")")) return type_of_call(last);
  if (last.is("}")) return type_named(last.partner().previous());
  if (last.is("]")) {
    const Type indexed = type_of(last.partner().previous());
    return indexed.arguments.empty() ? indexed : Type{indexed.arguments, indexed.arguments, true};
  }
  if (!last.is_word()) return {};
  if (const std::string_view name = name_at(last); name == "this" || name == "self" || name == "cls") {
    std::vector<Entity> classes = enclosing_classes(last);
    classes.resize(std::min<size_t>(classes.size(), 1));
    return {classes, {}, true};
  }
  const Answer& answer = resolve(last);
  Type type = answer.plausible > 0 ? declared_type(answer.first()) : Type();
  if (answer.plausible > 0 && type.is_unknown() && last.next().is("("))
    type.classes = classes_of(type_meant_by(answer.first()));
  // A container's member, such as `front()` or `second`, mostly gives one of its template arguments.
  if (const Cursor before = last.previous(); type.arguments.empty() && (before.is(".") || before.is("->"))) {
    type.arguments = type_of(before.previous()).arguments;
    if (type.classes.empty() || (answer.is_guess && !type.arguments.empty())) type.classes = type.arguments;
  }
  return type;
}

Resolver::Type Resolver::type_of_call(const Cursor& closer) {
  const Cursor opener = closer.partner();
  const Cursor callee = before_template_arguments(opener.previous());
  if (callee.is_name() || callee != opener.previous()) {
    if (callee == opener.previous()) return type_of(callee);
    // `cast<T>(x)`, `make<T>()` and the like give their argument.
    Type named = type_named(opener.previous());
    if (!classes_of(named).empty()) return named;
    const Type result = callee.text().find("cast") == std::string_view::npos ? type_of(callee) : Type();
    const std::vector<Entity> classes = result.is_pointer ? std::vector<Entity>() : classes_of(result);
    return classes.empty() ? Type{named.arguments, {}, true} : Type{classes, named.arguments};
  }
  Cursor first = opener.next();
  const bool is_dereferenced = first.is("*");
  if (first.is_any("*&")) first = first.next();
  if (const Cursor cast_end = first.is("(") ? first.partner() : Cursor(); cast_end.previous().is("*")) {
    return {classes_of(type_named(cast_end.previous().previous())), {}, true};
  }
  const Type inner = type_of(closer.previous());
  return is_dereferenced && !inner.is_pointer && !inner.arguments.empty() ? Type{inner.arguments} : inner;
}

// `last` ends the name of a type, with any template arguments.
Resolver::Type Resolver::type_named(const Cursor& last) {
  const Descent descent(depth_);
  const Cursor name = before_template_arguments(last);
  if (!name || descent.is_too_deep()) return {};
  if (name == last) return type_of_name(name);
  Type type;
  for (Cursor at = name.next(); at != last && type.arguments.size() < max_template_classes; at = at.next()) {
    if (!at.is_name() || at.next().is("::") || at.next().is("<")) continue;
    const Type argument = type_named(at);
    const std::vector<Entity> classes = classes_of(argument);
    type.arguments.insert(type.arguments.end(), classes.begin(), classes.end());
    type.arguments.insert(type.arguments.end(), argument.arguments.begin(), argument.arguments.end());
  }
  type.arguments.resize(std::min(type.arguments.size(), max_template_classes));
  if (!type.arguments.empty()) return {{}, type.arguments, false, name};
  const Type plain = type_of_name(name);
  return {classes_of(plain), {}, plain.is_pointer};
}

Resolver::Type Resolver::type_of_name(const Cursor& name) {
  const Answer& answer = name.is_name() ? resolve(name, true) : none_;
  return answer.plausible > 0 ? type_meant_by(answer.first()) : Type();
}

// Nothing, unless the entity is a type, or declares or renames one.
Resolver::Type Resolver::type_meant_by(const Entity& name) {
  const Entity named = name->signature.empty() ? definition_of(name) : name;
  return is_type(named->kind) || named->kind == Kind::typedef_ ? declared_type(named) : Type();
}

// A variable's type, a function's result, or what a type's name stands for.
Resolver::Type Resolver::declared_type(const Entity& entity) {
  if (is_type(entity->kind)) return {{entity}};
  if (entity->kind == Kind::macro || entity->kind == Kind::enumerator) return {};
  const auto [entry, is_new] = types_.try_emplace(entity.definition);
  if (!is_new) return entry->second;
  const Cursor name = entity.cursor();
  if (!name) return {};
  Type type = type_before(entity);
  const Cursor before = name.previous().is_any("*&") ? name.previous().previous() : name.previous();
  if (type.is_unknown() &&
      (!entity.file->is_c_family() || before.is("auto") || before.is("using") || before.is("const"))) {
    type = type_after(name);
  }
  return entry->second = std::move(type);
}

Resolver::Type Resolver::type_before(const Entity& entity) {
  const Cursor name = entity.cursor();
  const bool is_c_family = entity.file->is_c_family();
  Cursor at = name.previous();
  while (at.is("::")) at = before_template_arguments(at.previous()).previous();
  bool is_pointer = false;
  for (bool is_first = true;; is_first = false) {
    for (; is_decoration(at) || (is_c_family && at.is("(") && at.next().is("*")); at = at.previous())
      is_pointer |= at.is("*");
    if (!is_first || !is_c_family || !at.is(",")) break;
    at = before_first_declarator(at);
  }
  if (is_c_family && at.is("}")) {
    // The members of a struct without a name are filed under what it declares.
    const Cursor tag = at.partner().previous();
    return {tag.is_name() ? classes_of(type_named(tag)) : std::vector{entity}, {}, is_pointer};
  }
  if (!is_c_family && at.line() != name.line()) return {};
  Type type = type_named(at);
  type.is_pointer |= is_pointer;
  return type;
}

// `name: Type`, `name Type`, `name(...) -> Type`, `name = value`, and C++'s `name : range`.
Resolver::Type Resolver::type_after(const Cursor& name) {
  const bool is_c_family = name.file().is_c_family();
  Cursor at = name.next().is("(") ? name.next().partner().next() : name.next();
  if (at.is(":") && at.next().is("=")) at = at.next();
  if (at.is(":") && is_c_family) {
    const Type range = type_of(expression_end(at.next()));
    return {range.arguments, range.arguments, true};
  }
  if (at.is("=") && !name.previous().is("using") && !name.previous().is("type")) {
    const Type value = type_of(expression_end(at.next()));
    return at.next().is("*") && !value.is_pointer && !value.arguments.empty() ? Type{value.arguments} : value;
  }
  if (at.is_any(":=") || at.is("->")) at = at.next();
  if (!at || (!is_c_family && at.line() != at.previous().line())) return {};
  Cursor last = expression_end(at);
  const bool is_pointer = last.is("*");
  while (is_decoration(last) || last.is_any("?:")) last = last.previous();
  Type type = type_named(last);
  type.is_pointer |= is_pointer;
  return type;
}

// What the braces round a designator initialize.
Resolver::Type Resolver::initialized_type(const Cursor& inner) {
  const Descent descent(depth_);
  const Cursor opener = enclosing_bracket(inner);
  if (!opener.is("{") || descent.is_too_deep()) return {};
  Cursor before = opener.previous();
  if (before.is(")")) return type_named(before.previous());
  if (before.is("=")) before = before.previous();
  while (before.is("]")) before = before.partner().previous();
  if (before.is_name() && before.text().starts_with("__") && before.previous().is_name())
    before = before.previous();
  return before.is_any("{,") ? initialized_type(before.next()) : type_of(before);
}

}  // namespace descry::navigation
