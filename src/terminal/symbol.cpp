#include <fmt/core.h>

#include "terminal/navigation_commands.h"
#include "terminal/navigation_run.h"

namespace descry::terminal {
namespace {

constexpr size_t unlimited = std::numeric_limits<uint32_t>::max();

void print_uses(NavigationRun& run, const navigation::UseList& list, std::string_view role) {
  if (list.count > 0) run.heading(count_of(list.count, role));
  for (const navigation::FileUses& file : list.files) {
    for (const navigation::FunctionUses& function : file.functions) {
      for (const navigation::Use& use : function.uses) {
        run.print({file.path,
                   use.line,
                   use.column,
                   use.text,
                   role,
                   nullptr,
                   function.function,
                   {},
                   false,
                   use.is_exact});
      }
    }
  }
}

void print_definitions(NavigationRun& run, const navigation::Resolution& resolution, bool is_of_position) {
  const size_t count = is_of_position && resolution.is_sure ? 1 : resolution.candidates.size();
  const bool are_guesses = is_of_position && !resolution.is_sure;
  if (count > 0) run.heading(count_of(count, are_guesses ? "candidate" : "definition"));
  for (const navigation::Symbol& symbol : std::span(resolution.candidates).first(count)) {
    Row row = Row::of(symbol, symbol.kind == lang::Kind::declaration ? "declaration" : "definition");
    row.is_exact = resolution.is_exact;
    row.is_guess = are_guesses && !row.is_exact;
    run.print(row);
  }
}

int run_symbol(CommandLine& line) {
  NavigationOptions options;
  bool omits_uses = false;
  std::optional<uint32_t> limit;
  options.describe(line);
  line.flag("--no-uses", "Print only the definitions", omits_uses);
  line.option("--limit", "N", "Print at most N uses", limit);
  const std::string typed = line.parse(1, 1).front();
  NavigationRun run(line, options);

  const std::optional<navigation::Position> position = run.position_of(typed);
  const navigation::Resolution resolution =
      position ? navigation::resolve(run.session(), *position)
               : navigation::find_symbols(run.session(), typed, run.selection(), unlimited);
  print_definitions(run, resolution, position.has_value());
  if (!omits_uses && !(position && resolution.candidates.empty())) {
    const navigation::ReferenceLimits limits{.files = unlimited, .uses = limit.value_or(unlimited)};
    const navigation::References references =
        position ? navigation::find_references(run.session(), resolution.candidates.front(), limits)
                 : navigation::find_references(run.session(), typed, run.selection(), limits);
    if (resolution.candidates.empty()) print_uses(run, references.definitions, "definition");
    if (resolution.candidates.empty() || resolution.candidates.front().kind != lang::Kind::declaration) {
      print_uses(run, references.declarations, "declaration");
    }
    print_uses(run, references.calls, "call");
    print_uses(run, references.others, "use");
    if (references.files_left_out > 0) {
      line.caller().tell("--limit left out uses in up to " + count_of(references.files_left_out, "file"));
    }
  }
  return run.finish(
      fmt::format("no symbol {} {}", position ? "is defined for the name at" : "is called", typed));
}

}  // namespace

Command symbol_command() {
  return {"symbol", "NAME | FILE:LINE:COLUMN",
          "Show a symbol's definitions, declarations, calls and other uses", run_symbol};
}

}  // namespace descry::terminal
