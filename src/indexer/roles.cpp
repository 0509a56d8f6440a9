#include "indexer/roles.h"

#include <algorithm>
#include <array>

#include "base/literal_finder.h"
#include "base/text.h"
#include "base/unicode.h"

namespace descry::indexer {
namespace {

using store::Role;

bool is_one_of(std::string_view name, std::initializer_list<std::string_view> names) {
  return std::find(names.begin(), names.end(), name) != names.end();
}

Role role_of_directory(std::string_view name) {
  if (is_one_of(name, {"test", "tests", "unittest", "unittests", "testing", "testdata", "testsuite",
                       "selftests", "__tests__", "spec", "fixtures", "mocks", "benchmarks"})) {
    return Role::test;
  }
  if (is_one_of(name, {"vendor", "vendored", "third_party", "third-party", "thirdparty", "3rdparty",
                       "node_modules", "external"}))
    return Role::vendored;
  if (is_one_of(name, {"generated", "gen", "dist"})) return Role::generated;
  if (is_one_of(name, {"doc", "docs", "documentation", "example", "examples", "samples"}))
    return Role::documentation;
  return Role::source;
}

bool says_generated(std::string_view text) {
  static const std::array<LiteralFinder, 4> notices{
      LiteralFinder("do not edit", AsciiCase::ignored), LiteralFinder("@generated"),
      LiteralFinder("automatically generated", AsciiCase::ignored),
      LiteralFinder("auto-generated", AsciiCase::ignored)};
  return std::any_of(notices.begin(), notices.end(), [&](const LiteralFinder& notice) {
    return notice.find(text.substr(0, 600)) != std::string_view::npos;
  });
}

}  // namespace

Role role_of(std::string_view path, std::string_view text) {
  Role role = Role::source;
  const std::string directories = fold_case(directory_of(path));
  for (const std::string_view directory : split(directories, '/'))
    role = std::max(role, role_of_directory(directory));

  const std::string_view name = file_name_of(path);
  const std::string_view stem = name.substr(0, name.rfind('.'));
  const auto stem_ends_with = [stem](std::initializer_list<std::string_view> endings) {
    return std::any_of(endings.begin(), endings.end(),
                       [stem](std::string_view ending) { return stem.ends_with(ending); });
  };
  if (stem.starts_with("test_") ||
      stem_ends_with({"_test", "_tests", "_unittest", "Test", "Tests", ".test", ".spec"}))
    return Role::test;
  if (role >= Role::generated) return role;
  if (stem_ends_with({".pb", "_pb2", ".min", ".generated", "-lock"}) || says_generated(text))
    return Role::generated;
  return is_one_of(name.substr(stem.size()), {".md", ".rst", ".html", ".adoc"}) ? Role::documentation : role;
}

}  // namespace descry::indexer
