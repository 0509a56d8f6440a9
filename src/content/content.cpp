#include "content/content.h"

#include <array>
#include <optional>

#include "base/error.h"
#include "base/unicode.h"
#include "content/archive_reader.h"
#include "content/class_file.h"
#include "content/decode.h"
#include "content/elf_file.h"
#include "content/encoding.h"

namespace descry::content {
namespace {

using namespace std::string_view_literals;

struct PackedFormat {
  Packing packing;
  std::string_view language;
  std::string_view signature;
  size_t offset = 0;
  std::string_view extension;  // What compressing adds to a name.
};

constexpr std::array<PackedFormat, 8> packed_formats{{
    {Packing::gzip, "gzip", "\x1F\x8B\x08", 0, ".gz"},
    {Packing::bzip2, "bzip2", "BZh", 0, ".bz2"},
    {Packing::xz, "xz", "\xFD\x37zXZ\0"sv, 0, ".xz"},
    {Packing::zstd, "zstd", "\x28\xB5\x2F\xFD", 0, ".zst"},
    {Packing::zip, "zip", "PK\3\4"},
    {Packing::zip, "zip", "PK\5\6"},
    {Packing::tar, "tar", "ustar\0"sv, 257},
    {Packing::tar, "tar", "ustar  \0"sv, 257},
}};

bool has_at(std::string_view bytes, size_t offset, std::string_view signature) {
  return offset <= bytes.size() && bytes.substr(offset).starts_with(signature);
}

const PackedFormat* packed_format_of(std::string_view bytes) {
  for (const PackedFormat& format : packed_formats) {
    if (!has_at(bytes, format.offset, format.signature)) continue;
    // Text can begin "BZh" too, but then no block or end mark follows.
    if (format.packing != Packing::bzip2 || has_at(bytes, 4, "1AY&SY") || has_at(bytes, 4, "\x17rE8P\x90")) {
      return &format;
    }
  }
  return nullptr;
}

bool is_elf(std::string_view bytes) { return bytes.starts_with("\177ELF"); }

bool is_java_archive(std::string_view path) {
  return path.ends_with(".jar") || path.ends_with(".war") || path.ends_with(".ear");
}

// Reads one file, layer by layer. Damage or a limit ends a layer early, and what came before is kept.
class FileReader {
 public:
  FileReader(size_t file_size, const ReadOptions& options, std::string& buffer)
      : options_(options), buffer_(buffer), budget_(file_size) {}

  Content read(std::string_view path, std::string_view bytes) {
    Content content = read_layer(path, bytes);
    if (!problem_.empty()) content.problem = to_valid_utf8(problem_);
    return content;
  }

 private:
  Content read_layer(std::string_view path, std::string_view bytes) {
    if (const PackedFormat* format = packed_format_of(bytes)) return read_packed(path, bytes, *format);
    if (is_elf(bytes)) return read_binary(bytes, list_elf, "UTF-8", "elf");
    if (is_class_file(bytes)) return read_binary(bytes, list_class_file, "CESU-8", "javaclass");
    return read_text(path, bytes);
  }

  Content read_text(std::string_view path, std::string_view bytes) {
    Content content = without_text("file");
    attempt([&] { content = decode(bytes, options_.encoding, buffer_); });
    content.language = content.format.form == ContentForm::text
                           ? &options_.languages.detect(path, content.text)
                           : &options_.languages.named("file");
    return content;
  }

  Content read_binary(std::string_view bytes, void (*list)(std::string_view, Listing&),
                      std::string_view encoding, std::string_view language) {
    Listing listing(budget_);
    attempt([&] { list(bytes, listing); });
    buffer_ = to_utf8(listing.take(), encoding);
    return buffer_.empty() ? without_text(language) : rendered(buffer_, options_.languages.named(language));
  }

  Content read_packed(std::string_view path, std::string_view bytes, const PackedFormat& format) {
    Listing names(budget_);
    std::optional<std::string> contents;
    std::string_view language = format.language;
    const bool is_whole = attempt([&] {
      ArchiveReader reader(bytes, format.packing);
      if (reader.has_entries()) {
        language = format.packing != Packing::zip ? "tar" : is_java_archive(path) ? "jar" : "zip";
        reader.list_entries(names);
      } else {
        budget_.enter_layer();
        reader.unpack(budget_, contents.emplace());
      }
    });
    if (!contents) return read_names(names.take(), language);

    // Half a character at the end would make UTF-8 look like another encoding.
    if (!is_whole) {
      while (!contents->empty() && !is_ascii(contents->back())) contents->pop_back();
    }
    if (path.ends_with(format.extension)) path.remove_suffix(format.extension.size());
    const Content inner = read_layer(path, *contents);
    if (inner.format.form == ContentForm::binary) return without_text(language);
    if (problem_.empty()) problem_ = inner.problem;
    return rendered(inner.text, *inner.language);
  }

  // Archives do not always say how their names are encoded.
  Content read_names(const std::string& names, std::string_view language) {
    const std::string_view text = read_text({}, names).text;
    return text.empty() ? without_text(language) : rendered(text, options_.languages.named(language));
  }

  // Whether the step ran to its end. The first failure is the one to report; later ones follow from it.
  bool attempt(const auto& step) {
    try {
      step();
      return true;
    } catch (const Error& error) {
      // No fault of the file's, so it must not be stored as damaged.
      if (error.kind() == ErrorKind::unavailable) throw;
      if (problem_.empty()) problem_ = error.what();
      return false;
    }
  }

  Content rendered(std::string_view text, const lang::Language& language) {
    if (text.data() != buffer_.data()) buffer_ = text;
    return {buffer_, {.form = ContentForm::rendered, .reversible = false}, &language};
  }

  Content without_text(std::string_view language) const {
    return {{}, {.form = ContentForm::binary, .reversible = false}, &options_.languages.named(language)};
  }

  const ReadOptions& options_;
  std::string& buffer_;
  Budget budget_;
  std::string problem_;
};

}  // namespace

Content read(std::string_view path, std::string_view bytes, const ReadOptions& options, std::string& buffer) {
  return FileReader(bytes.size(), options, buffer).read(path, bytes);
}

}  // namespace descry::content
