#include "terminal/navigation_run.h"

#include <fmt/core.h>

#include <utility>

#include "terminal/program.h"

namespace descry::terminal {
namespace {

// Takes ":NUMBER" off the end.
std::optional<uint32_t> take_number(std::string_view& text) {
  const size_t colon = text.rfind(':');
  if (colon == std::string_view::npos) return std::nullopt;
  const std::optional<int64_t> number = parse_integer(text.substr(colon + 1));
  if (!number || !std::in_range<uint32_t>(*number)) return std::nullopt;
  text = text.substr(0, colon);
  return static_cast<uint32_t>(*number);
}

}  // namespace

void NavigationOptions::describe(CommandLine& line) {
  line.flag("--json", "Print JSON Lines", json);
  line.flag("--vimgrep", "Print PATH:LINE:COLUMN:TEXT", vimgrep);
  line.option("--revision", "NAME", "An indexed branch or tag", revision);
  line.flag("--stale", "Do not update the index first", is_stale);
}

Row Row::of(const navigation::Symbol& symbol, std::string_view role) {
  return {symbol.position.path, symbol.position.line, symbol.position.column, symbol.text, role, &symbol};
}

std::string describe(const navigation::Symbol& symbol) {
  const bool has_bases =
      !symbol.signature.empty() && !symbol.signature.starts_with('(') && !symbol.signature.starts_with(':');
  return fmt::format("{} {}{}{}", lang::name_of(symbol.kind), navigation::qualified_name(symbol),
                     has_bases ? " : " : "", symbol.signature);
}

NavigationRun::NavigationRun(const CommandLine& line, NavigationOptions options)
    : options_(std::move(options)),
      caller_(line.caller()),
      session_(caller_.open_session(line.location(), options_.is_stale ? Update::nothing : Update::text)),
      viewpoint_(session_, line.location()),
      output_(caller_) {}

std::string NavigationRun::path_of(std::string_view typed) const {
  if (std::optional<std::string> path = viewpoint_.resolve(typed)) return *path;
  throw Error(ErrorKind::not_found, fmt::format("{} is outside the indexed tree; name a file in it", typed));
}

std::optional<navigation::Position> NavigationRun::position_of(std::string_view typed) const {
  const std::optional<uint32_t> column = take_number(typed);
  if (!column) return std::nullopt;
  const std::optional<uint32_t> line = take_number(typed);
  if (!line) throw Error(ErrorKind::invalid_input, "a position needs a column; write FILE:LINE:COLUMN");
  return navigation::Position{path_of(typed), options_.revision, *line, *column};
}

void NavigationRun::heading(std::string_view text) {
  if (!is_for_people()) return;
  if (has_printed_) output_.raw('\n');
  output_.text(text, Style::match);
  output_.raw('\n');
}

void NavigationRun::print(const Row& row) {
  has_printed_ = true;
  const std::string path = viewpoint_.show(row.path);
  if (options_.json) return print_json(row, path);
  if (options_.vimgrep) {
    output_.text(fmt::format("{}:{}:{}:{}", path, row.line, row.column, row.text));
  } else {
    output_.raw(std::string(size_t{2} * row.depth.value_or(1), ' '));
    const std::string label = row.symbol != nullptr ? describe(*row.symbol) : std::string(row.scope);
    output_.text(row.role == "outline" ? "" : path + ":", Style::path);
    output_.number(row.line, Style::line_number);
    if (!label.empty()) output_.text(" " + label + (row.is_guess ? " (perhaps)" : ""), Style::label);
    if (row.is_exact) output_.text(" (exact)", Style::label);
    if (row.symbol == nullptr) output_.text(": " + std::string(row.text));
  }
  output_.raw('\n');
  output_.pause();
}

void NavigationRun::print_json(const Row& row, std::string_view path) {
  const auto field = [&](std::string_view key, std::string_view value) {
    if (value.empty()) return;
    output_.raw(fmt::format(R"(,"{}":)", key));
    output_.json_string(value);
  };
  output_.raw(R"({"path":)");
  output_.json_string(path);
  output_.raw(fmt::format(R"(,"line":{},"column":{})", row.line, row.column));
  field("role", row.role);
  if (row.symbol != nullptr) {
    field("name", row.symbol->name);
    field("kind", lang::name_of(row.symbol->kind));
    field("container", row.symbol->container);
    field("signature", row.symbol->signature);
    output_.raw(fmt::format(R"(,"end_line":{})", row.symbol->end_line));
  }
  field("scope", row.scope);
  field("text", row.text);
  if (row.depth) output_.raw(fmt::format(R"(,"depth":{})", *row.depth));
  if (row.is_exact) output_.raw(R"(,"exact":true)");
  output_.raw(row.is_guess ? ",\"guess\":true}\n" : "}\n");
  output_.pause();
}

int NavigationRun::finish(std::string_view absence) {
  output_.flush();
  if (!has_printed_) caller_.tell(absence);
  return has_printed_ ? 0 : exit_no_match;
}

}  // namespace descry::terminal
