#include "navigation/signature.h"

#include <algorithm>

#include "base/text.h"
#include "base/unicode.h"

namespace descry::navigation {
namespace {

constexpr size_t npos = std::string_view::npos;

// At the commas outside brackets and quotes.
std::vector<std::string_view> split_list(std::string_view list) {
  std::vector<std::string_view> items;
  items.reserve(std::count(list.begin(), list.end(), ',') + 1);
  int depth = 0;
  size_t begin = 0;
  for (size_t at = 0; at <= list.size(); ++at) {
    const char byte = at < list.size() ? list[at] : ',';
    const bool ends_arrow = byte == '>' && at > 0 && (list[at - 1] == '-' || list[at - 1] == '=');
    if (byte == '"') at = std::min(list.find('"', at + 1), list.size() - 1);
    if (byte == '(' || byte == '[' || byte == '{' || byte == '<') ++depth;
    if (byte == ')' || byte == ']' || byte == '}' || (byte == '>' && !ends_arrow)) --depth;
    if (byte != ',' || (depth > 0 && at < list.size())) continue;
    if (const std::string_view item = trim(list.substr(begin, at - begin)); !item.empty())
      items.push_back(item);
    begin = at + 1;
  }
  return items;
}

uint32_t indirections_of(std::string_view parameter) {
  parameter = parameter.substr(0, parameter.find('='));
  return std::count_if(parameter.begin(), parameter.end(),
                       [](char byte) { return byte == '*' || byte == '&' || byte == '['; });
}

std::vector<std::string_view> parameters_of(std::string_view signature) {
  if (!signature.starts_with('(')) return {};
  std::vector<std::string_view> parameters = split_list(signature.substr(1, signature.rfind(')') - 1));
  if (parameters.empty()) return parameters;
  const std::string_view first = parameters.front();
  if (first == "void" || first == "cls" || first == "self" || first == "&self" || first == "&mut self") {
    parameters.erase(parameters.begin());
  }
  return parameters;
}

std::string_view type_word_of(std::string_view parameter) {
  while (!parameter.empty()) {
    const size_t size =
        std::find_if_not(parameter.begin(), parameter.end(), is_ascii_word) - parameter.begin();
    const std::string_view word = parameter.substr(0, size);
    parameter.remove_prefix(std::max<size_t>(size, 1));
    const bool is_decoration = word == "const" || word == "volatile" || word == "struct" || word == "class" ||
                               word == "enum" || word == "union" || word == "typename" ||
                               word == "register" || word == "maybe_unused";
    if (!word.empty() && !is_decoration && !parameter.starts_with("::")) return word;
  }
  return {};
}

}  // namespace

Parameters::Parameters(std::string_view signature) {
  const std::vector<std::string_view> all = parameters_of(signature);
  types.reserve(all.size());
  for (const std::string_view parameter : all) {
    types.push_back({type_word_of(parameter), indirections_of(parameter), parameter.find('*') != npos});
    if (parameter.find("...") != npos || parameter.starts_with('*')) most = SIZE_MAX;
    if (most == SIZE_MAX) continue;
    ++most;
    if (parameter.find_first_of("=?") == npos) ++fewest;
  }
}

QualifiedName split_qualified(std::string_view name) {
  const size_t separator = name.find_last_of(":.");
  if (separator == npos || separator + 1 == name.size()) return {{}, name};
  std::string_view qualifier =
      name.substr(0, name.find_last_not_of(':', separator - (name[separator] == '.')) + 1);
  qualifier.remove_prefix(qualifier.find_last_of(":.") + 1);
  return {separator == 0 ? std::string_view() : qualifier, name.substr(separator + 1)};
}

std::vector<QualifiedName> bases_of(std::string_view signature) {
  if (signature.starts_with('(') && signature.ends_with(')'))
    signature = signature.substr(1, signature.size() - 2);
  std::vector<QualifiedName> bases;
  for (std::string_view base : split_list(signature)) {
    base = trim(base.substr(0, base.find_first_of("<[(")));
    bases.push_back(split_qualified(base.substr(base.rfind(' ') + 1)));
  }
  return bases;
}

}  // namespace descry::navigation
