#include "tags/ctags_candidates.h"

#include <array>
#include <unordered_map>

#include "base/unicode.h"
#include "lang/word_list.h"
#include "tags/extent.h"

namespace descry::tags {
namespace {

using lang::Kind;

struct KindNames {
  std::optional<Kind> kind;
  std::string_view names;  // "Language.name" goes before "name".
};

// Ctags's names for kinds, other than those that it shares with us.
constexpr std::array<KindNames, 15> kind_names{{
    {std::nullopt,
     "Python.module Python.namespace Perl.module Go.package Java.package Erlang.module Fortran.label"},
    {Kind::function,
     "func procedure subroutine subprogram generator task entry process test guard Fortran.program"},
    {Kind::method,
     "Python.member singletonMethod methodSpec getter setter feature delegate callback Ruby.alias"},
    {Kind::class_, "entity architecture"},
    {Kind::struct_, "record Fortran.type"},
    {Kind::interface, "trait protocol annotation"},
    {Kind::enumerator, "enumConstant literal Constructor"},
    {Kind::typedef_, "type subtype talias typealias"},
    {Kind::namespace_, "package packspec"},
    {Kind::module, "program submodule"},
    {Kind::variable, "var val globalVar functionVar signal port net register generic vector list dataframe"},
    {Kind::constant, "const define exception Exception"},
    {Kind::member, "field property event accessor component RecordField"},
    {Kind::argument, "receiver"},
    {Kind::declaration, "prototype subprogspec subroutineDeclaration"},
}};

std::optional<Kind> kind_of(std::string_view language, const std::string& name) {
  for (const std::string& key : {std::string(language) + "." + name, name}) {
    for (const auto& [kind, names] : kind_names) {
      if (lang::is_listed(names, key)) return kind;
    }
  }
  return lang::kind_named(name);
}

// "c" of "a.b::c".
std::string_view last_part_of(std::string_view name) { return name.substr(name.find_last_of(".:\\") + 1); }

bool is_plain_string(std::string_view bytes) {
  return (bytes[0] == '"' || bytes[0] == '\'') && bytes.back() == bytes[0] &&
         bytes.find_first_of("\"'\\\n", 1) == bytes.size() - 1;
}

class Translator {
 public:
  explicit Translator(const Source& source) : source_(source), budget_(source.size()) {}

  std::optional<lang::Definition> translate(const Tag& tag) {
    const std::optional<Kind> kind = kind_named(tag.kind);
    // Ctags takes Java's `try (resource) {` for a method.
    if (!kind || (tag.name == "try" && source_.language().name == "java")) return std::nullopt;
    // R's names hold dots.
    const bool is_one_token = source_.language().name_rest.find('.') != std::string_view::npos;
    const std::string_view name = is_one_token ? tag.name : last_part_of(tag.name);
    const std::optional<Range> place = locate(name, tag.line, *kind);
    if (!place) return std::nullopt;
    // Ctags takes the type of Go's unnamed receiver, in `func (*T) M()`, for its name.
    if (tag.kind == "receiver" && source_.is_one_of(previous_token_ + 1, ")[")) return std::nullopt;
    const std::optional<Kind> scope_kind = kind_named(tag.scope_kind);
    const bool is_owned =
        !lang::is_local(*kind) && (tag.scope_kind == "implementation" || scope_kind == Kind::typedef_ ||
                                   (scope_kind && is_container(*scope_kind)));
    const bool is_method = is_owned && kind == Kind::function &&
                           (!scope_kind || is_type(*scope_kind) || scope_kind == Kind::typedef_);
    return lang::Definition{.name = std::string(place->of(source_.text())),
                            .kind = is_method ? Kind::method : *kind,
                            .place = *place,
                            .end_line = tag.end_line,
                            .container = std::string(is_owned ? last_part_of(tag.scope) : ""),
                            .signature = is_type(*kind) ? tag.inherits : ""};
  }

 private:
  std::optional<Kind> kind_named(const std::string& name) {
    const auto [entry, is_new] = kinds_.try_emplace(name);
    if (is_new) entry->second = kind_of(source_.language().ctags, name);
    return entry->second;
  }

  // Some parsers give the line where the definition starts, which may be a little before its name.
  std::optional<Range> locate(std::string_view name, uint32_t line, Kind kind) {
    if (name.empty() || line == 0) return std::nullopt;
    const size_t first = source_.token_at(source_.line(line).begin);
    // On a long line, tags mostly come in order.
    const size_t resume = line == previous_line_ ? previous_token_ + 1 : first;
    std::optional<size_t> token = find(name, resume, source_.line(line).end, kind);
    if (!token) token = find(name, first, source_.line(line + 2).end, kind);
    if (!token) return std::nullopt;
    previous_line_ = line;
    previous_token_ = *token;
    const uint32_t begin = source_[*token].begin + (source_.is(*token, lang::TokenKind::string) ? 1 : 0);
    return Range{begin, static_cast<uint32_t>(begin + name.size())};
  }

  // In `Color Color` and `func (t Time) Time()`, the first is only the type.
  std::optional<size_t> find(std::string_view name, size_t from, size_t end, Kind kind) {
    std::optional<size_t> found;
    for (size_t at = from; at < source_.size() && source_[at].begin < end && budget_.spend(); ++at) {
      if (found && (source_.starts_line(at) || at > *found + 4)) break;
      if (!spells(at, name)) continue;
      const bool is_better =
          !found || (lang::is_callable(kind)
                         ? source_.is_one_of(at + 1, "(") && !source_.is_one_of(*found + 1, "(")
                         : at == *found + 1 && source_.language().parameters == lang::Parameters::last_word);
      if (is_better) found = at;
    }
    return found;
  }

  // The name may be quoted, or go on past the token, as Ruby's `empty?` does.
  bool spells(size_t token, std::string_view name) const {
    const bool is_quoted = source_.is(token, lang::TokenKind::string);
    const size_t begin = source_[token].begin + (is_quoted ? 1 : 0);
    return begin + name.size() + (is_quoted ? 1 : 0) >= source_[token].end &&
           source_.same_word(source_.text().substr(begin, name.size()), name) &&
           name.find('\n') == std::string_view::npos && is_word_boundary(source_.text(), begin + name.size());
  }

  const Source& source_;
  WorkBudget budget_;
  std::unordered_map<std::string, std::optional<Kind>> kinds_;
  uint32_t previous_line_ = 0;
  size_t previous_token_ = 0;
};

}  // namespace

std::string simplified_for_ctags(const lang::Description& language, std::string_view text,
                                 std::span<const lang::Token> regions) {
  // Blank strings would upset Python's indentation, and take PHP's tags with them.
  const bool keeps_strings = lang::is_listed("Python PHP", language.ctags);
  std::string simplified(text);
  for (const lang::Token& region : regions) {
    const std::string_view bytes = Range{region.begin, region.end}.of(text);
    const bool is_string = region.kind != lang::TokenKind::comment;
    if (is_string && (keeps_strings || is_plain_string(bytes))) continue;
    const auto begin = simplified.begin() + region.begin;
    std::replace_if(begin, begin + bytes.size(), [](char byte) { return byte != '\n'; }, ' ');
    if (is_string && bytes.size() > 1 && bytes[0] != '\n' && bytes[1] != '\n') std::fill_n(begin, 2, '"');
  }
  return simplified;
}

void add_candidates(const Source& source, const std::vector<Tag>& tags, std::vector<Candidate>& candidates) {
  Translator translator(source);
  for (const Tag& tag : tags) {
    if (std::optional<lang::Definition> definition = translator.translate(tag))
      candidates.push_back({std::move(*definition)});
  }
}

}  // namespace descry::tags
