#include "config/config.h"

namespace descry::config {

Config load(const fs::path& file) { return parse(read_file(file), file); }

Config parse(std::string_view text, const fs::path& file) {
  Config config{.file = fs::absolute(file).lexically_normal()};
  Table::parse(text, file, [&](Table& top) {
    top.read("source_root", config.source_root);
    top.read("data", config.data);
    config.indexing = read_indexing(top);
    config.languages = read_languages(top);
    config.access = read_access(top);
    config.display = read_display(top);
    config.history = read_history(top);
    config.server = read_server(top);
  });
  return config;
}

}  // namespace descry::config
