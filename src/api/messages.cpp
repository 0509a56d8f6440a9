#include "api/messages.h"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>
#include <cmath>
#include <ctime>

#include "api/projects.h"
#include "base/time_format.h"
#include "http/json.h"

namespace descry::api {
namespace {

constexpr size_t max_messages = 500;
constexpr size_t max_text_size = 8192;
constexpr std::string_view main_tag = "main";

[[noreturn]] void refuse(const std::string& problem) { throw Error(ErrorKind::invalid_input, problem); }

bool has_tag(const Message& message, std::string_view tag) {
  return std::find(message.tags.begin(), message.tags.end(), tag) != message.tags.end();
}

// Under access rules, a tag that names nothing must look like one that names a forbidden project.
bool may_use_tag(const service::Session& session, const std::string& tag) {
  return tag == main_tag || session.config().access.rules.empty() || find_project(session, tag) != nullptr ||
         find_group(session, tag);
}

Message read_message(const routing::Call& call) {
  const http::Json body = http::parse_json(call.request.body);
  Message message{.text = http::text_member(body, "text"),
                  .level = http::text_member(body, "messageLevel"),
                  .tags = http::texts_member(body, "tags"),
                  .created = std::time(nullptr)};
  if (trim(message.text).empty() || message.text.size() > max_text_size) {
    refuse(fmt::format("\"text\" must hold from 1 to {} bytes", max_text_size));
  }
  if (message.level.empty()) message.level = "info";
  if (!RE2::FullMatch(message.level, "success|info|warning|error")) {
    refuse("\"messageLevel\" must be one of: success, info, warning, error");
  }
  if (message.tags.empty()) message.tags.emplace_back(main_tag);
  for (const std::string& tag : message.tags) {
    if (!may_use_tag(call.session, tag)) throw Error(ErrorKind::not_found, "no project or group " + tag);
  }
  const std::string duration = http::text_member(body, "duration");
  const auto seconds = parse_duration(duration.empty() ? "PT10M" : duration);
  if (seconds.value_or(0) == 0) refuse("\"duration\" must be a positive ISO 8601 duration, such as PT10M");
  message.expires = message.created + *seconds;
  return message;
}

std::string as_html(std::string_view text) {
  std::string html;
  for (const char byte : text) {
    if (byte == ' ') {
      html += "&nbsp;";
    } else if (std::string_view("&<>\"'").find(byte) != std::string_view::npos) {
      html += fmt::format("&#{};", static_cast<int>(byte));
    } else {
      html += byte;
    }
  }
  return html;
}

std::string message_date(int64_t time) { return format_time(time, "%Y %b %-d %H:%M:%S UTC"); }

}  // namespace

std::optional<int64_t> parse_duration(std::string_view text) {
  std::string days;
  std::string hours;
  std::string minutes;
  std::string seconds;
  if (!RE2::FullMatch(
          std::string(text),
          R"((?i)P(?:(\d{1,6})D)?(?:T(?:(\d{1,7})H)?(?:(\d{1,9})M)?(?:(\d{1,10}(?:\.\d{1,9})?)S)?)?)", &days,
          &hours, &minutes, &seconds)) {
    return std::nullopt;
  }
  const auto number = [](const std::string& digits) { return digits.empty() ? 0 : std::stod(digits); };
  return std::ceil(((number(days) * 24 + number(hours)) * 60 + number(minutes)) * 60 + number(seconds));
}

std::vector<Message> Messages::with_tag(std::string_view tag) const {
  const int64_t now = std::time(nullptr);
  std::vector<Message> found;
  const std::scoped_lock lock(mutex_);
  for (const Message& message : messages_) {
    if (message.expires > now && (tag.empty() || has_tag(message, tag))) found.push_back(message);
  }
  return found;
}

http::Response Messages::post(const routing::Call& call) {
  Message message = read_message(call);
  const std::scoped_lock lock(mutex_);
  std::erase_if(messages_, [&](const Message& old) { return old.expires <= message.created; });
  if (messages_.size() >= max_messages) {
    throw Error(ErrorKind::limit_exceeded,
                fmt::format("there are {} messages already; delete some", max_messages));
  }
  messages_.push_back(std::move(message));
  return {.status = 201};
}

http::Response Messages::get(const routing::Call& call) const {
  const std::string tag(call.request.parameter("tag"));
  http::JsonArray list;
  for (Message& message : with_tag(tag)) {
    std::erase_if(message.tags, [&](const std::string& name) { return !may_use_tag(call.session, name); });
    if (tag.empty() ? message.tags.empty() : !has_tag(message, tag)) continue;
    list.emplace_back(http::JsonObject{{"expired", false},
                                       {"created", message_date(message.created)},
                                       {"text", as_html(message.text)},
                                       {"messageLevel", message.level},
                                       {"tags", http::to_array(message.tags)},
                                       {"expiration", message_date(message.expires)}});
  }
  return http::json_response(std::move(list));
}

http::Response Messages::remove(const routing::Call& call) {
  const std::string tag(call.request.parameter("tag"));
  const std::string& text = call.request.body;
  if (tag.empty()) refuse("the parameter tag is missing");
  if (may_use_tag(call.session, tag)) {
    const std::scoped_lock lock(mutex_);
    for (Message& message : messages_) {
      if (text.empty() || message.text == text) std::erase(message.tags, tag);
    }
    std::erase_if(messages_, [](const Message& message) { return message.tags.empty(); });
  }
  return {.status = 204};
}

}  // namespace descry::api
