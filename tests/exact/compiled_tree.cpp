#include "compiled_tree.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "scip/writer.h"
#include "service/files.h"

namespace descry::test {

fs::path descry_program() {
  const char* program = std::getenv("DESCRY");
  return program != nullptr ? program : fs::read_symlink("/proc/self/exe").parent_path() / "../descry";
}

CommandResult CompiledTree::descry(Words words) const {
  words.insert(words.begin(), descry_program());
  words.insert(words.end(), {"--data", data().path()});
  return run_command({words});
}

CommandResult CompiledTree::index(Words options) const {
  options.insert(options.begin(), {"index", root()});
  return descry(options);
}

fs::path CompiledTree::write_scip(const std::vector<scip::Document>& documents,
                                  const std::string& project_root, const std::string& name) const {
  std::string bytes = scip::encode_header("test", project_root.empty() ? root().native() : project_root);
  for (const scip::Document& document : documents) bytes += scip::encode(document);
  write_file_atomically(scratch() / name, bytes);
  return scratch() / name;
}

navigation::Position CompiledTree::at(const std::string& path, std::string_view snippet) const {
  const std::string text = service::open_file(session(), path).text();
  if (text.find(snippet) == std::string::npos) ADD_FAILURE() << path << " lacks " << snippet;
  const std::string before = text.substr(0, text.find(snippet));
  return {path, "", static_cast<uint32_t>(std::count(before.begin(), before.end(), '\n') + 1),
          static_cast<uint32_t>(before.size() - before.rfind('\n'))};
}

std::string CompiledTree::meaning(const std::string& path, std::string_view snippet) const {
  const navigation::Resolution found = navigation::resolve(session(), at(path, snippet));
  if (found.candidates.empty()) return "nothing";
  const navigation::Position& first = found.candidates.front().position;
  return fmt::format("{}:{}{}{}", first.path, first.line, found.is_exact ? " exact" : "",
                     found.is_sure ? "" : " perhaps");
}

std::string CompiledTree::uses(const std::string& path, std::string_view snippet) const {
  const navigation::References found = navigation::find_references(
      session(), navigation::resolve(session(), at(path, snippet)).candidates.at(0));
  std::string text;
  for (const navigation::UseList* list : {&found.calls, &found.others}) {
    for (const navigation::FileUses& file : list->files) {
      for (const navigation::FunctionUses& function : file.functions) {
        for (const navigation::Use& use : function.uses)
          text += fmt::format("{}:{}{} ", file.path, use.line, use.is_exact ? "!" : "");
      }
    }
  }
  return std::string(trim(text));
}

std::string CompiledTree::related(const std::string& path, std::string_view snippet,
                                  navigation::Relation relation) const {
  const navigation::TreeNode tree = navigation::find_related(
      session(), navigation::resolve(session(), at(path, snippet)).candidates.at(0), relation);
  std::string text;
  for (const navigation::TreeNode& child : tree.children)
    text += navigation::qualified_name(child.symbol) + (child.is_exact() ? "! " : " ");
  return std::string(trim(text));
}

}  // namespace descry::test
