// Everything that descry knows about one language, as plain data. Lists are separated by single spaces.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "lang/span_rule.h"

namespace descry::lang {

enum class Category : uint8_t {
  programming,
  data,  // Configuration and markup.
  prose,
  listing,  // Not text, but shown as the names that it holds.
  opaque,   // Not text, and without references.
};

// How to tell where a definition ends.
enum class Blocks : uint8_t {
  brackets,     // With the braces that follow it, or else with its statement.
  indentation,  // Before the next line that is indented no further, or with it if that is a closing word.
  enclosing,    // With the parentheses round it.
  end_word,     // With `end` and the word that introduced it: `endmodule`, `End Sub`.
  until_next,   // Before the next definition of its kind.
};

// Which word names a parameter, where no colon or default value follows it.
enum class Parameters : uint8_t { unread, first_word, last_word };

struct Description {
  std::string_view name;
  std::string_view title;
  std::string_view aliases;
  std::string_view includes;  // Other languages that `type:NAME` takes in, as it does in OpenGrok.
  Category category = Category::programming;

  // Which files. All in lower case.
  std::string_view extensions;
  std::string_view file_names;
  std::string_view prefixes;      // Of names: "makefile" takes Makefile.am.
  std::string_view interpreters;  // After `#!`, less any version number.

  std::span<const SpanRule> spans;
  std::string_view keywords;  // In lower case where case is ignored.
  bool ignores_case = false;
  bool has_preprocessor = false;
  std::string_view name_start;  // Punctuation that may start a name,
  std::string_view name_rest;   // and that may continue one.
  std::string_view sigils;      // A name right after one of these is no keyword.

  std::string_view import_words;  // They precede the name of another file or module.
  char module_separator = '/';    // Stands for a slash in such a name.

  std::string_view ctags;     // Universal Ctags's name for it, if ctags is to be asked.
  std::string_view patterns;  // Definitions to read from tokens, one a line: see tags/pattern.h.
  Blocks blocks = Blocks::brackets;
  Parameters parameters = Parameters::first_word;
};

}  // namespace descry::lang
