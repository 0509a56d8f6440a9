#include "cfamily/definitions.h"

#include <algorithm>

namespace descry::cfamily {

std::vector<lang::Definition> find_definitions(const lang::Language& /*language*/, std::string_view text,
                                               std::span<const lang::Token> tokens) {
  const auto spelling = [&](size_t at) { return Range{tokens[at].begin, tokens[at].end}.of(text); };
  std::vector<lang::Definition> macros;
  uint32_t line = 1;
  uint32_t counted = 0;
  for (size_t at = 2; at < tokens.size(); ++at) {
    if (spelling(at - 2) != "#" || spelling(at - 1) != "define") continue;
    line += std::count(text.begin() + counted, text.begin() + tokens[at].begin, '\n');
    counted = tokens[at].begin;
    macros.push_back({std::string(spelling(at)), lang::Kind::macro, {counted, tokens[at].end}, line, line, {}, {}});
  }
  return macros;
}

}  // namespace descry::cfamily
