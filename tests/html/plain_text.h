#pragma once

#include <array>
#include <string>
#include <string_view>
#include <utility>

namespace descry::test {

// What a reader sees of some HTML: no tags, and entities as their characters.
inline std::string plain_text(std::string_view html) {
  constexpr std::array<std::pair<std::string_view, char>, 4> entities{
      {{"&amp;", '&'}, {"&lt;", '<'}, {"&gt;", '>'}, {"&quot;", '"'}}};
  std::string text;
  while (!html.empty()) {
    if (html[0] == '<') {
      html.remove_prefix(std::min(html.find('>'), html.size() - 1) + 1);
      continue;
    }
    std::pair<std::string_view, char> next{html.substr(0, 1), html[0]};
    for (const auto& entity : entities) {
      if (html.starts_with(entity.first)) next = entity;
    }
    text += next.second;
    html.remove_prefix(next.first.size());
  }
  return text;
}

}  // namespace descry::test
