// Reads what java.beans.XMLEncoder writes: a script of operations on default-constructed objects.
// They are replayed on plain values. Nothing is run, and no class is looked up.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace descry::migrate {

// An object, a collection or a scalar. Beans may be shared, and may form cycles.
struct Bean {
  std::string class_name;  // Without its package; empty if the script does not say.
  std::optional<std::string> scalar;
  std::map<std::string, Bean*, std::less<>> properties;  // Those that differ from their defaults.
  std::vector<Bean*> items;                              // What was added, also by addGroup().
  std::vector<std::pair<Bean*, Bean*>> entries;          // What was put.

  // An empty bean if the property is not set.
  const Bean& operator[](std::string_view property) const;
  bool is_empty() const { return !scalar && properties.empty() && items.empty() && entries.empty(); }
  std::string text() const { return scalar.value_or(""); }
  std::vector<std::string> item_texts() const;
};

// The first is the top object. `name` is for errors.
std::deque<Bean> read_beans(std::string_view xml, std::string_view name);

}  // namespace descry::migrate
