// The languages that descry knows, and how a file is assigned to one.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "lang/description.h"

namespace descry::lang {

struct LexerTables;

// Immutable and thread-safe; lives as long as its Languages.
class Language {
 public:
  explicit Language(const Description& description) : description_(description) {}
  Language(const Language&) = delete;
  Language& operator=(const Language&) = delete;
  ~Language();

  // As in `type:`, and as stored in the index: "cxx".
  std::string_view name() const { return description_.name; }
  // For people: "C++".
  std::string_view title() const { return description_.title; }
  bool is_keyword(std::string_view word) const;
  // Whether `refs:` applies. It does not to archives, images and the like.
  bool has_references() const { return description_.category != Category::opaque; }
  bool is_programming_language() const { return description_.category == Category::programming; }
  // Changes when text of this language would be lexed or tagged differently, so it is indexed again.
  uint64_t fingerprint() const;

  const Description& description() const { return description_; }
  // Built on first use.
  const LexerTables& tables() const;

 private:
  const Description& description_;
  mutable std::atomic<const LexerTables*> tables_ = nullptr;
};

// A language that the user adds, or what the user adds to a known one.
struct LanguageSetting {
  struct Delimiters {
    std::string open;
    std::string close;
  };

  std::string name;
  std::vector<std::string> extensions;
  std::vector<std::string> file_names;
  std::string title;
  std::vector<std::string> line_comments;
  std::vector<Delimiters> block_comments;
  std::vector<Delimiters> strings;
  std::vector<Delimiters> multiline_strings;
  std::vector<std::string> keywords;
  std::string ctags;
};

// Immutable and thread-safe. Cheap to construct: every terminal search does it. Copies share their languages.
class Languages {
 public:
  explicit Languages(const std::vector<LanguageSetting>& settings = {});

  // In order of name.
  std::vector<const Language*> all() const;
  std::span<const Language* const> by_title() const;
  // By name or alias ("c++", "cpp"), ignoring case; null if unknown.
  const Language* find(std::string_view name) const;
  // As find(), but plain text if unknown, as after a configured language was removed.
  const Language& named(std::string_view name) const;
  // From the name and, where that is not enough, the text. Plain text if nothing else fits.
  const Language& detect(std::string_view path, std::string_view text) const;
  // Whether `type:TYPE` takes in a file: those of that language, and for "c" every .h file too.
  bool type_includes(const Language& type, std::string_view language_name, std::string_view path) const;

 private:
  struct State;
  std::shared_ptr<const State> state_;
};

}  // namespace descry::lang
