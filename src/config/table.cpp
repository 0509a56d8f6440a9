#include "config/table.h"

#include <fmt/core.h>
#include <re2/re2.h>
#include <toml++/toml.h>

#include <algorithm>

#include "base/error.h"
#include "base/text.h"

namespace descry::config {
namespace {

std::string not_a_setting(std::optional<std::string_view> meant) {
  return meant ? fmt::format("is not a setting here; did you mean \"{}\"?", *meant) : "is not a setting here";
}

}  // namespace

struct Table::Source {
  const toml::table& table;
  const fs::path& file;
  std::vector<std::string> known_keys;

  const toml::node* get(std::string_view key) {
    known_keys.emplace_back(key);
    return table.get(key);
  }
};

void Table::parse(std::string_view text, const fs::path& file, const Reader& reader) {
  try {
    visit({toml::parse(text), file}, reader);
  } catch (const toml::parse_error& error) {
    throw Error(ErrorKind::invalid_input,
                fmt::format("{}:{}: {}", file.native(), error.source().begin.line, error.description()));
  }
}

void Table::visit(Source source, const Reader& reader) {
  Table table(source);
  reader(table);
  const std::vector<std::string_view> known(source.known_keys.begin(), source.known_keys.end());
  for (const auto& [key, value] : source.table) {
    if (std::find(known.begin(), known.end(), key.str()) == known.end())
      table.refuse(key.str(), not_a_setting(nearest(key.str(), known)));
  }
}

bool Table::read(std::string_view key, bool& value) {
  const toml::node* node = source_.get(key);
  if (node == nullptr) return false;
  if (!node->is_boolean()) refuse(key, "must be true or false");
  value = node->as_boolean()->get();
  return true;
}

bool Table::read(std::string_view key, std::string& value) {
  const toml::node* node = source_.get(key);
  if (node == nullptr) return false;
  if (!node->is_string()) refuse(key, "must be a string in quotes");
  value = node->as_string()->get();
  return true;
}

bool Table::read(std::string_view key, std::vector<std::string>& value) {
  const toml::node* node = source_.get(key);
  if (node == nullptr) return false;
  constexpr std::string_view problem = R"(must be a list of strings, such as ["a", "b"])";
  if (!node->is_array()) refuse(key, problem);
  value.clear();
  for (const toml::node& item : *node->as_array()) {
    if (!item.is_string()) refuse(key, problem);
    value.push_back(item.as_string()->get());
  }
  return true;
}

bool Table::read(std::string_view key, int64_t& value, int64_t least, int64_t most) {
  const toml::node* node = source_.get(key);
  if (node == nullptr) return false;
  if (!node->is_integer() || node->as_integer()->get() < least || node->as_integer()->get() > most) {
    refuse(key, fmt::format("must be a whole number from {} to {}", least, most));
  }
  value = node->as_integer()->get();
  return true;
}

bool Table::read(std::string_view key, fs::path& value) {
  std::string text;
  if (!read(key, text)) return false;
  value = (fs::absolute(source_.file).parent_path() / text).lexically_normal();
  return true;
}

bool Table::read_regex(std::string_view key, std::string& value) {
  if (!read(key, value)) return false;
  const RE2 regex(value, RE2::Quiet);
  if (!regex.ok()) refuse(key, "is not a regular expression: " + regex.error());
  return true;
}

std::string Table::require(std::string_view key) {
  if (std::string value; read(key, value)) return value;
  // A misspelt key explains a missing one.
  std::vector<std::string_view> present;
  for (const auto& [name, value] : source_.table) present.push_back(name.str());
  if (const auto typed = nearest(key, present)) refuse(*typed, not_a_setting(key));
  refuse(key, "is required");
}

void Table::table(std::string_view key, const Reader& reader) {
  const toml::node* node = source_.get(key);
  if (node == nullptr) return;
  if (!node->is_table()) refuse(key, fmt::format("must be a section, written [{}]", key));
  visit({*node->as_table(), source_.file}, reader);
}

void Table::tables(std::string_view key, const Reader& reader) {
  const toml::node* node = source_.get(key);
  // Programs that write TOML spell no sections as an empty list.
  if (node == nullptr || (node->is_array() && node->as_array()->empty())) return;
  if (!node->is_array_of_tables()) refuse(key, fmt::format("must be sections, each written [[{}]]", key));
  for (const toml::node& item : *node->as_array()) visit({*item.as_table(), source_.file}, reader);
}

void Table::refuse(std::string_view key, std::string_view problem) const {
  const toml::node* node = source_.table.get(key);
  const auto line = (node != nullptr ? node->source() : source_.table.source()).begin.line;
  throw Error(ErrorKind::invalid_input,
              fmt::format("{}:{}: \"{}\" {}", source_.file.native(), line, key, problem));
}

}  // namespace descry::config
