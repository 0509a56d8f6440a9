#include "config/history.h"

namespace descry::config {
namespace {

void read_url(Table& table, std::string_view key, std::string& url) {
  if (table.read(key, url) && !url.starts_with("https://") && !url.starts_with("http://") &&
      !url.starts_with("mailto:") && !url.starts_with('/')) {
    table.refuse(key, "must start with https://, http://, mailto: or /");
  }
}

MessageLink read_link(Table& table) {
  MessageLink link{table.require("pattern"), table.require("url")};
  table.read_regex("pattern", link.pattern);
  read_url(table, "url", link.url);
  if (link.url.find("{}") == std::string::npos) table.refuse("url", "needs {} where the matched text goes");
  return link;
}

}  // namespace

History read_history(Table& top) {
  History history;
  top.table("history", [&](Table& table) {
    table.read("enabled", history.enabled);
    table.read("exclude", history.exclude);
    table.read("time_limit", history.time_limit, 1, 86'400);
    read_url(table, "author_url", history.author_url);
    table.tables("link", [&](Table& link) { history.links.push_back(read_link(link)); });
  });
  return history;
}

}  // namespace descry::config
