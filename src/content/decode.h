// The bytes of a text file in, UTF-8 with "\n" line ends out.
#pragma once

#include <string>
#include <string_view>

#include "content/content.h"

namespace descry::content {

// Fills in everything but the language. Bytes that hold a NUL character are binary. Unlike read(), it never
// looks inside archives and the like. `encoding` is as in ReadOptions; `bytes` must not lie in `buffer`.
Content decode(std::string_view bytes, std::string_view encoding, std::string& buffer);

}  // namespace descry::content
