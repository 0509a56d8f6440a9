// What `symbol`, `callers` and `outline` share: their options, their session and their rows of output.
#pragma once

#include <string>
#include <string_view>

#include "navigation/navigation.h"
#include "terminal/command_line.h"
#include "terminal/output.h"
#include "terminal/viewpoint.h"

namespace descry::terminal {

struct NavigationOptions {
  void describe(CommandLine& line);

  bool json = false;
  bool vimgrep = false;
  bool is_stale = false;
  std::string revision;
};

// One line of output. JSON leaves out the fields that are empty.
struct Row {
  std::string_view path;
  uint32_t line = 0;
  uint32_t column = 0;
  std::string_view text;
  std::string_view role;                       // "definition", "call", ...
  const navigation::Symbol* symbol = nullptr;  // That the line defines.
  std::string_view scope;
  std::optional<uint32_t> depth;
  bool is_guess = false;
  bool is_exact = false;

  static Row of(const navigation::Symbol& symbol, std::string_view role);
};

class NavigationRun {
 public:
  // Call after parsing. Brings the index up to date, unless told not to.
  NavigationRun(const CommandLine& line, NavigationOptions options);

  const service::Session& session() const { return session_; }
  service::Selection selection() const { return {.revision = options_.revision}; }
  // Below the source root. Throws `not_found` for a path outside it.
  std::string path_of(std::string_view typed) const;
  // The position, if `typed` has the form FILE:LINE:COLUMN.
  std::optional<navigation::Position> position_of(std::string_view typed) const;

  bool is_for_people() const { return !options_.json && !options_.vimgrep; }
  // Prints nothing unless the output is for people.
  void heading(std::string_view text);
  void print(const Row& row);
  // Returns the exit status. If nothing was printed, it tells `absence`.
  int finish(std::string_view absence);

 private:
  void print_json(const Row& row, std::string_view path);

  NavigationOptions options_;
  Caller& caller_;
  service::Session session_;
  Viewpoint viewpoint_;
  Output output_;
  bool has_printed_ = false;
};

// "function Value::getType()"
std::string describe(const navigation::Symbol& symbol);

}  // namespace descry::terminal
