// How pages name a symbol and link to it.
#pragma once

#include <string>
#include <string_view>

#include "html/links.h"
#include "html/writer.h"
#include "navigation/navigation.h"

namespace descry::web {

// Its line in its file.
std::string source_url(const html::Links& links, const navigation::Symbol& symbol);
// Its own page, showing references or, by name, one of its relations.
std::string symbol_url(const html::Links& links, const navigation::Symbol& symbol,
                       std::string_view view = {});

// "Value::getType(int) function", coloured by kind.
void write_signature(html::Writer& out, const navigation::Symbol& symbol);
// A link to its line, with its signature and place.
void write_symbol_choice(html::Writer& out, const html::Links& links, const navigation::Symbol& symbol);

}  // namespace descry::web
