// /rss: the newest commits as RSS 2.0.
#include <map>
#include <set>

#include "base/time_format.h"
#include "base/unicode.h"
#include "history_pages/commit_parts.h"
#include "history_pages/visit.h"
#include "html/format.h"

namespace descry::history_pages {
namespace {

constexpr size_t feed_size = 20;
constexpr size_t most_directories = 16;

// XML has no way to write most control characters.
std::string without_controls(std::string_view text) {
  std::string kept;
  for (size_t position = 0; position < text.size(); position += character_at(text, position).size) {
    const char32_t code = character_at(text, position).code;
    const bool is_allowed = (code >= ' ' || code == '\n' || code == '\t') && code != 0xFFFE && code != 0xFFFF;
    append_character(kept, is_allowed ? code : U'\uFFFD');
  }
  return kept;
}

using Entries = std::multimap<int64_t, history::Entry, std::greater<>>;  // By time.

Entries newest_entries(const Visit& visit) {
  std::vector<std::string> paths = visit.request.all_parameters("also");
  if (paths.size() > most_directories)
    throw Error(ErrorKind::limit_exceeded, "a feed takes `also` at most 16 times");
  paths.insert(paths.begin(), visit.path);
  Entries entries;
  std::set<std::pair<std::string, int64_t>> seen;
  for (const std::string& path : paths) {
    for (history::Entry& entry :
         visit.history.log(visit.session, path, {visit.asked_revision, 0, feed_size}).entries) {
      const int64_t time = entry.commit.commit_time;
      if (seen.emplace(entry.commit.id, time).second) entries.emplace(time, std::move(entry));
      if (entries.size() > feed_size) entries.erase(std::prev(entries.end()));
    }
  }
  return entries;
}

// Feed readers take a description for HTML, so it is escaped as that before it is escaped as XML.
std::string description_of(const vcs::Commit& commit) {
  html::Writer out;
  out.write("<pre>{}</pre><ul>", commit.message);
  for (const vcs::Change& change : commit.changes)
    out.write("<li>{} /{}</li>", name_of(change.kind), change.path);
  out.write("</ul>");
  return out.take();
}

}  // namespace

http::Response feed(const Visit& visit) {
  const Entries entries = newest_entries(visit);
  const std::string& origin = visit.request.origin;
  html::Writer out;
  out.write(
      R"(<?xml version="1.0" encoding="UTF-8"?><rss version="2.0" xmlns:dc="http://purl.org/dc/elements/1.1/">)"
      "<channel><title>Changes in /{}</title><link>{}</link><description>The newest commits</description>",
      visit.path, origin + visit.links.to_path("history", visit.path));
  for (const auto& [time, entry] : entries) {
    const vcs::Commit& commit = entry.commit;
    const std::string url = origin + commit_url(visit.links, entry.path, commit.id);
    out.write(
        "\n<item><title>{} - {}</title><link>{}</link><guid>{}</guid><description>{}</description>"
        "<pubDate>{}</pubDate><dc:creator>{}</dc:creator></item>",
        vcs::abbreviate(commit.id), commit.summary(), url, url, description_of(commit),
        format_time(commit.time, "%a, %d %b %Y %T +0000"), commit.author());
  }
  out.write("\n</channel></rss>\n");
  return {.content_type = "application/rss+xml; charset=utf-8", .body = without_controls(out.take())};
}

}  // namespace descry::history_pages
