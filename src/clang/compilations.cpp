#include "clang/compilations.h"

#include <clang-c/CXCompilationDatabase.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/error.h"
#include "base/scratch_directory.h"
#include "clang/handles.h"

namespace descry::clang {
namespace {

// The value may also be joined on.
constexpr std::array kept_with_value{"-D",         "-F",       "-I",       "-U",       "-arch",
                                     "-idirafter", "-imacros", "-include", "-iquote",  "-isysroot",
                                     "-isystem",   "-target",  "-x",       "--sysroot"};
constexpr std::array kept_starts{"-O",       "-ansi", "-f",    "-m",        "-nostdinc",
                                 "-pthread", "-std",  "--std", "--target=", "--gcc-"};
// Among those, the ones that write files, load plugins or read what only the build's own compiler can.
constexpr std::array dropped_starts{"-fcrash",      "-fmodule",    "-fcxx-modules", "-fpass-plugin",
                                    "-fplugin",     "-fproc-stat", "-fprofile",     "-fsave",
                                    "-ftime-trace", "-mllvm",      "-include-pch",  "-module"};

template <class List>
bool starts_with_any(std::string_view word, const List& starts) {
  return std::any_of(starts.begin(), starts.end(),
                     [&](const char* start) { return word.starts_with(start); });
}

std::vector<std::string> meaningful_arguments(std::vector<std::string> words) {
  // It only forwards the word after it, and the options that are kept mean the same without it.
  std::erase(words, "-Xclang");
  std::vector<std::string> kept{words.empty() ? "cc" : words.front()};
  for (size_t at = 1; at < words.size(); ++at) {
    const std::string& word = words[at];
    if (std::find(kept_with_value.begin(), kept_with_value.end(), word) != kept_with_value.end()) {
      if (++at < words.size()) kept.insert(kept.end(), {word, words[at]});
    } else if ((starts_with_any(word, kept_with_value) || starts_with_any(word, kept_starts)) &&
               !starts_with_any(word, dropped_starts)) {
      kept.push_back(word);
    }
  }
  return kept;
}

Compilation to_compilation(CXCompileCommand command) {
  std::vector<std::string> words(clang_CompileCommand_getNumArgs(command));
  for (unsigned at = 0; at < words.size(); ++at) words[at] = take(clang_CompileCommand_getArg(command, at));
  const fs::path directory = take(clang_CompileCommand_getDirectory(command));
  return {directory, directory / take(clang_CompileCommand_getFilename(command)),
          meaningful_arguments(std::move(words))};
}

}  // namespace

std::vector<Compilation> read_compilations(const fs::path& database) {
  // libclang takes a directory, and looks there for one name.
  const ScratchDirectory directory;
  const fs::path file = fs::absolute(database);
  fs::create_symlink(file, directory.path() / "compile_commands.json");
  const Owned<CXCompilationDatabase> loaded(
      clang_CompilationDatabase_fromDirectory(directory.path().c_str(), nullptr),
      clang_CompilationDatabase_dispose);
  const Owned<CXCompileCommands> commands(clang_CompilationDatabase_getAllCompileCommands(loaded.get()),
                                          clang_CompileCommands_dispose);
  std::vector<Compilation> compilations(clang_CompileCommands_getSize(commands.get()));
  if (compilations.empty()) {
    throw Error(
        ErrorKind::invalid_input,
        fmt::format("{} lists no compile commands; name the compile_commands.json that the build writes",
                    database.native()));
  }
  for (unsigned at = 0; at < compilations.size(); ++at) {
    Compilation& compilation = compilations[at];
    compilation = to_compilation(clang_CompileCommands_getCommand(commands.get(), at));
    compilation.directory = file.parent_path() / compilation.directory;
    compilation.file = file.parent_path() / compilation.file;
  }
  return compilations;
}

}  // namespace descry::clang
