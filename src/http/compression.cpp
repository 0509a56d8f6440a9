#include "http/compression.h"

#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>
#include <array>

#include "base/text.h"

namespace descry::http {
namespace {

constexpr size_t smallest_worth_compressing = 1024;
constexpr size_t largest_worth_waiting_for = size_t{64} << 20;

bool is_text(std::string_view content_type) {
  constexpr std::array<std::string_view, 4> marks = {"text/", "json", "xml", "javascript"};
  return std::any_of(marks.begin(), marks.end(), [&](std::string_view mark) {
    return content_type.find(mark) != std::string_view::npos;
  });
}

std::optional<std::string> gzip(std::string_view bytes) {
  constexpr int gzip_wrapper = 16;
  constexpr int default_memory_level = 8;
  z_stream stream{};
  if (deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, MAX_WBITS + gzip_wrapper, default_memory_level,
                   Z_DEFAULT_STRATEGY) != Z_OK) {
    return std::nullopt;
  }
  std::string packed(deflateBound(&stream, bytes.size()), '\0');
  stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
  stream.avail_in = bytes.size();
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = packed.size();
  const int status = deflate(&stream, Z_FINISH);
  packed.resize(stream.total_out);
  deflateEnd(&stream);
  if (status != Z_STREAM_END) return std::nullopt;
  return packed;
}

}  // namespace

bool wants_compression(const Request& request) {
  // Another site could learn a page's content from the compressed sizes of queries that it chooses (BREACH).
  if (request.header("sec-fetch-site") == "cross-site") return false;
  for (const std::string_view coding : split(request.header("accept-encoding"), ',')) {
    const size_t weight = std::min(coding.find(';'), coding.size());
    if (trim(coding.substr(0, weight)) != "gzip") continue;
    return weight == coding.size() || coding.find_first_of("123456789") != std::string_view::npos;
  }
  return false;
}

void compress(Response& response) {
  const size_t size = response.body.size();
  if (size < smallest_worth_compressing || size > largest_worth_waiting_for) return;
  if (!is_text(response.content_type)) return;
  auto packed = gzip(response.body);
  if (!packed) return;
  response.body = std::move(*packed);
  response.headers.emplace_back("Content-Encoding", "gzip");
  response.headers.emplace_back("Vary", "Accept-Encoding");
}

}  // namespace descry::http
