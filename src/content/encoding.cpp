#include "content/encoding.h"

#include <fmt/core.h>
#include <uchardet.h>
#include <unicode/ucnv.h>

#include <algorithm>
#include <array>
#include <memory>

#include "base/error.h"
#include "base/unicode.h"

namespace descry::content {
namespace {

// Detection is slow, and learns nothing from a long run of ASCII.
constexpr size_t sample_size = 64 << 10;
constexpr size_t sample_lead = 1 << 10;

// ICU rather than iconv, whose Shift-JIS turns the backslash into a yen sign and which stops at a bad byte.
icu::LocalUConverterPointer open_converter(std::string_view encoding) {
  // The empty name would give the locale's encoding.
  if (encoding.empty()) return icu::LocalUConverterPointer();
  const std::string name(encoding == "UHC" ? "windows-949" : encoding);
  UErrorCode status = U_ZERO_ERROR;
  return icu::LocalUConverterPointer(ucnv_open(name.c_str(), &status));
}

}  // namespace

bool is_known_encoding(std::string_view name) { return open_converter(name).isValid(); }

std::string detect_encoding(std::string_view bytes) {
  const size_t ascii_size =
      std::find_if(bytes.begin(), bytes.end(), [](char byte) { return !is_ascii(byte); }) - bytes.begin();
  const std::string_view sample = bytes.substr(ascii_size - std::min(ascii_size, sample_lead), sample_size);
  const std::unique_ptr<uchardet, decltype(&uchardet_delete)> detector(uchardet_new(), uchardet_delete);
  uchardet_handle_data(detector.get(), sample.data(), sample.size());
  uchardet_data_end(detector.get());
  return uchardet_get_charset(detector.get());
}

std::string to_utf8(std::string_view bytes, std::string_view encoding) {
  const auto from = open_converter(encoding);
  if (from.isNull()) {
    throw Error(ErrorKind::invalid_input, fmt::format("cannot decode the encoding \"{}\"", encoding));
  }
  if (bytes.empty()) return {};
  const auto to = open_converter("UTF-8");

  std::array<UChar, 1024> pivot{};
  UChar* pivot_source = pivot.data();
  UChar* pivot_target = pivot.data();
  const char* source = bytes.data();
  constexpr size_t most_bytes_at_once = 1 << 20;
  std::string text;
  // Only what is written becomes resident, and growing would hold two copies.
  text.reserve(2 * bytes.size() + 128);
  UErrorCode status = U_BUFFER_OVERFLOW_ERROR;
  while (status == U_BUFFER_OVERFLOW_ERROR) {
    const size_t written = text.size();
    text.resize(written + std::min(bytes.size(), most_bytes_at_once) + 64);
    char* target = text.data() + written;
    status = U_ZERO_ERROR;
    ucnv_convertEx(to.getAlias(), from.getAlias(), &target, text.data() + text.size(), &source,
                   bytes.data() + bytes.size(), pivot.data(), &pivot_source, &pivot_target,
                   pivot.data() + pivot.size(), /*reset=*/false, /*flush=*/true, &status);
    text.resize(target - text.data());
  }
  if (U_FAILURE(status)) {
    throw Error(ErrorKind::invalid_input, fmt::format("cannot decode {}: {}", encoding, u_errorName(status)));
  }
  return text;
}

}  // namespace descry::content
