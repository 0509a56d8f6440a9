// What `grep` and `search` both take.
#pragma once

#include "terminal/command_line.h"
#include "terminal/output.h"

namespace descry::terminal {

struct CommonOptions {
  bool is_stale = false;
  bool json = false;
  bool vimgrep = false;
  bool only_files = false;
  size_t colour_choice = 0;

  void describe(CommandLine& line) {
    line.flag("-l,--files-with-matches", "Print only the files' paths", only_files);
    line.flag("--json", "Print JSON Lines", json);
    line.flag("--vimgrep", "Print PATH:LINE:COLUMN:TEXT for each match", vimgrep);
    line.choice("--color", {"auto", "always", "never", "ansi"}, "When to use colour", colour_choice);
    line.flag("--stale", "Do not update the index first", is_stale);
  }

  Colour colour() const {
    return colour_choice == 0 ? Colour::automatic : colour_choice == 2 ? Colour::never : Colour::always;
  }
};

}  // namespace descry::terminal
