#include "cfamily/definitions.h"

#include <algorithm>
#include <optional>

#include "cfamily/reader.h"

namespace descry::cfamily {
namespace {

std::optional<Dialect> dialect_of(const lang::Language& language) {
  const std::string_view name = language.name();
  if (name == "c") return Dialect::c;
  if (name == "cxx" || name == "cuda") return Dialect::cxx;
  if (name == "objc") return Dialect::objective_c;
  return std::nullopt;
}

// Sorts small keys, so that each definition with its strings moves once.
std::vector<lang::Definition> in_order_of_place(std::vector<lang::Definition> found) {
  std::vector<uint64_t> keys;
  keys.reserve(found.size());
  for (const lang::Definition& definition : found) {
    keys.push_back(uint64_t{definition.place.begin} << 32 | keys.size());
  }
  if (std::is_sorted(keys.begin(), keys.end())) return found;
  std::sort(keys.begin(), keys.end());
  std::vector<lang::Definition> sorted;
  sorted.reserve(found.size());
  for (const uint64_t key : keys) sorted.push_back(std::move(found[static_cast<uint32_t>(key)]));
  return sorted;
}

}  // namespace

size_t Reader::define(const Name& name, lang::Kind kind, std::string_view container) {
  lang::Definition& definition = found_.emplace_back();
  definition.name = code_.text(name.first);
  if (name.last != name.first) {
    if (tag(name.first) == tag::operator_) definition.name += ' ';
    definition.name += code_.spelling(name.first + 1, name.last + 1);
  }
  const bool is_on_one_line = code_.line(name.last + 1) == code_.line(name.first) ||
                              (name.last == name.first + 1 && !code_.starts_line(name.last));
  definition.kind = kind;
  definition.place = {code_[name.first].begin, code_[is_on_one_line ? name.last : name.first].end};
  definition.line = definition.end_line = code_.line(name.first);
  if (name.qualifier != 0) container = code_.text(name.qualifier);
  definition.container = container.substr(0, max_container_size);
  return found_.size() - 1;
}

void Reader::define_local(const Name& name, lang::Kind kind) { open_locals_.push_back(define(name, kind)); }

void Reader::close_locals(size_t mark, Index last) {
  for (; open_locals_.size() > mark; open_locals_.pop_back()) end_at(open_locals_.back(), last);
}

void Reader::end_at(size_t definition, Index last) {
  found_[definition].end_line = std::max(found_[definition].line, code_.line(last));
}

bool is_c_family(const lang::Language& language) { return dialect_of(language).has_value(); }

std::vector<lang::Definition> find_definitions(const lang::Language& language, std::string_view text,
                                               std::span<const lang::Token> regions) {
  constexpr size_t bytes_per_definition = 100;
  std::vector<lang::Definition> found;
  found.reserve(std::min<size_t>(text.size() / bytes_per_definition, 1 << 16));
  const Code code({language, text, regions}, dialect_of(language).value_or(Dialect::cxx), found);
  Reader(code, found).read_file();
  return in_order_of_place(std::move(found));
}

}  // namespace descry::cfamily
