#include "scip/writer.h"

#include <array>
#include <boost/url/encode.hpp>
#include <boost/url/rfc/pchars.hpp>
#include <protozero/pbf_builder.hpp>

#include "scip/fields.h"

namespace descry::scip {

using protozero::pbf_builder;

// A builder completes its message when it is destroyed, hence the inner blocks.

std::string encode_header(std::string_view tool, std::string_view project_root) {
  std::string bytes;
  {
    pbf_builder<IndexField> index(bytes);
    pbf_builder<MetadataField> metadata(index, IndexField::metadata);
    metadata.add_string(MetadataField::project_root,
                        "file://" + boost::urls::encode(project_root, boost::urls::pchars + '/'));
    pbf_builder<ToolField>(metadata, MetadataField::tool)
        .add_string(ToolField::name, tool.data(), tool.size());
  }
  return bytes;
}

std::string encode(const Document& document) {
  std::string bytes;
  {
    pbf_builder<IndexField> index(bytes);
    pbf_builder<DocumentField> message(index, IndexField::documents);
    message.add_string(DocumentField::path, document.path.data(), document.path.size());
    message.add_enum(DocumentField::encoding, static_cast<int32_t>(document.encoding));
    if (!document.text.empty())
      message.add_string(DocumentField::text, document.text.data(), document.text.size());
    for (const Occurrence& occurrence : document.occurrences) {
      pbf_builder<OccurrenceField> fields(message, DocumentField::occurrences);
      const std::array range{occurrence.line, occurrence.begin, occurrence.end};
      fields.add_packed_uint32(OccurrenceField::range, range.begin(), range.end());
      fields.add_string(OccurrenceField::symbol, occurrence.symbol.data(), occurrence.symbol.size());
      if (occurrence.roles != 0) fields.add_uint32(OccurrenceField::roles, occurrence.roles);
    }
  }
  return bytes;
}

}  // namespace descry::scip
