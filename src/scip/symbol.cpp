#include "scip/symbol.h"

namespace descry::scip {
namespace {

constexpr size_t npos = std::string_view::npos;
// The scheme, and the package's manager, name and version.
constexpr int leading_fields = 4;
// In the order of `Suffix`.
constexpr std::string_view plain_suffixes = "/#.:!";

// The first `mark` that is not escaped by being doubled.
size_t find_single(std::string_view text, char mark, size_t from) {
  size_t at = text.find(mark, from);
  while (at != npos && at + 1 < text.size() && text[at + 1] == mark) at = text.find(mark, at + 2);
  return at;
}

bool take(std::string_view& rest, std::string_view start) {
  if (!rest.starts_with(start)) return false;
  rest.remove_prefix(start.size());
  return true;
}

std::string_view take_name(std::string_view& rest) {
  const bool is_escaped = take(rest, "`");
  const std::string_view name =
      rest.substr(0, is_escaped ? find_single(rest, '`', 0) : rest.find_first_of("/#.:!()[]"));
  rest.remove_prefix(name.size());
  if (is_escaped) take(rest, "`");
  return name;
}

std::optional<Descriptor> take_descriptor(std::string_view& rest) {
  if (const bool is_parameter = take(rest, "("); is_parameter || take(rest, "[")) {
    const std::string_view name = take_name(rest);
    if (!take(rest, is_parameter ? ")" : "]")) return std::nullopt;
    return Descriptor{name, is_parameter ? Suffix::parameter : Suffix::type_parameter};
  }
  const std::string_view name = take_name(rest);
  if (take(rest, "(")) {
    take_name(rest);
    return take(rest, ").") ? std::optional(Descriptor{name, Suffix::method}) : std::nullopt;
  }
  const size_t suffix = rest.empty() ? npos : plain_suffixes.find(rest.front());
  if (suffix == npos) return std::nullopt;
  rest.remove_prefix(1);
  return Descriptor{name, static_cast<Suffix>(suffix)};
}

}  // namespace

std::optional<Descriptor> last_descriptor(std::string_view symbol) {
  if (is_local(symbol)) return std::nullopt;
  size_t start = 0;
  for (int field = 0; field < leading_fields; ++field, ++start) {
    start = find_single(symbol, ' ', start);
    if (start == npos) return std::nullopt;
  }
  for (std::string_view rest = symbol.substr(start);;) {
    const std::string_view owner = symbol.substr(0, symbol.size() - rest.size());
    std::optional<Descriptor> descriptor = take_descriptor(rest);
    if (descriptor) descriptor->owner = owner;
    if (!descriptor || rest.empty()) return descriptor;
  }
}

}  // namespace descry::scip
