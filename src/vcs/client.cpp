#include "vcs/client.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "base/unicode.h"

namespace descry::vcs {
namespace {

constexpr size_t output_limit_in_mebibytes = 1024;

// Clients warn before they fail and give advice afterwards.
std::string_view cause_in(std::string_view errors) {
  const std::vector<std::string_view> lines = split_lines(trim(errors));
  const auto cause = std::find_if(lines.begin(), lines.end(), [](std::string_view line) {
    return line.starts_with("fatal:") || line.starts_with("abort:") || line.starts_with("svn: E") ||
           line.starts_with("cvs [");
  });
  if (cause != lines.end()) return *cause;
  return lines.empty() ? "it gave no reason" : lines.back();
}

}  // namespace

std::unique_ptr<Subprocess> Client::start(const Arguments& arguments) const {
  Command command = prefix_;
  command.arguments.insert(command.arguments.end(), arguments.begin(), arguments.end());
  try {
    return std::make_unique<Subprocess>(command);
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::not_found) throw;
    std::error_code ignored;
    if (!command.directory.empty() && !fs::exists(command.directory, ignored)) {
      throw Error(ErrorKind::unavailable, "the repository is no longer there; index again");
    }
    throw Error(ErrorKind::unavailable,
                fmt::format("{} is not installed; install it to read this repository", command.arguments[0]));
  }
}

CommandResult Client::attempt(const Arguments& arguments, std::string_view input) const {
  const std::unique_ptr<Subprocess> child = start(arguments);
  CommandResult result;
  const auto keep = [&](std::string_view piece) {
    result.output += piece;
    if (result.output.size() <= output_limit_in_mebibytes << 20) return true;
    throw Error(ErrorKind::limit_exceeded, fmt::format("{} wrote more than the limit of {} MiB",
                                                       prefix_.arguments[0], output_limit_in_mebibytes));
  };
  result.status = child->finish(input, keep, time_limit_);
  result.errors = child->errors();
  return result;
}

std::string Client::run(const Arguments& arguments, std::string_view input) const {
  CommandResult result = attempt(arguments, input);
  if (result.status != 0) fail(result.errors);
  return std::move(result.output);
}

void Client::stream(const Arguments& arguments, char separator, const RecordReader& reader,
                    std::string_view input) const {
  const std::unique_ptr<Subprocess> child = start(arguments);
  std::string pending;
  bool wanted = true;
  const auto take = [&](std::string_view piece) {
    for (size_t end = 0; wanted && (end = piece.find(separator)) != std::string_view::npos;) {
      pending += piece.substr(0, end);
      wanted = reader(pending);
      pending.clear();
      piece.remove_prefix(end + 1);
    }
    pending += piece;
    return wanted;
  };
  // Returning after each piece starts the time limit afresh.
  const auto take_one = [&](std::string_view piece) {
    take(piece);
    return false;
  };
  while (input.empty() && wanted && child->exchange({}, take_one, time_limit_)) {
  }
  if (!wanted) return;
  if (child->finish(input, take, time_limit_) != 0) fail(child->errors());
  if (wanted && !pending.empty()) reader(pending);
}

void Client::fail(std::string_view errors) const {
  throw Error(ErrorKind::unavailable,
              fmt::format("{} failed: {}", prefix_.arguments[0], to_valid_utf8(cause_in(errors))));
}

}  // namespace descry::vcs
