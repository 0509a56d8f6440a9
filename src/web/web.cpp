#include "web/web.h"

#include <fmt/core.h>

#include "base/hash.h"
#include "base/text.h"
#include "html/format.h"
#include "web/embedded_assets.h"
#include "web/visit.h"

namespace descry::web {
namespace {

using Handler = http::Response (*)(const Visit&);

// Making a page is quick; sending it need not be. So a page that the browser has already is only confirmed.
template <Handler handle>
http::Response validated(const Visit& visit) {
  http::Response response = handle(visit);
  if (response.status != 200) return response;
  const std::string tag = fmt::format("\"{:016x}\"", hash64(response.body));
  // Weak, because the server may compress the body.
  response.headers.emplace_back("ETag", "W/" + tag);
  if (visit.request.header("if-none-match").find(tag) != std::string_view::npos) {
    response.status = 304;
    response.body.clear();
  }
  return response;
}

// OpenGrok has an address for each of its error pages.
template <int status>
http::Response error_page(const Visit& visit) {
  return failure_page(visit.site)(visit.request, status, "");
}

std::string_view heading_for(int status) {
  switch (status) {
    case 401: return "Sign in first";
    case 403: return "Not allowed";
    case 404: return "Not found";
    default: return status < 500 ? "That request cannot be answered" : "Something went wrong";
  }
}

// Where a reader who followed an old link may still find the file.
void write_ways_on(html::Page& page) {
  const std::string_view path = page.request().path;
  page.write(R"(<p class="actions"><a class="button" href="{}/">Home</a>)", page.links().base());
  if (path.starts_with("/xref/") && !file_name_of(path).empty()) {
    page.write(R"(<a class="button" href="{}">Find files called {}</a>)",
               page.links().to("find/file", {{"text", std::string(file_name_of(path))}}), file_name_of(path));
  }
  page.write("</p>");
}

}  // namespace

html::Site make_site() { return {.asset_version = std::string(embedded::version())}; }

std::vector<routing::Route> routes(const html::Site& site) {
  const auto route = [&](const char* pattern, Handler handle, const char* method = "GET") {
    return routing::Route{method, pattern,
                          [site, handle](const routing::Call& call) { return handle(Visit(site, call)); }};
  };
  return {
      route("/", home_page),
      route("/index.jsp", home_page),
      route("/search", search_page),
      route("/s", search_page),
      route("/more/{path...}", all_lines_page),
      route("/complete", completions),
      route("/find/file", find_file_page),
      route("/find/symbol", find_symbol_page),
      route("/xref/{path...}", validated<xref_page>),
      route("/tree/{path...}", tree_branch),
      route("/raw/{path...}", validated<raw_file>),
      route("/download/{path...}", validated<download_file>),
      route("/image/{path...}", validated<image_file>),
      route("/permalink/{path...}", permalink),
      route("/edit/{path...}", open_in_editor),
      route("/symbol/{path...}", symbol_page),
      route("/definition/{path...}", go_to_definition),
      route("/include/{path...}", go_to_include),
      route("/includers/{path...}", includers_page),
      route("/status", status_page),
      route("/status.jsp", status_page),
      route("/help", help_page),
      route("/help.jsp", help_page),
      route("/settings", settings_page),
      route("/settings", save_settings, "POST"),
      route("/settings.jsp", settings_page),
      route("/opensearch", opensearch_description),
      route("/error", error_page<500>),
      route("/enoent", error_page<404>),
      route("/eforbidden", error_page<403>),
  };
}

routing::FailureRenderer failure_page(const html::Site& site) {
  return [site](const http::Request& request, int status, std::string_view message) {
    html::Page page(site, request, nullptr, {.title = std::string(heading_for(status))});
    page.write(R"(<div class="card stack failure"><h1>{}</h1><p>{}</p>)", heading_for(status), message);
    if (!html::is_part(request)) write_ways_on(page);
    page.write("</div>");
    return page.finish(status);
  };
}

std::optional<http::Response> asset(const http::Request& request) {
  if (!request.path.starts_with("/assets/")) return std::nullopt;
  const std::string_view name = file_name_of(request.path);
  const auto found = [&](const char* type, std::string_view body) {
    // A page from before an upgrade may ask for an older version, which must not be remembered as this one.
    const bool is_current = file_name_of(directory_of(request.path)) == embedded::version();
    return http::Response{
        .content_type = type,
        .body = std::string(body),
        .headers = {{"Cache-Control", is_current ? "public, max-age=31536000, immutable" : "no-store"}}};
  };
  if (name == "descry.js") return found("text/javascript; charset=utf-8", embedded::script());
  if (name == "descry.css") return found("text/css; charset=utf-8", embedded::stylesheet());
  if (name == "icon.svg") return found("image/svg+xml", embedded::icon());
  return std::nullopt;
}

http::Response indexing_page(const html::Site& site, const http::Request& request,
                             IndexingProgress progress) {
  html::Page page(site, request, nullptr, {.title = "Indexing"});
  const std::string files = html::format_count(progress.files_found, "file");
  page.write(R"(<div class="card stack"><h1>Building the first index</h1>)");
  if (progress.bytes_to_read == 0) {
    page.write(R"(<progress aria-label="Progress"></progress><p>Found {} so far.</p>)", files);
  } else {
    page.write(
        R"(<progress aria-label="Progress" value="{}" max="{}"></progress><p>Read {} of {}, in {}.</p>)",
        progress.bytes_read, progress.bytes_to_read, html::format_size(progress.bytes_read),
        html::format_size(progress.bytes_to_read), files);
  }
  page.write(
      R"(<p class="muted">This page gives way to the one you asked for when the index is ready.</p></div>)");
  http::Response response = page.finish(503);
  response.headers = {{"Refresh", "1"}, {"Retry-After", "1"}, {"Cache-Control", "no-store"}};
  return response;
}

}  // namespace descry::web
