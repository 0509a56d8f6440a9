// The field numbers of scip.proto's messages.
#pragma once

#include <cstdint>

namespace descry::scip {

enum class IndexField : uint32_t { metadata = 1, documents = 2 };
enum class MetadataField : uint32_t { tool = 2, project_root = 3 };
enum class ToolField : uint32_t { name = 1 };
enum class DocumentField : uint32_t { path = 1, occurrences = 2, text = 5, encoding = 6 };
enum class OccurrenceField : uint32_t { range = 1, symbol = 2, roles = 3, line_range = 8, lines_range = 9 };

}  // namespace descry::scip
