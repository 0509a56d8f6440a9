#include "lang/definition.h"

#include <algorithm>
#include <array>

namespace descry::lang {
namespace {

constexpr std::array<std::string_view, kind_count> kind_names{
    "function",   "method",  "class",     "struct", "union",  "interface", "enum",
    "enumerator", "typedef", "namespace", "module", "macro",  "variable",  "constant",
    "member",     "local",   "argument",  "label",  "target", "section",   "declaration"};

}  // namespace

std::string_view name_of(Kind kind) { return kind_names.at(static_cast<size_t>(kind)); }

std::optional<Kind> kind_named(std::string_view name) {
  const auto* found = std::find(kind_names.begin(), kind_names.end(), name);
  if (found == kind_names.end()) return std::nullopt;
  return static_cast<Kind>(found - kind_names.begin());
}

}  // namespace descry::lang
