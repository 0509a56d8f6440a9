#include "store/manifest.h"

#include "store/checked_file.h"

namespace descry::store {
namespace {

void put_file_name(std::string& bytes, const FileName& file) {
  put_string(bytes, file.name);
  put_varint(bytes, file.identity);
}

FileName decode_file_name(Decoder& decoder) {
  FileName file{std::string(decoder.string()), decoder.varint()};
  if (file.name.find('/') != std::string::npos) throw_malformed();
  return file;
}

}  // namespace

Manifest load_manifest(const fs::path& path) {
  const CheckedFile file(path);
  file.verify_all();
  Decoder decoder(file.section(0).bytes());
  Manifest manifest;
  manifest.generation = decoder.varint();
  manifest.published_at = static_cast<int64_t>(decoder.varint());
  manifest.source_root = decoder.string();
  manifest.key_seed = decoder.varint();
  manifest.catalog = decode_file_name(decoder);
  manifest.segments.resize(decoder.count());
  for (FileName& segment : manifest.segments) segment = decode_file_name(decoder);
  while (!decoder.done()) {
    const std::string name(decoder.string());
    manifest.remembered[name] = decoder.string();
  }
  return manifest;
}

void save_manifest(const fs::path& path, const Manifest& manifest) {
  std::string bytes;
  put_varint(bytes, manifest.generation);
  put_varint(bytes, manifest.published_at);
  put_string(bytes, manifest.source_root.native());
  put_varint(bytes, manifest.key_seed);
  put_file_name(bytes, manifest.catalog);
  put_varint(bytes, manifest.segments.size());
  for (const FileName& segment : manifest.segments) put_file_name(bytes, segment);
  for (const auto& [name, value] : manifest.remembered) {
    put_string(bytes, name);
    put_string(bytes, value);
  }
  CheckedFileWriter file(path);
  file.add_section(bytes);
  file.commit();
}

}  // namespace descry::store
