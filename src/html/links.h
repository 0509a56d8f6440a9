// Builds every URL, so that each carries the proxy's prefix and stays inside the chosen revision.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "http/message.h"

namespace descry::html {

// Parameters with empty values are left out.
class Links {
 public:
  explicit Links(std::string_view base, std::string_view revision = {}) : base_(base), revision_(revision) {}

  const std::string& base() const { return base_; }
  const std::string& revision() const { return revision_; }
  Links at(std::string_view revision) const { return Links(base_, revision); }

  // to("search", {{"q", "x"}}). Adds `r`, unless the parameters have it.
  std::string to(std::string_view route, http::Pairs parameters = {}) const;
  // to_path("history", "a/b.c").
  std::string to_path(std::string_view route, std::string_view path, http::Pairs parameters = {}) const;
  std::string file(std::string_view path, uint32_t line = 0) const;
  std::string directory(std::string_view path) const;

 private:
  std::string base_;
  std::string revision_;
};

// `parameters` with one name set to `value`, or without it if that is empty.
http::Pairs with_parameter(http::Pairs parameters, std::string_view name, std::string_view value);

}  // namespace descry::html
