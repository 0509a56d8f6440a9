#include "web/symbol_links.h"

#include <fmt/core.h>

#include "html/outline.h"

namespace descry::web {

std::string source_url(const html::Links& links, const navigation::Symbol& symbol) {
  return links.at(symbol.position.revision).file(symbol.position.path, symbol.position.line);
}

std::string symbol_url(const html::Links& links, const navigation::Symbol& symbol, std::string_view view) {
  const navigation::Position& position = symbol.position;
  return links.at(position.revision)
      .to_path("symbol", position.path,
               {{"at", fmt::format("{}.{}", position.line, position.column)},
                {"name", symbol.name},
                {"view", std::string(view)}});
}

void write_signature(html::Writer& out, const navigation::Symbol& symbol) {
  const bool lists_bases = !symbol.signature.empty() && !symbol.signature.starts_with('(');
  out.write(R"(<code><span class="{}">{}</span>{}{}</code> <i>{}</i>)", html::class_of(symbol.kind),
            navigation::qualified_name(symbol), html::when(lists_bases, " : "), symbol.signature,
            lang::name_of(symbol.kind));
}

void write_symbol_choice(html::Writer& out, const html::Links& links, const navigation::Symbol& symbol) {
  out.write(R"(<a href="{}">)", source_url(links, symbol));
  write_signature(out, symbol);
  out.write(" <small>{}:{}</small></a>", symbol.position.path, symbol.position.line);
}

}  // namespace descry::web
