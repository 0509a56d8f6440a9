// The languages that descry knows, and how a file is assigned to one.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace descry::lang {

// Immutable and thread-safe; lives as long as its Languages.
class Language {
 public:
  // As in `type:`, and as stored in the index: "cxx".
  std::string_view name() const;
  // For people: "C++".
  std::string_view title() const;
  bool is_keyword(std::string_view word) const;
  // Whether `refs:` applies. It does not to archives, images and the like.
  bool has_references() const;
  // Changes when text of this language would be lexed or tagged differently, so it is indexed again.
  uint64_t fingerprint() const;
};

// A language that the user adds, or file names that the user gives to a known one.
struct LanguageSetting {
  std::string name;
  std::vector<std::string> extensions;
  std::vector<std::string> file_names;
};

// Immutable and thread-safe. Cheap to construct: every terminal search does it.
class Languages {
 public:
  explicit Languages(const std::vector<LanguageSetting>& settings = {});

  std::vector<const Language*> all() const;
  // By name or alias ("c++", "cpp"), ignoring case; null if unknown.
  const Language* find(std::string_view name) const;
  // As find(), but plain text if unknown, as after a configured language was removed.
  const Language& named(std::string_view name) const;
  // From the name and, where that is not enough, the text. Plain text if nothing else fits.
  const Language& detect(std::string_view path, std::string_view text) const;
  // Whether `type:TYPE` takes in a file: those of that language, and for "c" every .h file too.
  bool type_includes(const Language& type, std::string_view language_name, std::string_view path) const;
};

}  // namespace descry::lang
