#include "html/page.h"

#include "base/text.h"

namespace descry::html {

bool is_part(const http::Request& request) { return !request.parameter("part").empty(); }

std::string setting(const http::Request& request, std::string_view name) {
  return request.cookie(std::string(setting_prefix).append(name));
}

http::Response html_response(std::string html, int status) {
  return {.status = status, .content_type = "text/html; charset=utf-8", .body = std::move(html)};
}

Page::Page(const Site& site, const http::Request& request, const service::Session* session,
           PageOptions options)
    : site_(site),
      request_(request),
      session_(session),
      options_(std::move(options)),
      links_(request.base, options_.revision) {
  if (is_part(request_)) return;
  write_head();
  write_header();
  write_banners("main");
  if (session_ != nullptr && !options_.path.empty()) {
    if (const store::Project* project = session_->project_of(options_.path)) write_banners(project->name);
  }
  write(R"(<main id="page-content">)");
}

bool Page::has_history(std::string_view path) {
  if (session_ == nullptr || !site_.has_history) return false;
  if (!has_history_) has_history_ = site_.has_history(*session_);
  return has_history_(path);
}

void Page::write_banners(std::string_view tag) {
  // Without a session, the reader may not have signed in yet.
  if (session_ == nullptr || !site_.banners) return;
  for (const Banner& banner : site_.banners(tag)) {
    write(R"(<p class="banner" data-level="{}" role="status">{}</p>)", banner.level, banner.text);
  }
}

void Page::write_hidden(std::string_view name, std::string_view value) {
  if (!value.empty()) write(R"(<input type="hidden" name="{}" value="{}">)", name, value);
}

void Page::add_to_search_bar(std::string_view name, std::string_view value) {
  if (!value.empty()) write(R"(<input type="hidden" form="search-form" name="{}" value="{}">)", name, value);
}

http::Response Page::finish(int status) {
  if (!is_part(request_)) write("</main></body></html>");
  return html_response(take(), status);
}

void Page::write_head() {
  const config::Display defaults;
  const config::Display& display = session_ != nullptr ? session_->config().display : defaults;
  write(R"(<!doctype html><html lang="en" data-base="{}" data-revision="{}" data-tab="{}")", links_.base(),
        options_.revision, display.tab_size);
  for (const std::string_view name : {"theme", "tree", "outline", "completion", "live", "keys"}) {
    const std::string value = setting(request_, name);
    if (!value.empty()) write(R"( data-{}="{}")", name, value);
  }
  write(R"(><head><meta charset="utf-8"><meta name="viewport" content="width=device-width,initial-scale=1">)"
        R"(<title>{}{}{}</title>)",
        options_.title, options_.title.empty() ? "" : " · ", display.title);
  // OpenGrok's clients recognise a server, and a source page, by these words.
  write(R"(<meta name="generator" content="{OpenGrok 1.14.15 compatible: descry">)");
  if (options_.layout == Layout::workspace) {
    write(R"(<meta name="description" content="cross reference for /{}">)", options_.path);
  }
  const std::string assets = links_.base() + "/assets/" + site_.asset_version;
  write(
      R"(<link rel="stylesheet" href="{}/descry.css"><script defer src="{}/descry.js"></script>)"
      R"(<link rel="icon" href="{}/icon.svg">)"
      R"(<link rel="search" type="application/opensearchdescription+xml" title="{}" href="{}/opensearch">)"
      R"(</head><body{}><header class="top"><a class="skip" href="#page-content">Skip to content</a>)"
      R"(<a class="brand" href="{}/"><img src="{}/icon.svg" alt="" width="20" height="20"><span>{}</span></a>)",
      assets, assets, assets, display.title, links_.base(),
      when(options_.layout == Layout::workspace, R"( class="workspace")"), links_.base(), assets,
      display.title);
}

void Page::write_header() {
  write_search_bar();
  const store::Project* project =
      session_ != nullptr && !options_.path.empty() ? session_->project_of(options_.path) : nullptr;
  const std::string name = project != nullptr && !project->path.empty() ? project->name : "";
  write(R"(<nav aria-label="Site"><a href="{}">Browse</a>)"
        R"-(<a href="{}" data-key="t" data-palette title="Go to file (t)">File</a>)-"
        R"-(<a href="{}" data-key="s" data-palette title="Go to symbol (s)">Symbol</a>)-"
        R"(<a href="{}/help">Help</a><a href="{}/settings">Settings</a>)",
        links_.directory(""), links_.to("find/file", {{"project", name}}),
        links_.to("find/symbol", {{"project", name}}), links_.base(), links_.base());
  add_to_search_bar("project", name);
  write_account();
  write("</nav></header>");
}

void Page::write_search_bar() {
  const std::string_view mode = request_.parameter("mode");
  write(R"(<form id="search-form" role="search" action="{}/search"><div class="query">)"
        R"(<input id="search-query" name="q" value="{}" aria-label="Search" data-completes )"
        R"(placeholder="Search code, or defs: refs: path: type:" autocomplete="off" autocapitalize="off" )"
        R"(spellcheck="false" enterkeyhint="search"{}>)",
        links_.base(), request_.parameter("q"),
        when(request_.path == "/" && request_.parameter("si").empty(), " autofocus"));
  const auto write_switch = [&](Markup<> field, std::string_view title, std::string_view face, bool is_on) {
    write(
        R"(<label class="switch" title="{}"><input type="checkbox" {} aria-label="{}"{}><span>{}</span></label>)",
        title, field, title, when(is_on, " checked"), face);
  };
  write_switch(R"(name="case" value="yes")", "Match case", "Aa", request_.parameter("case") == "yes");
  write_switch(R"(name="mode" value="literal")", "Literal text", "“”", mode == "literal");
  write_switch(R"(name="mode" value="regex")", "Regular expression", ".*", mode == "regex");
  const std::string_view directory = options_.is_directory ? options_.path : directory_of(options_.path);
  if (!directory.empty()) {
    write(R"(<label class="switch" title="Only in {}/"><input type="checkbox" name="dir" value="{}" )"
          R"(aria-label="Only in this directory"><span>./</span></label>)",
          directory, directory);
  }
  write(R"(</div><button class="button">Search</button>)");
  write_hidden("r", options_.revision);
  write("</form>");
}

void Page::write_account() {
  if (session_ == nullptr) return;
  const service::Identity& identity = session_->identity();
  const bool has_sign_in = session_->config().server.auth.has_sign_in_page();
  if (identity.signed_in()) {
    write(R"(<span class="muted">{}</span>)", identity.name);
    if (has_sign_in) write(R"(<a href="{}/logout">Sign out</a>)", links_.base());
  } else if (has_sign_in) {
    const Links plain = links_.at("");
    const std::string here = plain.to(http::encode_path(request_.path.substr(1)), request_.parameters);
    write(R"(<a href="{}">Sign in</a>)", plain.to("login", {{"next", here}}));
  }
}

}  // namespace descry::html
