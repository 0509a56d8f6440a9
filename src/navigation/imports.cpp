#include "navigation/imports.h"

#include <algorithm>

#include "base/literal_finder.h"
#include "lang/word_list.h"

namespace descry::navigation {
namespace {

using lang::TokenKind;
using store::DocumentId;

// Imports are looked for from the top of a file, until this many blocks in a row have none.
constexpr uint32_t max_blocks_without_imports = 2;
constexpr size_t max_reached_files = 600;
constexpr size_t max_name_tokens = 64;
constexpr size_t max_path_size = 1024;

bool has_include_word(std::string_view text) {
  return LiteralFinder("include").find(text) != std::string_view::npos ||
         LiteralFinder("import").find(text) != std::string_view::npos;
}

// The tokens from `at` that touch one another: "a.b", "a::b", "../a". Leaves `at` after them.
Import joined_name(SourceFile& file, Cursor& at) {
  const uint32_t block = at.block();
  Range place{at.token().begin, at.token().begin};
  for (size_t steps = 0; steps < max_name_tokens && at && at.block() == block &&
                         at.token().begin == place.end && (at.is_word() || at.is_any("./-") || at.is("::"));
       ++steps, at = at.next()) {
    place.end = at.token().end;
  }
  return {std::string(place.of(file.block(block).text)), place};
}

// After the word `keyword`. `module` carries Python's `from a` over to its `import b`.
void read_import(const Cursor& keyword, std::string& module, std::vector<Import>& found) {
  const auto add_string = [&](const Cursor& at) {
    if (at.block() == keyword.block() && at.is(TokenKind::string)) {
      found.push_back({std::string(at.text()), {at.token().begin, at.token().end}});
    }
  };
  Cursor at = keyword.next().is("static") ? keyword.next().next() : keyword.next();
  const std::string prefix = std::exchange(module, {});
  if (at.is("(") && prefix.empty()) {
    const Cursor closer = at.partner();
    for (; closer && at != closer; at = at.next()) add_string(at);
    return;
  }
  if (at.is("(")) at = at.next();
  add_string(at);
  if (at.next().is(TokenKind::string) && at.next().line() == at.line()) return add_string(at.next());
  const bool names_modules = keyword.file().language().description().module_separator != '/';
  for (; at && at.block() == keyword.block(); at = at.next()) {
    Import name = joined_name(keyword.file(), at);
    if (name.target.empty() || (!names_modules && name.target.find_first_of("./") == std::string::npos))
      return;
    if (keyword.is("from")) module = name.target + (name.target.ends_with('.') ? "" : ".");
    name.target.insert(0, prefix);
    found.push_back(std::move(name));
    if (!at.is(",")) return;
  }
}

// "a/b" for "a.b" and "crate::a::b"; "../a" for "..a".
std::string module_as_path(std::string_view name) {
  const size_t dots = std::min(name.find_first_not_of('.'), name.size());
  std::string path = dots == 0 ? "" : "./";
  for (size_t level = 1; level < dots; ++level) path += "../";
  std::string parts(name.substr(dots));
  std::replace_if(parts.begin(), parts.end(), [](char byte) { return byte == ':' || byte == '\\'; }, '.');
  for (const std::string_view part : split(parts, '.')) {
    if (!part.empty() && part != "crate" && part != "self" && part != "super") path.append(part).append("/");
  }
  if (path.ends_with('/')) path.pop_back();
  return path;
}

// The names that a module's file may have.
std::vector<std::string> file_names_for(const std::string& path, const SourceFile& from) {
  if (from.is_c_family()) return {path};
  std::vector<std::string> names;
  const bool has_extension = file_name_of(path).find('.', 1) != std::string_view::npos;
  if (has_extension) names.push_back(path);
  // TypeScript imports "./a.js" for a.ts.
  const std::string base = path.ends_with(".js") ? path.substr(0, path.size() - 3) : path;
  const std::string_view extensions = from.language().description().extensions;
  for (const std::string_view inner : {"", "/__init__", "/index", "/mod", "/init"}) {
    for (const std::string_view extension : split(extensions, ' ')) {
      names.push_back(base + std::string(inner) + (extension.starts_with('.') ? "" : ".") +
                      std::string(extension));
    }
  }
  return names;
}

std::string beside(std::string_view file, std::string_view path) {
  std::string joined(directory_of(file));
  for (const std::string_view part : split(path, '/')) {
    if (part == "..") {
      joined.resize(directory_of(joined).size());
    } else if (!part.empty() && part != ".") {
      joined.append(joined.empty() ? "" : "/").append(part);
    }
  }
  return joined;
}

}  // namespace

std::vector<Import> imports_in(SourceFile& file, uint32_t block) {
  std::vector<Import> found;
  const lang::Description& language = file.language().description();
  if (language.has_preprocessor && has_include_word(file.block(block).text)) {
    for (const lang::Token& region : file.regions(block)) {
      const Range place{region.begin, region.end};
      if (region.kind == TokenKind::include)
        found.push_back({std::string(place.of(file.block(block).text)), place});
    }
  }
  if (file.is_c_family() || language.import_words.empty()) return found;
  std::string module;
  for (Cursor at = file.cursor_from(block, 0); at && at.block() == block; at = at.next()) {
    if (at.is_word() && lang::is_listed(language.import_words, at.text())) read_import(at, module, found);
  }
  return found;
}

std::optional<DocumentId> Imports::find_sibling(const SourceFile& from, const std::string& name) {
  if (!from.is_c_family() || name.find("..") != std::string::npos)
    return workspace_.view().find(beside(from.path(), name));
  // Most includes name no sibling, and what they end with is known already.
  const std::string_view directory = directory_of(from.path());
  const std::string ending = beside("", name);
  for (const DocumentId id : endings_.find(ending)) {
    const std::string_view path = workspace_.view().catalog().path(id);
    if (path.size() - ending.size() == directory.size() + (directory.empty() ? 0 : 1) &&
        path.starts_with(directory))
      return id;
  }
  return std::nullopt;
}

std::vector<DocumentId> Imports::find_file(const SourceFile& from, const std::string& path) {
  const std::vector<std::string> names = file_names_for(path, from);
  for (const std::string& name : names) {
    const std::optional<DocumentId> sibling = find_sibling(from, name);
    if (sibling && *sibling != from.id()) return {*sibling};
  }
  if (path.starts_with('.') && !from.is_c_family()) return {};
  for (const std::string& name : names) {
    std::vector<DocumentId> found = endings_.find(beside("", name));
    std::erase(found, from.id());
    const auto order = [&](DocumentId id) {
      return std::pair(-nearness(workspace_.view().catalog(), id, from.path()), id);
    };
    std::sort(found.begin(), found.end(),
              [&](DocumentId left, DocumentId right) { return order(left) < order(right); });
    if (!found.empty()) return found;
  }
  return {};
}

// Go imports a directory, by a path that starts with its module's name.
std::vector<DocumentId> Imports::find_package(const SourceFile& from, std::string_view path) const {
  const store::Catalog& catalog = workspace_.view().catalog();
  std::vector<DocumentId> found;
  for (; found.empty() && !path.empty(); path.remove_prefix(std::min(path.find('/'), path.size() - 1) + 1)) {
    for (std::string_view above = from.path(); found.empty() && !above.empty(); above = directory_of(above)) {
      const std::string directory = beside(above, path);
      const Range below = catalog.below(directory);
      for (DocumentId id = below.begin; id < below.end; ++id) {
        if (directory_of(catalog.path(id)) == directory && catalog.language(id) == from.language().name() &&
            workspace_.view().contains(id)) {
          found.push_back(id);
        }
      }
    }
  }
  return found;
}

std::vector<DocumentId> Imports::resolve(const SourceFile& from, std::string_view target) {
  const bool is_quoted =
      target.size() > 1 && std::string_view("\"'`<").find(target.front()) != std::string_view::npos;
  if (is_quoted) target = target.substr(1, target.size() - 2);
  if (target.empty() || target.size() > max_path_size) return {};
  if (from.language().name() == "golang") return find_package(from, target);
  std::vector<DocumentId> found = find_file(from, std::string(target));
  if (!found.empty() || from.language().description().module_separator == '/') return found;
  // The last part may be a name within the module.
  const std::string path = module_as_path(target);
  if (!path.empty()) found = find_file(from, path);
  return found.empty() && !directory_of(path).empty() ? find_file(from, std::string(directory_of(path)))
                                                      : found;
}

std::vector<DocumentId> Imports::follow(const SourceFile& from, std::string_view target) {
  std::vector<DocumentId> found = resolve(from, target);
  if (from.language().name() != "golang" && !found.empty()) found.resize(1);
  return found;
}

ImportGraph::Files Imports::imported_by(DocumentId document) {
  if (!graph_) graph_ = workspace_.session().table_for<ImportGraph>(workspace_.view());
  if (const std::optional<ImportGraph::Files> known = graph_->find(document)) return *known;
  std::vector<DocumentId> imported;
  SourceFile& file = workspace_.file(document);
  for (uint32_t block = 0, barren = 0; block < file.block_count() && barren < max_blocks_without_imports;
       ++block) {
    const std::vector<Import> imports = imports_in(file, block);
    barren = imports.empty() ? barren + 1 : 0;
    for (const Import& import : imports) {
      workspace_.session().cancellation().check();
      const std::vector<DocumentId> found = follow(file, import.target);
      imported.insert(imported.end(), found.begin(), found.end());
    }
  }
  return graph_->add(document, imported);
}

const Bitset& Imports::reach(SourceFile& from) {
  std::vector<Reached>& reached = reaches_[from.id()];
  if (&reached == latest_) return is_reached_;
  if (latest_ == nullptr) {
    is_reached_ = Bitset(workspace_.view().catalog().size());
  } else {
    for (const Reached& each : *latest_) is_reached_.reset(each.document);
  }
  latest_ = &reached;
  for (const Reached& each : reached) is_reached_.set(each.document);
  if (!reached.empty()) return is_reached_;

  // Only a preprocessor passes everything on; elsewhere a second step covers what packages export again.
  const unsigned farthest = from.is_c_family() ? max_reached_files : 2;
  reached.push_back({from.id(), 0});
  is_reached_.set(from.id());
  for (size_t next = 0;
       next < std::min(reached.size(), max_reached_files) && reached[next].distance < farthest; ++next) {
    for (const DocumentId imported : imported_by(reached[next].document)) {
      if (is_reached_.test(imported)) continue;
      is_reached_.set(imported);
      reached.push_back({imported, reached[next].distance + 1});
      graph_->prefetch(imported);
    }
  }
  return is_reached_;
}

bool Imports::reaches_any(SourceFile& from, std::span<const DocumentId> files) {
  const ImportGraph::Files direct = imported_by(from.id());
  return std::find_first_of(direct.begin(), direct.end(), files.begin(), files.end()) != direct.end() ||
         std::any_of(files.begin(), files.end(), [&](DocumentId file) { return reach(from).test(file); });
}

std::optional<unsigned> Imports::distance(SourceFile& from, DocumentId to) {
  if (to == from.id()) return 0;
  if (!reach(from).test(to)) return std::nullopt;
  const auto is_there = [to](const Reached& each) { return each.document == to; };
  return std::find_if(latest_->begin(), latest_->end(), is_there)->distance;
}

}  // namespace descry::navigation
