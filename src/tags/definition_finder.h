// Definitions for any language, from whichever source serves it best.
#pragma once

#include <chrono>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "lang/definition.h"
#include "lang/lexer.h"

namespace descry::tags {

struct Found {
  std::vector<lang::Definition> definitions;  // In order of place.
  std::string problem;                        // Why there are none, with the cure; empty if all went well.
  bool worth_retrying = false;                // The cause lies outside the file, such as a missing ctags.
};

// One for each worker: it keeps a child process. Not thread-safe.
class DefinitionFinder {
 public:
  // Ctags is given `patience` for a file, and as much again for each megabyte.
  explicit DefinitionFinder(std::string ctags_program = "ctags",
                            std::chrono::milliseconds patience = std::chrono::seconds(10));
  ~DefinitionFinder();

  // `regions` is what lang::find_regions gave for the whole text. Never throws because of one file.
  Found find(const lang::Language& language, std::string_view text, std::span<const lang::Token> regions);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace descry::tags
