// A search as its URL states it.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "syntax/parser.h"
#include "web/visit.h"

namespace descry::web {

struct BoxField {
  syntax::Box box;
  std::string_view label;
};

// OpenGrok's boxes. Each one's parameter is its syntax::name_of().
constexpr std::array<BoxField, 6> box_fields{{{syntax::Box::full, "Full text"},
                                              {syntax::Box::defs, "Definition"},
                                              {syntax::Box::refs, "Symbol"},
                                              {syntax::Box::path, "File path"},
                                              {syntax::Box::hist, "History"},
                                              {syntax::Box::type, "Type"}}};

syntax::Input read_input(const http::Request& request);
// The parameters that read_input() reads back.
http::Pairs parameters_of(const syntax::Input& input);
// What was typed, on one line, for titles.
std::string summary_of(const syntax::Input& input);

// The first page of this search, with some parameters changed; an empty value takes one away.
std::string changed_search(const Visit& visit, const http::Pairs& changes);

}  // namespace descry::web
