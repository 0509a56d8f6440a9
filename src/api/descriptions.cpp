#include "api/descriptions.h"

#include "base/error.h"
#include "http/json.h"
#include "service/files.h"

namespace descry::api {
namespace {

std::map<std::string, std::string, std::less<>> parse_descriptions(std::string_view json) {
  const http::Json list = http::parse_json(json);
  if (!list.is_array()) throw Error(ErrorKind::invalid_input, "send an array of paths and descriptions");
  std::map<std::string, std::string, std::less<>> descriptions;
  for (const http::Json& entry : list.get_array()) {
    descriptions[service::normalize_path(http::text_member(entry, "path"))] =
        http::text_member(entry, "description");
  }
  return descriptions;
}

}  // namespace

PathDescriptions::PathDescriptions(fs::path file) : file_(std::move(file)) {
  std::error_code absent;
  if (!fs::exists(file_, absent)) return;
  const std::string json = read_file(file_);
  try {
    descriptions_ = parse_descriptions(json);
  } catch (const Error&) {
    throw Error(ErrorKind::damaged_index,
                file_.string() + " is damaged; delete it, and post the descriptions again");
  }
}

void PathDescriptions::replace(std::string_view json) {
  auto descriptions = parse_descriptions(json);
  const std::scoped_lock lock(mutex_);
  write_file_atomically(file_, json);
  descriptions_ = std::move(descriptions);
}

std::string PathDescriptions::of(std::string_view path) const {
  const std::scoped_lock lock(mutex_);
  const auto found = descriptions_.find(path);
  return found == descriptions_.end() ? "" : found->second;
}

}  // namespace descry::api
