// outline, definition, references and callers.
#include <fmt/core.h>

#include "base/unicode.h"
#include "mcp/tool.h"
#include "navigation/navigation.h"
#include "service/files.h"

namespace descry::mcp {
namespace {

using Type = Parameter::Type;
using navigation::Symbol;

void add_lines(Reply& reply, const std::vector<std::string>& lines) {
  reply.items(lines.size(), [&](size_t index) { return lines[index]; });
}

std::string describe(const Symbol& symbol) {
  return fmt::format("{} {}{}", lang::name_of(symbol.kind), navigation::qualified_name(symbol),
                     symbol.signature.starts_with('(') ? symbol.signature : "");
}

std::string_view mark_if_exact(bool is_exact) { return is_exact ? " [exact]" : ""; }

std::string locate(const Symbol& symbol) {
  return fmt::format("{}:{}-{} {}", symbol.position.path, symbol.position.line, symbol.end_line,
                     describe(symbol));
}

// Agents count lines well and columns badly, so the column is where the name first stands on the line.
navigation::Position position_of(const ToolCall& call) {
  navigation::Position position{.path = service::normalize_path(call.arguments.text("path")),
                                .revision = call.arguments.text("revision"),
                                .line = call.arguments.number("line", 0)};
  const std::string text = service::open_file(call.session, position.path, position.revision).text();
  const auto lines = split_lines(text);
  std::string name = call.arguments.text("name");
  name.erase(0, name.find_last_of(":.") + 1);
  const std::string_view line = position.line - 1 < lines.size() ? lines[position.line - 1] : "";
  for (size_t at = line.find(name); at != std::string_view::npos; at = line.find(name, at + 1)) {
    if (!is_word_boundary(line, at) || !is_word_boundary(line, at + name.size())) continue;
    position.column = at + 1;
    return position;
  }
  throw Error(ErrorKind::invalid_input,
              fmt::format("{} does not stand on line {} of {}; give the line of a use, or leave out path",
                          name, position.line, position.path));
}

bool has_position(const ToolCall& call) { return !call.arguments.text("path").empty(); }

navigation::Resolution resolve(const ToolCall& call) {
  return has_position(call)
             ? navigation::resolve(call.session, position_of(call))
             : navigation::find_symbols(call.session, call.arguments.text("name"), call.selection());
}

void outline(const ToolCall& call, Reply& reply) {
  const std::string path = service::normalize_path(call.arguments.text("path"));
  const auto entries = navigation::outline(call.session, path, call.arguments.text("revision"));
  reply.note_link("xref", path, call.arguments.text("revision"));
  reply.items(entries.size(), [&](size_t index) {
    const auto& [symbol, depth] = entries[index];
    return fmt::format("{:{}}{}-{} {}", "", depth * 2, symbol.position.line, symbol.end_line,
                       describe(symbol));
  });
}

void definition(const ToolCall& call, Reply& reply) {
  const navigation::Resolution resolution = resolve(call);
  const size_t count = resolution.is_sure && has_position(call) ? 1 : resolution.candidates.size();
  if (count > 1) reply.note(resolution.has_more ? "[cut: only the likeliest]" : "Likeliest first.");
  reply.note_link("xref", "PATH", call.arguments.text("revision"));
  reply.items(count, [&](size_t index) {
    const Symbol& symbol = resolution.candidates[index];
    return fmt::format("{}{}\n  {}", locate(symbol), mark_if_exact(resolution.is_exact), symbol.text);
  });
}

void add_uses(std::vector<std::string>& lines, std::string_view role, const navigation::UseList& uses) {
  for (const navigation::FileUses& file : uses.files) {
    for (const navigation::FunctionUses& function : file.functions) {
      for (const navigation::Use& use : function.uses) {
        lines.push_back(fmt::format("{}:{} {}{}{}{}: {}", file.path, use.line, role,
                                    function.function.empty() ? "" : " in ", function.function,
                                    mark_if_exact(use.is_exact), use.text));
      }
    }
  }
}

void references(const ToolCall& call, Reply& reply) {
  const auto meanings = has_position(call) ? resolve(call).candidates : std::vector<Symbol>();
  const navigation::References found =
      meanings.empty()
          ? navigation::find_references(call.session, call.arguments.text("name"), call.selection())
          : navigation::find_references(call.session, meanings.front());
  if (!meanings.empty()) reply.note("Of " + locate(meanings.front()));
  reply.note(fmt::format("Definitions: {}. Declarations: {}. Calls: {}. Other uses: {}.",
                         found.definitions.count, found.declarations.count, found.calls.count,
                         found.others.count));
  if (found.files_left_out > 0) {
    reply.note(fmt::format("[cut: {} more files have the name; search for refs:{} with a path]",
                           found.files_left_out, found.name));
  }
  reply.note_link("xref", "PATH", call.arguments.text("revision"));
  std::vector<std::string> lines;
  add_uses(lines, "definition", found.definitions);
  add_uses(lines, "declaration", found.declarations);
  add_uses(lines, "call", found.calls);
  add_uses(lines, "use", found.others);
  add_lines(reply, lines);
}

void add_tree(std::vector<std::string>& lines, const navigation::TreeNode& node, size_t depth) {
  for (const navigation::TreeNode& child : node.children) {
    std::string line = std::string(depth * 2, ' ') + locate(child.symbol);
    std::string_view separator = "  call on line ";
    for (const navigation::Use& site : child.sites) {
      line.append(std::exchange(separator, ", ")).append(std::to_string(site.line));
    }
    lines.push_back(line.append(mark_if_exact(child.is_exact())));
    add_tree(lines, child, depth + 1);
  }
  if (node.has_more) lines.push_back(std::string(depth * 2, ' ') + "[cut: there are more]");
}

navigation::Relation relation_named(const std::string& name) {
  if (name.empty() || name == "callers") return navigation::Relation::callers;
  if (name == "callees") return navigation::Relation::callees;
  if (name == "bases") return navigation::Relation::bases;
  if (name == "derived") return navigation::Relation::derived;
  throw Error(ErrorKind::invalid_input, "relation must be one of: callers, callees, bases, derived");
}

void callers(const ToolCall& call, Reply& reply) {
  const navigation::Relation relation = relation_named(call.arguments.text("relation"));
  const navigation::Resolution resolution = resolve(call);
  if (resolution.candidates.empty()) {
    throw Error(ErrorKind::not_found,
                "nothing defines " + call.arguments.text("name") + "; try `references`");
  }
  reply.note("Of " + locate(resolution.candidates.front()));
  if (!resolution.is_sure && resolution.candidates.size() > 1) {
    reply.note("The name has other definitions; to choose one, give its path and line from `definition`.");
  }
  reply.note_link("xref", "PATH", call.arguments.text("revision"));
  std::vector<std::string> lines;
  add_tree(lines,
           navigation::find_related(call.session, resolution.candidates.front(), relation,
                                    {.depth = std::max(1U, call.arguments.number("depth", 1))}),
           0);
  add_lines(reply, lines);
}

}  // namespace

std::vector<Tool> symbol_tools() {
  const std::vector<Parameter> symbol = {
      {"name", Type::required_text, "An identifier, which may be qualified: Value::getType"},
      {"path", Type::text, "With `line`: a place where the name stands, which tells it from its namesakes."},
      {"line", Type::number, "From 1."},
      project_parameter,
      revision_parameter};
  std::vector<Parameter> tree = symbol;
  tree.push_back({"relation", Type::text, "callers (the default), callees, bases or derived."});
  tree.push_back({"depth", Type::number, "Levels to expand; 1 by default.", 5});
  return {
      {"outline",
       "Lists what a file defines, nested, with line ranges to pass to `read`.",
       {path_parameter, revision_parameter},
       outline},
      {"definition",
       "Finds where a name is defined, with the line range of each definition. Here and in the other tools, "
       "[exact] marks what a compiler confirms.",
       symbol, definition},
      {"references", "Lists a name's definitions, declarations, calls and other uses, with their functions.",
       symbol, references},
      {"callers", "Shows as a tree who calls a function or what it calls, or a class's bases or subclasses.",
       tree, callers},
  };
}

}  // namespace descry::mcp
