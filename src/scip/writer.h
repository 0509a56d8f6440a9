// Writes SCIP. A file is its header followed by any number of documents.
#pragma once

#include <string>

#include "scip/document.h"

namespace descry::scip {

// `project_root` is an absolute path.
std::string encode_header(std::string_view tool, std::string_view project_root);
std::string encode(const Document& document);

}  // namespace descry::scip
