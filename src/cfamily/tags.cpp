#include "cfamily/tags.h"

#include <array>

namespace descry::cfamily {
namespace {

struct Keyword {
  std::string_view text;
  Tag tag = tag::name;
  bool is_cxx_only = false;
};

// `bool` and `wchar_t` are missing because C code defines them; they read well as names of types.
constexpr auto keyword_lists = std::to_array<Keyword>({
    {"void char short int long float double signed unsigned auto _Bool _Complex __int128 __signed__",
     tag::builtin_type},
    {"decltype typeof __typeof __typeof__ typeof_unqual", tag::type_of},
    {"const volatile restrict __restrict __restrict__ __const __volatile__", tag::qualifier},
    {"inline __inline __inline__ register constexpr thread_local _Thread_local __thread _Noreturn "
     "__extension__",
     tag::specifier},
    {"virtual explicit mutable consteval constinit export", tag::specifier, true},
    {"__attribute__ __attribute __declspec alignas _Alignas _Pragma __pragma asm __asm __asm__ noexcept",
     tag::attribute},
    {"static", tag::static_},
    {"extern", tag::extern_},
    {"typedef", tag::typedef_},
    {"struct union", tag::class_key},
    {"class", tag::class_key, true},
    {"enum", tag::enum_},
    {"if", tag::if_},
    {"else", tag::else_},
    {"for while switch", tag::loop},
    {"do", tag::do_},
    {"case", tag::case_},
    {"return goto break continue default static_assert _Static_assert", tag::jump},
    {"sizeof", tag::value},
    {"this true false nullptr static_cast const_cast dynamic_cast reinterpret_cast", tag::value, true},
    {"new delete throw co_return co_await co_yield and or not", tag::cxx_jump, true},
    {"try", tag::try_, true},
    {"catch", tag::catch_, true},
    {"public protected private", tag::access, true},
    {"friend", tag::friend_, true},
    {"namespace", tag::namespace_, true},
    {"using", tag::using_, true},
    {"template", tag::template_, true},
    {"typename", tag::typename_, true},
    {"concept", tag::concept_, true},
    {"requires", tag::requires_, true},
    {"operator", tag::operator_, true},
});

// Sparse, so that most names meet an empty slot.
constexpr size_t slot_count = 1024;

constexpr size_t slot_of(std::string_view word) {
  const auto byte = [&](size_t at) { return static_cast<size_t>(static_cast<unsigned char>(word[at])); };
  return (byte(0) * 131 + byte(word.size() / 2) * 29 + byte(word.size() - 1) * 7 + word.size() * 53) %
         slot_count;
}

constexpr auto keywords = [] {
  std::array<Keyword, slot_count> slots{};
  for (const Keyword& list : keyword_lists) {
    for (size_t begin = 0, end = 0; end <= list.text.size(); ++end) {
      if (end < list.text.size() && list.text[end] != ' ') continue;
      const std::string_view word = list.text.substr(begin, end - begin);
      size_t slot = slot_of(word);
      while (!slots[slot].text.empty()) slot = (slot + 1) % slot_count;
      slots[slot] = {word, list.tag, list.is_cxx_only};
      begin = end + 1;
    }
  }
  return slots;
}();

}  // namespace

Tag tag_of_word(std::string_view word, Dialect dialect) {
  for (size_t slot = slot_of(word); !keywords[slot].text.empty(); slot = (slot + 1) % slot_count) {
    const Keyword& keyword = keywords[slot];
    if (keyword.text == word)
      return keyword.is_cxx_only && dialect == Dialect::c ? Tag{tag::name} : keyword.tag;
  }
  return tag::name;
}

}  // namespace descry::cfamily
