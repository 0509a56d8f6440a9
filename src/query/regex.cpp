#include "query/regex.h"

#include <fmt/core.h>
#include <re2/re2.h>

#include <array>

#include "base/error.h"

namespace descry::query {

Regex::Regex(std::string_view pattern, bool ignore_case, Lines lines) {
  RE2::Options options(RE2::Quiet);
  options.set_case_sensitive(!ignore_case);
  options.set_never_nl(lines == Lines::one);
  // Room for the DFA's states; when it runs out, RE2 falls back to an engine that is 50 times slower.
  options.set_max_mem(int64_t{48} << 20);
  compiled_ = std::make_shared<const RE2>(fmt::format("(?m){}", pattern), options);
  if (!compiled_->ok()) {
    throw Error(ErrorKind::invalid_input,
                fmt::format("bad regex: {}; put a backslash before punctuation that is meant literally",
                            RE2(pattern, options).error().substr(0, 200)));
  }
}

std::string Regex::quote(std::string_view text) { return RE2::QuoteMeta(text); }

bool Regex::occurs_in(std::string_view text) const {
  return compiled_->Match(text, 0, text.size(), RE2::UNANCHORED, nullptr, 0);
}

bool Regex::matches_all_of(std::string_view text) const {
  return compiled_->Match(text, 0, text.size(), RE2::ANCHOR_BOTH, nullptr, 0);
}

std::optional<Range> Regex::find(std::string_view text, size_t from, int group) const {
  std::array<re2::StringPiece, 2> groups;
  if (!compiled_->Match(text, from, text.size(), RE2::UNANCHORED, groups.data(), group + 1))
    return std::nullopt;
  const auto begin = static_cast<uint32_t>(groups.at(group).data() - text.data());
  return Range{begin, begin + static_cast<uint32_t>(groups.at(group).size())};
}

}  // namespace descry::query
