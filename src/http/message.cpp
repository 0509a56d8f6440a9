#include "http/message.h"

#include <algorithm>
#include <boost/url/encode.hpp>
#include <boost/url/pct_string_view.hpp>
#include <boost/url/rfc/unreserved_chars.hpp>

#include "base/error.h"
#include "base/text.h"

namespace descry::http {
namespace {

namespace urls = boost::urls;

const std::string* find_value(const Pairs& pairs, std::string_view name) {
  const auto found =
      std::find_if(pairs.begin(), pairs.end(), [&](const auto& pair) { return pair.first == name; });
  return found == pairs.end() ? nullptr : &found->second;
}

std::string_view value_or_empty(const Pairs& pairs, std::string_view name) {
  const std::string* value = find_value(pairs, name);
  return value != nullptr ? std::string_view(*value) : std::string_view();
}

enum class Plus { is_itself, is_space };

std::string decode(std::string_view text, Plus plus) {
  const auto encoded = urls::make_pct_string_view(text);
  if (!encoded) {
    throw Error(ErrorKind::invalid_input, "the address has a % that starts no escape; write it as %25");
  }
  urls::encoding_opts options;
  options.space_as_plus = plus == Plus::is_space;
  return encoded->decode(options);
}

// "a=b" as its two sides; without "=", the second is empty.
std::pair<std::string_view, std::string_view> split_assignment(std::string_view text) {
  const size_t equals = text.find('=');
  if (equals == std::string_view::npos) return {text, ""};
  return {text.substr(0, equals), text.substr(equals + 1)};
}

}  // namespace

std::string_view Request::parameter(std::string_view name) const { return value_or_empty(parameters, name); }

bool Request::has_parameter(std::string_view name) const { return find_value(parameters, name) != nullptr; }

std::vector<std::string> Request::all_parameters(std::string_view name) const {
  std::vector<std::string> values;
  for (const auto& [key, value] : parameters) {
    if (key == name) values.push_back(value);
  }
  return values;
}

std::string_view Request::header(std::string_view name) const { return value_or_empty(headers, name); }

std::string Request::cookie(std::string_view name) const {
  for (const std::string_view entry : split(header("cookie"), ';')) {
    auto [key, value] = split_assignment(trim(entry));
    if (key != name) continue;
    if (value.size() >= 2 && value.front() == '"' && value.back() == '"') {
      value = value.substr(1, value.size() - 2);
    }
    // Other programs on this host set cookies too, so one that is not ours to decode is no error.
    const auto encoded = urls::make_pct_string_view(value);
    return encoded ? encoded->decode() : std::string(value);
  }
  return {};
}

Response redirect(std::string location, int status) {
  return {.status = status, .headers = {{"Location", std::move(location)}}};
}

Response plain_text(std::string body, int status) {
  return {.status = status, .content_type = "text/plain; charset=utf-8", .body = std::move(body)};
}

std::string encode_path(std::string_view path) {
  static constexpr auto kept = urls::unreserved_chars + urls::grammar::lut_chars('/');
  return urls::encode(path, kept);
}

std::string encode_component(std::string_view text) {
  // Most names need no change, and a page may have thousands.
  if (std::all_of(text.begin(), text.end(), urls::unreserved_chars)) return std::string(text);
  return urls::encode(text, urls::unreserved_chars);
}

std::string encode_parameters(const Pairs& parameters) {
  std::string query;
  for (const auto& [name, value] : parameters) {
    if (!query.empty()) query += '&';
    query += encode_component(name);
    query += '=';
    query += encode_component(value);
  }
  return query;
}

std::string decode_path(std::string_view path) { return decode(path, Plus::is_itself); }

Pairs decode_parameters(std::string_view query) {
  Pairs parameters;
  for (const std::string_view piece : split(query, '&')) {
    if (piece.empty()) continue;
    const auto [name, value] = split_assignment(piece);
    parameters.emplace_back(decode(name, Plus::is_space), decode(value, Plus::is_space));
  }
  return parameters;
}

}  // namespace descry::http
