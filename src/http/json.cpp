#include "http/json.h"

#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>

#include "base/error.h"
#include "base/unicode.h"

namespace descry::http {
namespace {

[[noreturn]] void refuse_member(std::string_view key, std::string_view type) {
  throw Error(ErrorKind::invalid_input, "\"" + std::string(key) + "\" must be " + std::string(type));
}

}  // namespace

Json parse_json(std::string_view text) {
  boost::json::error_code error;
  Json value = boost::json::parse(text, error);
  if (error) throw Error(ErrorKind::invalid_input, "this is not JSON: " + error.message());
  return value;
}

std::string to_text(const Json& value) {
  std::string text = boost::json::serialize(value);
  return is_valid_utf8(text) ? text : to_valid_utf8(text);
}

Response json_response(const Json& value, int status) {
  return {.status = status, .content_type = "application/json", .body = to_text(value)};
}

JsonArray to_array(const std::vector<std::string>& texts) {
  JsonArray array;
  for (const std::string& text : texts) array.emplace_back(text);
  return array;
}

Json text_or_null(std::string_view text) { return text.empty() ? Json() : Json(text); }

const Json* member(const Json& object, std::string_view key) {
  if (!object.is_object()) refuse_member(key, "a member of a JSON object");
  const Json* value = object.get_object().if_contains(key);
  return value == nullptr || value->is_null() ? nullptr : value;
}

std::string text_member(const Json& object, std::string_view key) {
  const Json* value = member(object, key);
  if (value == nullptr) return {};
  if (!value->is_string()) refuse_member(key, "a string");
  return std::string(value->get_string());
}

std::vector<std::string> texts_member(const Json& object, std::string_view key) {
  std::vector<std::string> texts;
  const Json* value = member(object, key);
  if (value == nullptr) return texts;
  if (!value->is_array()) refuse_member(key, "an array of strings");
  for (const Json& item : value->get_array()) {
    if (!item.is_string()) refuse_member(key, "an array of strings");
    texts.emplace_back(item.get_string());
  }
  return texts;
}

}  // namespace descry::http
