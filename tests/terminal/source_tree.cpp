#include "source_tree.h"

#include <algorithm>
#include <cstdlib>

#include "base/text.h"

namespace descry::test {

std::string descry_program() {
  if (const char* named = std::getenv("DESCRY")) return fs::absolute(named);
  return fs::read_symlink("/proc/self/exe").parent_path().parent_path() / "descry";
}

Arguments operator+(Arguments left, const Arguments& right) {
  left.insert(left.end(), right.begin(), right.end());
  return left;
}

std::vector<std::string> lines_of(std::string_view text) {
  const std::vector<std::string_view> lines = split_lines(text);
  return {lines.begin(), lines.end()};
}

void expect_refusal(const CommandResult& result, const std::vector<std::string>& parts) {
  EXPECT_EQ(result.status, 2) << result.errors;
  EXPECT_EQ(result.output, "");
  EXPECT_THAT(lines_of(result.errors), testing::ElementsAre(testing::StartsWith("descry: ")));
  for (const std::string& part : parts) EXPECT_THAT(result.errors, testing::HasSubstr(part));
}

SourceTree::SourceTree(std::initializer_list<File> files) {
  fs::create_directory(root());
  for (const auto& [name, contents] : files) write(name, contents);
}

void SourceTree::index(const Arguments& options) const {
  const CommandResult result = descry(Arguments{"index", root()} + options);
  if (result.status != 0) throw std::runtime_error(result.errors);
}

CommandResult SourceTree::run(const Arguments& command, const fs::path& directory) const {
  return run_command(
      {.arguments = command,
       .directory = root() / directory,
       .environment = {"XDG_CACHE_HOME=" + outside("cache").string(), "DESCRY=" + descry_program(),
                       "TERM=xterm", "SHELL=/bin/sh", "NO_COLOR", "RIPGREP_CONFIG_PATH"}});
}

CommandResult SourceTree::descry(const Arguments& arguments, const fs::path& directory) const {
  return run(Arguments{descry_program()} + arguments, directory);
}

std::string SourceTree::on_terminal(const std::string& command) const {
  std::string shown = run({"script", "--quiet", "--command", command, "/dev/null"}).output;
  std::erase(shown, '\r');
  return shown;
}

}  // namespace descry::test
