// Files at revisions, for the operations that have already opened a subject.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "history/access.h"

namespace descry::history {

// As the indexer would decode these bytes.
Version decode(const service::Session& session, std::string_view path, std::string bytes);

// The repository's copy; nothing if the subject's revision has no such file.
std::optional<Version> committed_version(const Subject& file);

}  // namespace descry::history
