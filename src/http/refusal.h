#pragma once

#include <string>
#include <utility>

#include "base/error.h"
#include "http/message.h"

namespace descry::http {

// An error for which HTTP has a more exact status than its kind implies.
class Refusal : public Error {
 public:
  Refusal(int status, const std::string& message, Pairs headers = {})
      : Error(ErrorKind::invalid_input, message), status_(status), headers_(std::move(headers)) {}

  int status() const { return status_; }
  const Pairs& headers() const { return headers_; }

 private:
  int status_;
  Pairs headers_;
};

}  // namespace descry::http
