#include "config/languages.h"

#include <algorithm>

#include "base/text.h"
#include "base/unicode.h"

namespace descry::config {
namespace {

using Delimiters = lang::LanguageSetting::Delimiters;

constexpr size_t most_delimiters = 8;

bool has_spacing(std::string_view text) { return std::any_of(text.begin(), text.end(), is_spacing); }

bool is_name(std::string_view text) {
  return !text.empty() && std::all_of(text.begin(), text.end(), [](char byte) {
    return is_ascii_word(byte) || byte == '-' || byte == '+' || byte == '#';
  });
}

std::vector<std::string> read_list(Table& table, std::string_view key, size_t most) {
  std::vector<std::string> entries;
  table.read(key, entries);
  if (entries.size() > most) table.refuse(key, "has more than " + std::to_string(most) + " entries");
  return entries;
}

std::vector<std::string> read_words(Table& table, std::string_view key, size_t most = SIZE_MAX) {
  std::vector<std::string> words = read_list(table, key, most);
  for (const std::string& word : words) {
    if (word.empty() || has_spacing(word)) table.refuse(key, "must hold words without spaces");
  }
  return words;
}

// Each is "OPEN CLOSE", or one delimiter that does both.
std::vector<Delimiters> read_delimiters(Table& table, std::string_view key) {
  std::vector<Delimiters> delimiters;
  for (const std::string& entry : read_list(table, key, most_delimiters)) {
    const std::vector<std::string_view> words = split(trim(entry), ' ');
    if (words.empty() || words.size() > 2 || has_spacing(words.front()) || has_spacing(words.back())) {
      table.refuse(key,
                   R"(must hold an opening and a closing delimiter, as in "/* */", or one that is both)");
    }
    delimiters.push_back({std::string(words.front()), std::string(words.back())});
  }
  return delimiters;
}

lang::LanguageSetting read_language(Table& table) {
  lang::LanguageSetting language{.name = table.require("name")};
  if (!is_name(language.name)) table.refuse("name", "must be one word, as it is typed after `type:`");
  language.extensions = read_words(table, "extensions");
  for (const std::string& extension : language.extensions) {
    if (extension.find_first_of("*/") != std::string::npos)
      table.refuse("extensions", R"(takes endings such as "inc", not patterns)");
  }
  table.read("file_names", language.file_names);
  table.read("title", language.title);
  language.line_comments = read_words(table, "line_comments", most_delimiters);
  language.block_comments = read_delimiters(table, "block_comments");
  language.strings = read_delimiters(table, "strings");
  language.multiline_strings = read_delimiters(table, "multiline_strings");
  language.keywords = read_words(table, "keywords");
  if (table.read("ctags", language.ctags) && !is_name(language.ctags)) {
    table.refuse("ctags", "must be a name that `ctags --list-languages` prints");
  }
  return language;
}

}  // namespace

std::vector<lang::LanguageSetting> read_languages(Table& top) {
  std::vector<lang::LanguageSetting> languages;
  top.tables("language", [&](Table& table) { languages.push_back(read_language(table)); });
  return languages;
}

}  // namespace descry::config
