#include "terminal/output.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <boost/json/serializer.hpp>
#include <charconv>
#include <ctime>

#include "base/unicode.h"

namespace descry::terminal {
namespace {

constexpr size_t flush_size = size_t{64} << 10;
constexpr std::string_view reset = "\x1b[0m";

bool is_control(char32_t code) { return (code < ' ' && code != '\t') || (code >= 0x7F && code <= 0x9F); }

}  // namespace

std::string printable(std::string_view text) {
  std::string shown;
  for (size_t at = 0; at < text.size();) {
    const Character character = character_at(text, at);
    if (is_control(character.code)) {
      shown += fmt::format("\\u{:04x}", static_cast<unsigned>(character.code));
    } else {
      append_character(shown, character.code);
    }
    at += character.size;
  }
  return shown;
}

std::string error_line(std::string_view message) { return fmt::format("descry: {}\n", printable(message)); }

void tell(std::string_view message) { std::fputs(error_line(message).c_str(), stderr); }

std::string count_of(uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string time_since(int64_t seconds_since_1970) {
  constexpr std::array<std::pair<int64_t, std::string_view>, 3> units{
      {{86400, "day"}, {3600, "hour"}, {60, "minute"}}};
  const int64_t seconds = std::max<int64_t>(0, std::time(nullptr) - seconds_since_1970);
  for (const auto& [length, unit] : units) {
    if (seconds >= length) return count_of(seconds / length, unit);
  }
  return count_of(seconds, "second");
}

Output::Output(Caller& caller, Colour colour)
    : caller_(caller),
      is_terminal_(caller.invocation().is_terminal),
      has_colour_(colour == Colour::always ||
                  (colour == Colour::automatic && caller.invocation().takes_colour)) {}

void Output::number(uint64_t value) {
  std::array<char, 20> digits{};
  buffer_.append(digits.data(), std::to_chars(digits.begin(), digits.end(), value).ptr);
}

void Output::number(uint64_t value, Style style) {
  begin_style(style);
  number(value);
  end_style();
}

void Output::text(std::string_view text) {
  // Coloured output is bound for a terminal too, through a pager.
  if (is_terminal_ || has_colour_) {
    buffer_ += printable(text);
  } else {
    buffer_ += text;
  }
}

void Output::text(std::string_view text, Style style) {
  begin_style(style);
  this->text(text);
  end_style();
}

void Output::json_string(std::string_view text) {
  std::string cleaned;
  if (!is_ascii(text)) text = cleaned = to_valid_utf8(text);
  const size_t start = buffer_.size();
  boost::json::serializer serializer;
  serializer.reset(boost::json::string_view(text));
  while (!serializer.done()) {
    std::array<char, 4096> piece;
    buffer_ += serializer.read(piece.data(), piece.size());
  }
  if (is_terminal_)
    buffer_.replace(start, std::string::npos, printable(std::string_view(buffer_).substr(start)));
}

void Output::begin_style(Style style) {
  static constexpr std::array<std::string_view, 5> codes{"", "\x1b[35m", "\x1b[32m", "\x1b[1m\x1b[31m",
                                                         "\x1b[36m"};
  if (has_colour_) buffer_.append(reset).append(codes[static_cast<size_t>(style)]);
}

void Output::end_style() {
  if (has_colour_) buffer_ += reset;
}

void Output::pause() {
  if (is_terminal_ || buffer_.size() >= flush_size) flush();
}

void Output::flush() {
  caller_.print(buffer_);
  flushed_ += buffer_.size();
  buffer_.clear();
}

}  // namespace descry::terminal
