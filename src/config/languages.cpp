#include "config/languages.h"

namespace descry::config {

std::vector<lang::LanguageSetting> read_languages(Table& top) {
  std::vector<lang::LanguageSetting> languages;
  top.tables("language", [&](Table& table) {
    lang::LanguageSetting language{.name = table.require("name")};
    table.read("extensions", language.extensions);
    table.read("file_names", language.file_names);
    languages.push_back(std::move(language));
  });
  return languages;
}

}  // namespace descry::config
