#include "scip/reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <boost/url/pct_string_view.hpp>
#include <protozero/pbf_message.hpp>

#include "base/error.h"
#include "scip/fields.h"

namespace descry::scip {
namespace {

using protozero::pbf_message;

template <class Field>
constexpr uint32_t as_bytes(Field field) {
  return protozero::tag_and_type(field, protozero::pbf_wire_type::length_delimited);
}

template <class Field>
constexpr uint32_t as_number(Field field) {
  return protozero::tag_and_type(field, protozero::pbf_wire_type::varint);
}

std::string_view take_bytes(protozero::pbf_reader& message) {
  const protozero::data_view view = message.get_view();
  return {view.data(), view.size()};
}

template <class Field>
std::string_view find_bytes(std::string_view encoded, Field field) {
  pbf_message<Field> message(encoded.data(), encoded.size());
  return message.next(field, protozero::pbf_wire_type::length_delimited) ? take_bytes(message) : "";
}

std::string path_of_uri(std::string_view uri) {
  if (uri.starts_with("file:")) uri.remove_prefix(std::string_view("file:").size());
  if (uri.starts_with("//")) uri.remove_prefix(std::min(uri.find('/', 2), uri.size()));
  // Some tools do not escape the path.
  const auto escaped = boost::urls::make_pct_string_view(uri);
  return escaped ? escaped->decode() : std::string(uri);
}

// A line, a column, perhaps another line, and a column.
struct Numbers {
  std::array<int32_t, 4> values{};
  size_t size = 0;

  void add(int32_t number) {
    if (size < values.size()) values[size] = number;
    ++size;
  }
};

// Newer tools write a range as a message, whose fields are the older list's numbers in order.
Numbers decode_range(protozero::pbf_reader message, size_t size) {
  Numbers range{.size = size};
  while (message.next()) {
    if (message.tag() <= size && message.wire_type() == protozero::pbf_wire_type::varint) {
      range.values[message.tag() - 1] = message.get_int32();
    } else {
      message.skip();
    }
  }
  return range;
}

void add_occurrence(std::string_view encoded, std::vector<Occurrence>& occurrences) {
  Occurrence occurrence;
  Numbers listed;
  Numbers typed;
  for (pbf_message<OccurrenceField> message(encoded.data(), encoded.size()); message.next();) {
    switch (message.tag_and_type()) {
      case as_bytes(OccurrenceField::range):
        for (const int32_t number : message.get_packed_int32()) listed.add(number);
        break;
      case as_number(OccurrenceField::range): listed.add(message.get_int32()); break;
      case as_bytes(OccurrenceField::line_range): typed = decode_range(message.get_message(), 3); break;
      case as_bytes(OccurrenceField::lines_range): typed = decode_range(message.get_message(), 4); break;
      case as_bytes(OccurrenceField::symbol): occurrence.symbol = take_bytes(message); break;
      case as_number(OccurrenceField::roles): occurrence.roles = message.get_uint32(); break;
      default: message.skip();
    }
  }
  const auto& [range, size] = typed.size > 0 ? typed : listed;
  const bool is_on_one_line = size == 3 || (size == 4 && range[0] == range[2]);
  if (!is_on_one_line || occurrence.symbol.empty()) return;
  if (range[0] < 0 || range[1] < 0 || range[size - 1] <= range[1]) return;
  occurrence.line = range[0];
  occurrence.begin = range[1];
  occurrence.end = range[size - 1];
  occurrences.push_back(occurrence);
}

Document decode_document(std::string_view encoded) {
  Document document;
  for (pbf_message<DocumentField> message(encoded.data(), encoded.size()); message.next();) {
    switch (message.tag_and_type()) {
      case as_bytes(DocumentField::path): document.path = take_bytes(message); break;
      case as_bytes(DocumentField::text): document.text = take_bytes(message); break;
      case as_bytes(DocumentField::occurrences):
        add_occurrence(take_bytes(message), document.occurrences);
        break;
      case as_number(DocumentField::encoding):
        if (const uint32_t number = message.get_uint32(); number <= static_cast<uint32_t>(Encoding::utf32))
          document.encoding = static_cast<Encoding>(number);
        break;
      default: message.skip();
    }
  }
  return document;
}

}  // namespace

Reader::Reader(std::string_view bytes, std::string name) : bytes_(bytes), name_(std::move(name)) {
  try {
    pbf_message<IndexField> index(bytes.data(), bytes.size());
    if (index.next() && index.tag_and_type() == as_bytes(IndexField::metadata)) {
      project_root_ = path_of_uri(find_bytes(take_bytes(index), MetadataField::project_root));
      return;
    }
  } catch (const protozero::exception&) {
    refuse("is not a SCIP index");
  }
  refuse(bytes.empty() ? "is empty" : "is not a SCIP index");
}

void Reader::refuse(std::string_view problem) const {
  throw Error(
      ErrorKind::invalid_input,
      fmt::format("{} {}; name the whole, uncompressed file that a SCIP indexer wrote", name_, problem));
}

void Reader::for_each_message(const std::function<void(std::string_view)>& visit) const {
  try {
    pbf_message<IndexField> index(bytes_.data(), bytes_.size());
    while (index.next(IndexField::documents, protozero::pbf_wire_type::length_delimited))
      visit(take_bytes(index));
  } catch (const protozero::exception&) {
    refuse("is cut short or damaged");
  }
}

void Reader::for_each_path(const std::function<void(std::string_view)>& visit) const {
  for_each_message([&](std::string_view encoded) { visit(find_bytes(encoded, DocumentField::path)); });
}

void Reader::for_each_document(const std::function<void(Document&)>& visit) const {
  for_each_message([&](std::string_view encoded) {
    Document document = decode_document(encoded);
    visit(document);
  });
}

}  // namespace descry::scip
