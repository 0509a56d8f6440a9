// Finds the declared name among the types, macros and attributes round it.
#include "cfamily/guesses.h"
#include "cfamily/reader.h"

namespace descry::cfamily {
namespace {

constexpr size_t max_operator_tokens = 16;

// The last token of the name that the keyword `operator` starts, or 0.
Index operator_end(const Code& code, Index keyword) {
  Index at = code.tag(keyword + 1) == '(' && code.tag(keyword + 2) == ')' ? keyword + 3 : keyword + 1;
  for (size_t steps = 0; steps < max_operator_tokens; ++steps, at = code.next(at)) {
    if (code.tag(at) == '(') return at - 1;
    if (code.tag(at) == ';' || code.tag(at) == '{' || is_closer(code.tag(at))) break;
  }
  return 0;
}

}  // namespace

Name read_name(const Code& code, Index at) {
  Name name;
  if (code.tag(at) == tag::scope) ++at;
  for (;;) {
    if (code.tag(at) == tag::template_ && name) ++at;
    Index last = code.tag(at) == tag::name ? at : 0;
    if (code.tag(at) == '~' && code.tag(at + 1) == tag::name) last = at + 1;
    if (code.tag(at) == tag::operator_) last = operator_end(code, at);
    if (last == 0) {
      name.end = at;
      return name;
    }
    name = {at, last, name.last, code.skip(last + 1, '<')};
    if (code.tag(name.end) != tag::scope) return name;
    at = name.end + 1;
  }
}

// Reads up to the end of one declarator. The first name is taken for the type, and the least suspicious of
// those after the last `*` for the declared name.
class Reader::HeadReader {
 public:
  HeadReader(Reader& reader, Index at, Specifiers& specifiers, const Scope& scope)
      : reader_(reader), code_(reader.code_), specifiers_(specifiers), scope_(scope), at_(at) {}

  Declarator read() {
    while (step()) {
    }
    if (!found_.name) found_.name = candidate();
    found_.end = at_;
    return found_;
  }

 private:
  Suspicion suspicion(const Name& name) const {
    return name.is_plain() ? suspicion_of(code_.text(name.first)) : Suspicion::none;
  }

  // After a macro, what was taken for the type may be the name: `TAILQ_ENTRY(proc) list;`.
  Name candidate() const { return best_ || !specifiers_.has_macro ? best_ : type_name_; }

  void set_keyword_type() {
    specifiers_.has_type = specifiers_.has_keyword_type = true;
    best_ = type_name_ = {};
  }

  bool step() {
    switch (code_.tag(at_)) {
      case tag::name:
      case tag::scope:
      case tag::operator_:
      case '~': return step_over_name();
      case '(': return step_into_brackets();
      case '[':
        if (!code_.is_bracketed_attribute(at_)) return false;
        at_ = code_.next(at_);
        return true;
      case '*':
      case '&':
      case '^':
      case tag::logical_and:
        if (!specifiers_.has_type && !specifiers_.has_macro) return false;
        specifiers_.has_type = true;
        found_.is_rvalue_reference = code_.tag(at_) == tag::logical_and;
        best_ = type_name_ = {};
        break;
      case tag::class_key:
      case tag::enum_:
        at_ = reader_.read_type(at_, specifiers_, scope_);
        set_keyword_type();
        return true;
      case tag::type_of: set_keyword_type(); [[fallthrough]];
      case tag::attribute: at_ = code_.skip(at_ + 1, '('); return true;
      case tag::builtin_type: set_keyword_type(); break;
      case tag::extern_:
        if (code_.tag(at_ + 1) == tag::string && code_.tag(at_ + 2) == '{') return false;
        specifiers_.is_extern = true;
        if (code_.tag(at_ + 1) == tag::string) ++at_;
        break;
      case tag::static_: specifiers_.is_static = true; break;
      case tag::typedef_: specifiers_.is_typedef = true; break;
      case tag::friend_: specifiers_.is_friend = true; break;
      case tag::specifier:
        if (code_.text(at_) == "explicit") at_ = code_.skip(at_ + 1, '(') - 1;
        break;
      case tag::qualifier:
      case tag::typename_:
      case tag::ellipsis: break;
      default: return false;
    }
    ++at_;
    return true;
  }

  bool step_over_name() {
    const Name name = read_name(code_, at_);
    if (!name) return false;
    // Objective-C's `for (id item in items)`.
    if (best_ && code_.dialect() == Dialect::objective_c && code_.text(at_) == "in") return false;
    at_ = name.end;
    const bool is_call =
        code_.tag(at_) == '(' && (name.first != name.last || !encloses_declarator(code_, at_));
    if (is_call) return step_over_call(name);
    take(name);
    return true;
  }

  void take(const Name& name) {
    if (specifiers_.has_type) {
      const bool follows_body = code_.tag(name.first - 1) == '}';
      if (best_ ? replaces_best(name) : !follows_body || suspicion(name) != Suspicion::attribute)
        best_ = name;
      return;
    }
    const Suspicion level = suspicion(name);
    const bool has_own_line = code_.starts_line(name.first) && code_.starts_line(name.end);
    if (level == Suspicion::attribute || (level == Suspicion::macro && has_own_line)) {
      specifiers_.has_macro = true;
    } else {
      specifiers_.has_type = true;
      type_name_ = name;
    }
  }

  bool replaces_best(const Name& name) const {
    const Suspicion level = suspicion(name);
    // In `SOME_MACRO Type SOME_NAME`, the type was taken for the name.
    return level <= suspicion(best_) ||
           (level != Suspicion::attribute && type_name_ && suspicion(type_name_) >= Suspicion::macro);
  }

  bool step_over_call(const Name& name) {
    const Index opener = at_;
    at_ = code_.next(opener);
    // `int name __P((int));` dates from before prototypes.
    if (best_ && code_.tag(opener + 1) == '(' && looks_like_prototype_macro(name, opener + 1)) {
      found_ = {best_, opener + 1};
      return false;
    }
    if (!is_macro_call(name, opener)) {
      found_.name = name;
      found_.parameters = opener;
      return false;
    }
    if (!specifiers_.has_type) specifiers_.has_macro = true;
    // In a block this may yet prove an expression, which is then skimmed whole.
    if (!scope_.is_local()) reader_.read_macro_call(name.first, specifiers_, scope_);
    return true;
  }

  bool looks_like_prototype_macro(const Name& name, Index inner) const {
    return (suspicion(name) != Suspicion::none || code_.text(name.first) == "OF") &&
           suspicion(name) != Suspicion::attribute && contents_of(code_, inner) == Contents::parameters;
  }

  // Whether `name(...)` is a macro beside the declarator, rather than the declarator. `at_` is past it.
  bool is_macro_call(const Name& name, Index opener) const {
    if (!name.is_plain()) return false;
    const std::string_view word = code_.text(name.first);
    if (scope_.context == Context::type && word == scope_.container) return false;
    const Tag next = code_.tag(at_);
    const bool is_followed = (is_word(next) && next != tag::qualifier && next != tag::try_) || next == '*' ||
                             next == '~' || next == tag::scope || code_.is_bracketed_attribute(at_);
    const Name earlier = candidate();
    if (!is_followed && !earlier) return false;
    if (!scope_.is_local() && old_style_body(code_, opener) != 0) return false;

    const Suspicion level = suspicion(name);
    const bool is_suspect = level != Suspicion::none || looks_like_macro(word);
    const Contents contents = contents_of(code_, opener);
    if (!specifiers_.has_type)
      return is_suspect || !specifiers_.has_macro || contents != Contents::parameters;
    if (contents == Contents::parameters) return false;
    if (best_ && level == Suspicion::reserved && contents != Contents::values && replaces_best(name))
      return false;
    if (best_ ? level > suspicion(best_) : earlier && level == Suspicion::attribute) return true;
    if (!is_followed || next == tag::attribute || next == tag::requires_) return false;
    if (contents == Contents::values) return is_suspect || next != tag::name || code_.tag(at_ + 1) == '(';
    return is_suspect && (next != tag::name || suspicion_of(code_.text(at_)) < level);
  }

  // `(*name)(int)`, `(name)(int)`, `(CALLBACK Class::*name[2])(int)`, `(*name(int))(int)`.
  bool step_into_brackets() {
    if (!specifiers_.has_type && !specifiers_.has_macro) return false;
    const Index opener = at_;
    const bool is_enclosed = encloses_declarator(code_, opener);
    if (!is_enclosed && !(specifiers_.has_keyword_type && is_pointer(code_.tag(opener + 1)))) return false;
    bool has_pointer = false;
    Declarator inner;
    for (Index at = opener + 1; !is_closer(code_.tag(at)) && code_.tag(at) != '[';) {
      const Name name = read_name(code_, at);
      if (is_pointer(code_.tag(at))) {
        has_pointer = true;
        inner = {};
      } else if (name && (!inner.name || suspicion(name) <= suspicion(inner.name))) {
        inner = {name};
      } else if (code_.tag(at) == '(' && inner.name && !is_pointer(code_.tag(at + 1))) {
        inner.parameters = at;
        break;
      } else if (code_.tag(at) == tag::attribute) {
        at = code_.skip(at + 1, '(');
        continue;
      } else if (code_.tag(at) == ',') {
        return false;
      }
      at = name ? name.end : at + 1;
    }
    at_ = code_.next(opener);
    // Such as `pick(x)(y)` and `row(*p)[0]`.
    if (scope_.context == Context::block && !specifiers_.has_keyword_type && !specifiers_.is_typedef &&
        (!has_pointer || code_.tag(at_) == '[')) {
      inner = {};
    }
    if (!has_pointer && inner.parameters == 0 && code_.tag(at_) == '(') inner.parameters = at_;
    at_ = code_.skip(at_, '(');
    best_ = type_name_ = {};
    specifiers_.has_type = true;
    found_ = inner;
    return false;
  }

  Reader& reader_;
  const Code& code_;
  Specifiers& specifiers_;
  const Scope& scope_;
  Index at_;
  Name type_name_;
  Name best_;
  Declarator found_;
};

Declarator Reader::read_declarator(Index at, Specifiers& specifiers, const Scope& scope) {
  return HeadReader(*this, at, specifiers, scope).read();
}

}  // namespace descry::cfamily
