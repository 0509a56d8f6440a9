// Java class files, as chapter 4 of the Java Virtual Machine Specification defines them.
#pragma once

#include <string_view>

#include "content/listing.h"

namespace descry::content {

// Mach-O's universal binaries begin with the same magic number; this tells the two apart.
bool is_class_file(std::string_view bytes);

// Lists the class and its members as Java declarations, then the names it refers to and its strings,
// in CESU-8 as the file has them. Damage throws `invalid_input`.
void list_class_file(std::string_view bytes, Listing& listing);

}  // namespace descry::content
