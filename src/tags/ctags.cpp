#include "tags/ctags.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <boost/json/parse.hpp>

#include "base/error.h"
#include "base/text.h"

namespace descry::tags {
namespace {

constexpr size_t longest_answer = size_t{64} << 20;

std::string_view first_line_of(std::string_view text) { return trim(text.substr(0, text.find('\n'))); }

std::vector<Tag> parse_tags(std::string_view answer) {
  std::vector<Tag> tags;
  for (const std::string_view line : split_lines(answer)) {
    boost::system::error_code failure;
    const boost::json::value parsed = boost::json::parse(line, failure);
    const boost::json::object* fields = parsed.if_object();
    if (fields == nullptr) continue;
    const auto text = [&](std::string_view key) {
      const boost::json::value* value = fields->if_contains(key);
      return value != nullptr && value->is_string() ? std::string(value->get_string()) : std::string();
    };
    const auto number = [&](std::string_view key) {
      const boost::json::value* value = fields->if_contains(key);
      return value != nullptr && value->is_int64() ? static_cast<uint32_t>(value->get_int64()) : 0;
    };
    if (text("_type") != "tag") continue;
    tags.push_back({text("name"), text("kind"), text("scope"), text("scopeKind"), text("inherits"),
                    number("line"), number("end")});
  }
  return tags;
}

}  // namespace

std::vector<Tag> Ctags::tag(std::string_view language, std::string_view text) {
  const size_t index = std::find(languages_.begin(), languages_.end(), language) - languages_.begin();
  if (index == languages_.size()) {
    languages_.emplace_back(language);
    child_.reset();
  }
  if (!child_) start();
  try {
    const std::string request =
        fmt::format(R"({{"command":"generate-tags","filename":"text.descry{}","size":{}}})"
                    "\n{}",
                    index, text.size(), text);
    return parse_tags(ask(request, R"({"_type": "completed")"));
  } catch (const Error& error) {
    child_.reset();
    throw Error(
        ErrorKind::invalid_input,
        fmt::format("{}, so this file has no definitions; try a newer Universal Ctags", error.what()));
  }
}

// Ctags picks a parser by file name alone, so each language gets an extension of its own.
void Ctags::start() {
  Command command{.arguments = {program_, "--quiet", "--options=NONE", "--kinds-all=*", "--fields=NKnesi",
                                "--extras=-{anonymous}"}};
  for (size_t index = 0; index < languages_.size(); ++index) {
    command.arguments.push_back(fmt::format("--map-{}=+.descry{}", languages_[index], index));
  }
  command.arguments.emplace_back("--_interactive");
  // It passes each answer through a temporary file, and truncates that, which makes ext4 write it to the
  // disk.
  if (access("/dev/shm", W_OK) == 0) command.environment = {"TMPDIR=/dev/shm"};
  try {
    child_ = std::make_unique<Subprocess>(command);
    ask("", R"({"_type": "program")");
  } catch (const Error& error) {
    child_.reset();
    // The newest language may be the cause, and must not spoil the others.
    const std::string language = std::move(languages_.back());
    languages_.pop_back();
    throw Error(ErrorKind::unavailable,
                fmt::format("{}; definitions in {} need Universal Ctags with JSON support and that language "
                            "(apt install universal-ctags)",
                            error.what(), language));
  }
}

std::string Ctags::ask(std::string_view request, std::string_view last_line_start) {
  std::string answer;
  const auto read = [&](std::string_view piece) {
    answer += piece;
    if (answer.size() > longest_answer) throw Error(ErrorKind::limit_exceeded, program_ + " wrote too much");
    if (answer.size() < 2 || answer.back() != '\n') return true;
    return !std::string_view(answer)
                .substr(answer.rfind('\n', answer.size() - 2) + 1)
                .starts_with(last_line_start);
  };
  if (child_->exchange(request, read, patience_ * (1 + (request.size() >> 20)))) return answer;
  const std::string_view reason = first_line_of(child_->errors().empty() ? answer : child_->errors());
  throw Error(ErrorKind::unavailable,
              fmt::format("{} stopped{}{:.200}", program_, reason.empty() ? "" : ": ", reason));
}

}  // namespace descry::tags
