// Lays a SCIP document over a file's text. SCIP does not say which content it was made from, so a name is
// kept only if the text spells it there, and a file that the ranges do not fit is refused whole.
#pragma once

#include <optional>
#include <vector>

#include "exact/overlay.h"
#include "scip/document.h"

namespace descry::exact {

struct PlacedName {
  uint32_t offset = 0;
  Role role = Role::use;
  lang::Kind kind = lang::Kind::variable;
  std::string_view symbol;
  auto operator<=>(const PlacedName&) const = default;
};

// In order. None if the document was made from another text.
std::optional<std::vector<PlacedName>> place_names(scip::Document document, std::string_view text,
                                                   bool has_byte_order_mark);

}  // namespace descry::exact
