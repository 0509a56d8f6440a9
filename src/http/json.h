// JSON bodies. Objects keep the order of their keys.
#pragma once

#include <boost/json/value.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "http/message.h"

namespace descry::http {

using Json = boost::json::value;
using JsonArray = boost::json::array;
using JsonObject = boost::json::object;

// Throws `invalid_input`.
Json parse_json(std::string_view text);
// One line of valid UTF-8, whatever bytes the strings hold.
std::string to_text(const Json& value);
Response json_response(const Json& value, int status = 200);

JsonArray to_array(const std::vector<std::string>& texts);
Json text_or_null(std::string_view text);

// Each reads a member of what should be an object, and throws `invalid_input` if either has another type.
// One that is missing or null gives null, or is empty.
const Json* member(const Json& object, std::string_view key);
std::string text_member(const Json& object, std::string_view key);
std::vector<std::string> texts_member(const Json& object, std::string_view key);

}  // namespace descry::http
