// A file's definitions as a list of links. The script also reads it for folding and the current function.
#pragma once

#include <span>
#include <string_view>

#include "html/writer.h"
#include "lang/definition.h"

namespace descry::html {

// Writes nothing if the file defines nothing but locals.
void write_outline(Writer& out, std::span<const lang::Definition> definitions);

// The class that colours a name of this kind. They are OpenGrok's, which its clients read.
std::string_view class_of(lang::Kind kind);

}  // namespace descry::html
