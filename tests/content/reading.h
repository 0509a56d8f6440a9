// content::read() with results that own their text.
#pragma once

#include <string>
#include <string_view>

#include "content/content.h"

namespace descry::test {

struct Reading {
  std::string text;
  TextFormat format;
  std::string language;
  std::string problem;
};

inline Reading read(std::string_view path, std::string_view bytes, std::string_view encoding = {}) {
  static const lang::Languages languages;
  std::string buffer = "left over from the file before";
  const content::Content content = content::read(path, bytes, {languages, encoding}, buffer);
  return {std::string(content.text), content.format, std::string(content.language->name()), content.problem};
}

}  // namespace descry::test
