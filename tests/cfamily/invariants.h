// What holds of the definitions in any text at all.
#pragma once

#include <algorithm>
#include <string_view>
#include <vector>

#include "cfamily/definitions.h"

namespace descry::cfamily {

inline std::vector<lang::Definition> definitions_in(std::string_view text,
                                                    std::string_view language_name = "cxx") {
  static const lang::Languages languages;
  const lang::Language& language = *languages.find(language_name);
  lang::LexerState state;
  std::vector<lang::Token> regions;
  lang::find_regions(language, text, state, regions);
  return find_definitions(language, text, regions);
}

inline bool are_well_formed(const std::vector<lang::Definition>& definitions, std::string_view text) {
  const size_t last_line = std::count(text.begin(), text.end(), '\n') + 1;
  uint32_t offset = 0;
  uint32_t line = 1;
  for (const lang::Definition& definition : definitions) {
    const Range place = definition.place;
    if (place.begin < offset || place.end <= place.begin || place.end > text.size()) return false;
    line += std::count(text.begin() + offset, text.begin() + place.begin, '\n');
    offset = place.begin;
    if (definition.name.empty() || place.of(text).find('\n') != std::string_view::npos) return false;
    if (definition.line != line || definition.end_line < line || definition.end_line > last_line)
      return false;
  }
  return true;
}

}  // namespace descry::cfamily
