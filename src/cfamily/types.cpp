// Classes, structs, unions and enums.
#include "cfamily/guesses.h"
#include "cfamily/reader.h"

namespace descry::cfamily {
namespace {

using lang::Kind;

constexpr size_t max_head_words = 8;

// The words between `struct` and what follows them.
struct TypeHead {
  Name first;
  Name likeliest;
  size_t ordinary_names = 0;
  Index end = 0;
  bool ends_with_parameters = false;
};

TypeHead read_type_head(const Code& code, Index at) {
  TypeHead head;
  Suspicion least = Suspicion::attribute;
  for (size_t words = 0; words < max_head_words; ++words) {
    if (code.tag(at) == tag::attribute || code.is_bracketed_attribute(at)) {
      at = code.tag(at) == '[' ? code.next(at) : code.skip(at + 1, '(');
      continue;
    }
    const Name name = read_name(code, at);
    if (!name || name.first != name.last) break;
    const Suspicion level = name.is_plain() ? suspicion_of(code.text(name.first)) : Suspicion::none;
    at = code.skip(name.end, '(');
    head.ends_with_parameters = at != name.end && head.first && level != Suspicion::attribute;
    if (!head.first && (level != Suspicion::attribute || !is_word(code.tag(at)))) head.first = name;
    if (at != name.end) continue;
    if (level == Suspicion::none && !looks_like_macro(code.text(name.first))) ++head.ordinary_names;
    if (level <= least && (level != Suspicion::attribute || !head.likeliest)) {
      head.likeliest = name;
      least = level;
    }
  }
  head.end = at;
  return head;
}

// The brace or semicolon after a list of bases, or 0 if the colon before `at` starts no such list.
Index bases_end(const Code& code, Index at) {
  for (; code.tag(at) != '{' && code.tag(at) != ';'; at = code.next(at)) {
    const Tag tag = code.tag(at);
    if (is_closer(tag) || tag == tag::class_key || tag == tag::enum_ || tag == tag::number) return 0;
  }
  return at;
}

std::string spell_bases(const Code& code, Index at, Index end) {
  std::string bases;
  while (at < end && bases.size() < max_signature_size) {
    while (code.tag(at) == tag::access || code.tag(at) == tag::specifier) ++at;
    const Index first = at;
    while (at < end && code.tag(at) != ',') at = code.next(at);
    if (!bases.empty()) bases += ", ";
    bases += code.spelling(first, at++);
  }
  return bases;
}

Kind kind_of(std::string_view keyword) {
  if (keyword == "enum") return Kind::enum_;
  if (keyword == "union") return Kind::union_;
  return keyword == "class" ? Kind::class_ : Kind::struct_;
}

// A type without a name goes by what it declares: `typedef struct { ... } Point;`.
std::string_view declared_name(const Code& code, Index after_body) {
  const TypeHead head = read_type_head(code, code.tag(after_body) == '*' ? after_body + 1 : after_body);
  if (!head.likeliest) return {};
  const std::string_view name = code.text(head.likeliest.first);
  return suspicion_of(name) == Suspicion::attribute ? std::string_view() : name;
}

}  // namespace

Index Reader::read_type(Index keyword, const Specifiers& specifiers, const Scope& scope) {
  const bool is_enum = tag(keyword) == tag::enum_;
  const TypeHead head =
      read_type_head(code_, keyword + (is_enum && tag(keyword + 1) == tag::class_key ? 2 : 1));
  const Index after = tag(head.end) == ':' ? bases_end(code_, head.end + 1) : head.end;
  // `struct point origin{0, 0};` makes a variable.
  const bool is_variable =
      head.ordinary_names > 1 && !is_enum && after == head.end && !code_[after].holds_statements;
  if (tag(after) == '{' && !head.ends_with_parameters && !is_variable) {
    return read_type_body(keyword, head.likeliest, head.end, after, scope);
  }
  // `class EXPORT Widget;` declares a class, but `struct FILE_INFO info;` a variable.
  const bool is_one_name = head.first.first == head.likeliest.first || code_.text(keyword) == "class";
  if (tag(after) == ';' && head.likeliest && head.likeliest.end == head.end && is_one_name &&
      !specifiers.is_typedef) {
    if (!specifiers.is_friend)
      define(head.likeliest, Kind::declaration, scope.is_local() ? "" : scope.container);
    return after;
  }
  if (!head.first) return head.end;
  const bool may_be_macro =
      looks_like_macro(code_.text(head.first.first)) && !encloses_declarator(code_, head.first.end);
  return may_be_macro ? code_.skip(head.first.end, '(') : head.first.end;
}

Index Reader::read_type_body(Index keyword, const Name& name, Index after_head, Index opener,
                             const Scope& scope) {
  const Kind kind = kind_of(code_.text(keyword));
  const Index end = code_.next(opener);
  Scope inner = scope.as(Context::type);
  if (name) {
    const size_t type = define(name, kind, scope.is_local() ? "" : scope.container);
    end_at(type, end - 1);
    if (kind != Kind::enum_) found_[type].signature = spell_bases(code_, after_head + 1, opener);
    inner.container = code_.text(name.first);
  } else if (const std::string_view declared = declared_name(code_, end); !declared.empty()) {
    inner.container = declared;
  }
  if (kind == Kind::enum_) {
    read_enumerators(opener, inner);
  } else {
    read_declarations(opener + 1, inner);
  }
  return end;
}

void Reader::read_enumerators(Index opener, const Scope& scope) {
  for (Index at = opener + 1; !is_closer(tag(at));) {
    if (tag(at) != tag::name && tag(at) != tag::value) {
      at = code_.next(at);
    } else if (tag(at + 1) == '(' ||
               (tag(at + 1) == tag::name && code_.starts_line(at + 1) && !code_[at + 1].starts_arm)) {
      // A macro that stands for some enumerators, with their commas.
      at = code_.skip(at + 1, '(');
    } else {
      define(Name::at(at), Kind::enumerator, scope.container);
      do {
        at = code_.next(at);
      } while (tag(at) != ',' && !is_closer(tag(at)) && (!code_[at].starts_arm || tag(at + 1) != '='));
    }
  }
}

}  // namespace descry::cfamily
