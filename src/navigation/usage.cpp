#include "navigation/usage.h"

namespace descry::navigation {
namespace {

constexpr size_t max_list_tokens = 2000;

std::optional<std::vector<Cursor>> arguments_in(const Cursor& opener) {
  const Cursor closer = opener.partner();
  if (!closer) return std::nullopt;
  std::vector<Cursor> ends;
  size_t steps = 0;
  for (Cursor at = opener.next(); at != closer; at = at.next()) {
    if (at.is(",")) ends.push_back(at.previous());
    if (at.is_any("([{")) {
      at = at.partner();
    } else if (at.is("<") && at.previous().is_name()) {
      if (const Cursor end = at.partner(); end.next().is_any("({") || end.next().is("::")) at = end;
    }
    if (!at || ++steps > max_list_tokens) return std::nullopt;
  }
  if (!closer.previous().is_any("(,")) ends.push_back(closer.previous());
  return ends;
}

bool is_member_initializer(const Cursor& name) {
  if (!name.next().is_any("({")) return false;
  Cursor at = name.previous();
  for (size_t steps = 0; at.is(",") && at.previous().is_any(")}") && steps < max_list_tokens; ++steps) {
    at = before_template_arguments(at.previous().partner().previous()).previous();
    while (at.is("::")) at = at.previous().previous();
  }
  if (!at.is(":") || !(at.previous().is(")") || at.previous().is("noexcept"))) return false;
  const Entity function = name.file().function_at(name.line());
  return function && function->name == function->container;
}

Access access_of(const Cursor& name) {
  const Cursor before = name.previous();
  const Cursor owner = before.previous();
  const bool is_c_family = name.file().is_c_family();
  if (before.is("::")) return Access::scope;
  if (before.is("?.")) return Access::dot;
  if (before.is(".") && !owner.is("."))
    return is_c_family && owner.is_any("{,") ? Access::designator : Access::dot;
  if (before.is("->")) {
    // An arrow with a space after it can also come before a result's type or a lambda's body.
    const bool is_spaced = before.token().end != name.token().begin && before.line() == name.line();
    return is_spaced && (!is_c_family || !owner.is_name()) ? Access::plain : Access::arrow;
  }
  if (before.is("goto")) return Access::label;
  return is_c_family && is_member_initializer(name) ? Access::initializer : Access::plain;
}

}  // namespace

bool Usage::fits(const Entity& entity) const {
  return !arguments || !entity->signature.starts_with('(') || entity.parameters().accept(arguments->size());
}

std::string_view name_at(const Cursor& word) {
  const std::string_view text = word.text();
  const bool has_sigil = text.size() > 1 && text.starts_with('$') && word.file().language().name() == "php";
  return has_sigil ? text.substr(1) : text;
}

Cursor call_after(const Cursor& name) {
  Cursor at = name.next();
  if (at.is("<")) at = at.partner().next();
  // A Rust macro's.
  if (at.is("!") && at.token().begin == name.token().end) at = at.next();
  return at.is("(") ? at : Cursor();
}

Cursor before_template_arguments(const Cursor& last) {
  return last.is(">") ? last.partner().previous() : last;
}

Cursor enclosing_bracket(const Cursor& inner) {
  Cursor at = inner.previous();
  for (size_t steps = 0; at && steps < max_list_tokens; ++steps, at = at.previous()) {
    if (at.is_any("([{")) return at;
    if (at.is_any(")]}")) at = at.partner();
  }
  return {};
}

Usage usage_at(const Cursor& name) {
  Usage usage{.name = name_at(name), .access = access_of(name)};
  const Cursor before = name.previous();
  if (usage.access >= Access::scope && usage.access <= Access::arrow) {
    usage.owner = before.previous();
    const Cursor qualifier = before_template_arguments(usage.owner);
    if (qualifier.is_name()) usage.qualifier = qualifier.text();
  }
  if (const Cursor opener = call_after(name)) {
    usage.is_call = true;
    usage.arguments = arguments_in(opener);
  }
  usage.is_tagged = before.is(lang::TokenKind::keyword) &&
                    (before.is("struct") || before.is("union") || before.is("enum") || before.is("class"));
  const bool precedes_name =
      name.file().is_c_family() && name.next().is_name() && name.next().line() == name.line();
  usage.wants_type = usage.is_tagged || name.next().is("::") || (before.is("new") && !before.is_name()) ||
                     (precedes_name && !usage.is_member() && !before.is("define"));
  return usage;
}

}  // namespace descry::navigation
