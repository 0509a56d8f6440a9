// The bundled contents of assets/. The build writes the definitions: see embed.cmake.
#pragma once

#include <string_view>

namespace descry::web::embedded {

std::string_view script();
std::string_view stylesheet();
std::string_view icon();
// A hash of the three.
std::string_view version();

}  // namespace descry::web::embedded
