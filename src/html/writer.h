// Builds HTML in one string. Markup can come only from string literals; every other string is escaped.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

namespace descry::html {

// A string literal with `Holes` occurrences of "{}", split at compile time.
// A hole may stand in text or inside a double-quoted attribute.
template <size_t Holes = 0>
struct Markup {
  consteval Markup(const char* literal) {
    std::string_view rest = literal;
    for (size_t hole = 0; hole < Holes; ++hole) {
      const size_t position = rest.find("{}");
      if (position == std::string_view::npos) throw std::logic_error("more values than holes");
      pieces[hole] = rest.substr(0, position);
      rest.remove_prefix(position + 2);
    }
    if (rest.find("{}") != std::string_view::npos) throw std::logic_error("more holes than values");
    pieces[Holes] = rest;
  }

  std::array<std::string_view, Holes + 1> pieces;
};

// For a hole that takes markup: when(is_on, " checked").
constexpr Markup<> when(bool condition, Markup<> markup, Markup<> otherwise = "") {
  return condition ? markup : otherwise;
}

class Writer {
 public:
  // write(R"(<a href="{}">{}</a>)", url, name). Values are strings, unsigned numbers or when().
  template <class... Values>
  void write(Markup<sizeof...(Values)> markup, const Values&... values) {
    size_t next = 0;
    trusted(markup.pieces[next]);
    ((put(values), trusted(markup.pieces[++next])), ...);
  }

  void text(std::string_view text);
  // For HTML that another Writer or a sanitiser made.
  void trusted(std::string_view html) {
    reserve_more(html.size());
    size_ += html.copy(&room_[size_], html.size());
  }

  void reserve_more(size_t bytes) {
    if (room_.size() - size_ < bytes) grow(bytes);
  }
  std::string take();
  // Leaves this one empty, with its room kept for more.
  void move_into(Writer& other);

 private:
  void put(std::string_view value) { text(value); }
  void put(uint64_t value);
  // A template, so that a literal given as a value is text like any other string.
  template <size_t Holes>
  void put(const Markup<Holes>& value) {
    static_assert(Holes == 0);
    trusted(value.pieces[0]);
  }

  void grow(size_t bytes);

  // Written through a cursor, because std::string::append is not inlined and a page has a million pieces.
  std::string room_;
  size_t size_ = 0;
};

}  // namespace descry::html
