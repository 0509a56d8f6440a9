// A file's own bytes. Whatever they are, a browser must not run them with this site's authority.
#include <algorithm>

#include "base/text.h"
#include "base/time_format.h"
#include "base/unicode.h"
#include "html/format.h"
#include "service/files.h"
#include "web/preview.h"
#include "web/visit.h"
#include "web/web.h"

namespace descry::web {
namespace {

http::Response inert_response(std::string_view type, std::string bytes) {
  return {.content_type = std::string(type),
          .body = std::move(bytes),
          .headers = {{"Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'; sandbox"},
                      {"X-Content-Type-Options", "nosniff"}}};
}

// RFC 6266: a plain name for old clients, and the true one percent-encoded.
std::string attachment_header(std::string_view name) {
  std::string plain(name);
  const auto is_unsafe = [](char byte) {
    return !is_ascii_word(byte) && byte != '.' && byte != '-' && byte != '+';
  };
  std::replace_if(plain.begin(), plain.end(), is_unsafe, '_');
  return "attachment; filename=\"" + plain + "\"; filename*=UTF-8''" +
         http::encode_component(to_valid_utf8(name));
}

service::File stored_file(const Visit& visit) {
  const service::File file = service::open_file(visit.session, visit.path, visit.revision);
  if (file.blob() == nullptr) {
    const std::string_view cause =
        file.document().kind == store::DocumentKind::link ? "it is a link to " : "";
    throw Error(ErrorKind::not_found,
                "the index has no copy of " + visit.path + ": " + std::string(cause).append(file.note()));
  }
  return file;
}

http::Response indexed_file(const Visit& visit, Disposition disposition) {
  const service::File file = stored_file(visit);
  const std::string modified = format_time(file.document().modified, "%a, %d %b %Y %T GMT");
  if (visit.request.header("if-none-match").empty() &&
      visit.request.header("if-modified-since") == modified) {
    return {.status = 304};
  }
  http::Response response = file_response(file.path(), file.bytes(), disposition);
  response.headers.emplace_back("Last-Modified", modified);
  return response;
}

}  // namespace

http::Response file_response(std::string_view path, std::string bytes, Disposition disposition) {
  if (disposition == Disposition::raw) {
    const std::string_view type = is_valid_utf8(bytes) ? "text/plain; charset=utf-8" : "text/plain";
    return inert_response(type, std::move(bytes));
  }
  const std::string_view type = image_type_of(path);
  http::Response response =
      inert_response(type.empty() ? "application/octet-stream" : type, std::move(bytes));
  response.headers.emplace_back("Content-Disposition", attachment_header(file_name_of(path)));
  return response;
}

http::Response raw_file(const Visit& visit) { return indexed_file(visit, Disposition::raw); }

http::Response download_file(const Visit& visit) { return indexed_file(visit, Disposition::download); }

http::Response image_file(const Visit& visit) {
  const service::File file = stored_file(visit);
  const std::string_view type = image_type_of(file.path());
  if (type.empty()) throw Error(ErrorKind::not_found, visit.path + " is not an image");
  return inert_response(type, file.bytes());
}

}  // namespace descry::web
