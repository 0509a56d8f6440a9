// What a token is to the reader. Punctuation is its own character; words fall into the few classes that
// matter for finding names.
#pragma once

#include <cstdint>
#include <string_view>

namespace descry::cfamily {

enum class Dialect : uint8_t { c, cxx, objective_c };

using Tag = uint8_t;

namespace tag {
enum : Tag {
  end = 0,
  name = 128,
  number,
  string,
  value,  // true, nullptr, sizeof, a cast: only an expression holds it.
  scope,  // ::
  arrow,
  ellipsis,
  logical_and,
  other_operator,

  builtin_type,
  type_of,    // Its brackets make a type.
  qualifier,  // May also follow a function's parameters.
  specifier,
  attribute,  // With or without brackets.
  static_,
  extern_,
  typedef_,
  class_key,  // class, struct, union
  enum_,

  if_,
  else_,
  loop,  // for, while, switch
  do_,
  case_,
  jump,  // Begins a statement that declares nothing.

  // From here on, these are ordinary names in C.
  cxx_jump,
  try_,
  catch_,
  access,
  friend_,
  namespace_,
  using_,
  template_,
  typename_,
  concept_,
  requires_,
  operator_,
};
}  // namespace tag

constexpr bool is_opener(Tag tag) { return tag == '(' || tag == '[' || tag == '{'; }
// The end of the text closes it.
constexpr bool is_closer(Tag tag) { return tag == ')' || tag == ']' || tag == '}' || tag == tag::end; }
constexpr bool is_word(Tag tag) { return tag == tag::name || tag >= tag::builtin_type; }
constexpr bool is_pointer(Tag tag) {
  return tag == '*' || tag == '&' || tag == '^' || tag == tag::logical_and;
}
constexpr bool is_control(Tag tag) { return tag >= tag::if_ && tag <= tag::jump; }

Tag tag_of_word(std::string_view word, Dialect dialect);

}  // namespace descry::cfamily
