// The frame that every page shares: head, search bar, banners and footer.
#pragma once

#include <string>
#include <string_view>

#include "html/links.h"
#include "html/site.h"
#include "html/writer.h"
#include "http/message.h"
#include "service/session.h"

namespace descry::html {

enum class Layout {
  document,   // The window scrolls.
  workspace,  // The page fills the window, and its panes scroll: for write_source_view().
};

struct PageOptions {
  std::string title;
  Layout layout = Layout::document;
  // The file or directory that the page is about. The search bar offers to search there.
  std::string_view path;
  bool is_directory = false;
  // An indexed branch or tag that links stay inside; empty for the default.
  std::string_view revision;
};

// Construction writes all that precedes the content of <main>. The arguments must outlive the page.
// If the script asked for a part of the page (see is_part()), there is no frame.
class Page : public Writer {
 public:
  // `session` is null where there is none: failures, signing in, the first index.
  Page(const Site& site, const http::Request& request, const service::Session* session, PageOptions options);

  const Site& site() const { return site_; }
  const http::Request& request() const { return request_; }
  bool has_session() const { return session_ != nullptr; }
  const service::Session& session() const { return *session_; }
  const PageOptions& options() const { return options_; }
  const Links& links() const { return links_; }

  bool has_history(std::string_view path);
  // The messages for "main", a project or a group.
  void write_banners(std::string_view tag);
  // A hidden field of the form being written, or of the search bar's; nothing if the value is empty.
  void write_hidden(std::string_view name, std::string_view value);
  void add_to_search_bar(std::string_view name, std::string_view value);

  http::Response finish(int status = 200);

 private:
  void write_head();
  void write_header();
  void write_search_bar();
  void write_account();

  const Site& site_;
  const http::Request& request_;
  const service::Session* session_;
  PageOptions options_;
  Links links_;
  PathTest has_history_;
};

// Whether the request has `part=`, with which the script fetches a piece to put into the open page.
bool is_part(const http::Request& request);
// One of the reader's settings, which are kept in cookies.
std::string setting(const http::Request& request, std::string_view name);
constexpr std::string_view setting_prefix = "descry-";

// Of a whole page or a part of one.
http::Response html_response(std::string html, int status = 200);

}  // namespace descry::html
