// Programs, libraries and object files in ELF, through libelf.
#pragma once

#include <string_view>

#include "content/listing.h"

namespace descry::content {

// Lists each symbol name and each string of its data once. Damage throws `invalid_input`.
void list_elf(std::string_view bytes, Listing& listing);

}  // namespace descry::content
