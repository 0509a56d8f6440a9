#include <archive.h>
#include <archive_entry.h>
#include <gmock/gmock.h>

#include <random>
#include <utility>
#include <vector>

#include "base/unicode.h"
#include "content/budget.h"
#include "reading.h"

namespace descry::test {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;
using Entries = std::vector<std::pair<std::string, std::string>>;

std::string pack(const char* format, const char* filter, const Entries& entries) {
  std::string bytes;
  archive* writer = archive_write_new();
  archive_write_set_format_by_name(writer, format);
  if (filter != nullptr) archive_write_add_filter_by_name(writer, filter);
  archive_write_set_bytes_in_last_block(writer, 1);
  const auto append = [](archive*, void* target, const void* data, size_t size) {
    static_cast<std::string*>(target)->append(static_cast<const char*>(data), size);
    return static_cast<la_ssize_t>(size);
  };
  EXPECT_EQ(archive_write_open(writer, &bytes, nullptr, append, nullptr), ARCHIVE_OK);
  for (const auto& [name, contents] : entries) {
    archive_entry* entry = archive_entry_new();
    archive_entry_set_pathname(entry, name.c_str());
    archive_entry_set_filetype(entry, AE_IFREG);
    archive_entry_set_size(entry, contents.size());
    archive_write_header(writer, entry);
    archive_write_data(writer, contents.data(), contents.size());
    archive_entry_free(entry);
  }
  archive_write_free(writer);
  return bytes;
}

std::string compress(const char* filter, const std::string& contents) {
  return pack("raw", filter, {{"", contents}});
}

std::string noise(size_t size) {
  std::mt19937 random(size);
  std::string text;
  while (text.size() < size) text += std::to_string(random()) + " é\n";
  return text;
}

Entries two_entries() { return {{"src/größe.c", "int hidden;"}, {"two\nlines", ""}}; }
constexpr std::string_view two_names = "src/größe.c\ntwo lines\n";

TEST(Compressed, IsItsContentsInTheLanguageOfItsInnerName) {
  for (const auto& [filter, path] :
       Entries{{"gzip", "a.py.gz"}, {"bzip2", "a.py.bz2"}, {"xz", "a.py.xz"}, {"zstd", "a.py.zst"}}) {
    SCOPED_TRACE(filter);
    const Reading reading = read(path, compress(filter.c_str(), "a = 'Gr\xFC\xDF\x65'\r\n"), "latin1");
    EXPECT_EQ(reading.text, "a = 'Grüße'\n");
    EXPECT_EQ(reading.language, "python");
    EXPECT_EQ(reading.format.form, ContentForm::rendered);
    EXPECT_FALSE(reading.format.reversible);
    EXPECT_EQ(reading.problem, "");
    EXPECT_EQ(read(path, compress(filter.c_str(), "")).problem, "");
  }
}

TEST(Compressed, BinaryContentsLeaveNoText) {
  const Reading reading = read("a.bin.xz", compress("xz", "a\0b"s));
  EXPECT_EQ(reading.format.form, ContentForm::binary);
  EXPECT_EQ(reading.language, "xz");
  EXPECT_EQ(reading.problem, "");
}

TEST(Compressed, TruncatedFileKeepsItsStart) {
  const std::string text = noise(400'000);
  const std::string bytes = compress("gzip", text);
  const Reading reading = read("a.gz", bytes.substr(0, bytes.size() / 2));
  EXPECT_GT(reading.text.size(), 100'000);
  EXPECT_TRUE(text.starts_with(reading.text));
  EXPECT_THAT(reading.problem, HasSubstr("cannot unpack"));
}

TEST(Compressed, RatioIsLimited) {
  const Reading reading =
      read("a.zst", compress("zstd", std::string(content::Budget::min_allowance * 2, 'a')));
  EXPECT_THAT(reading.problem, HasSubstr("250 times"));
  EXPECT_EQ(reading.text.size(), content::Budget::min_allowance);
}

TEST(Compressed, SizeIsLimited) {
  const Reading reading =
      read("a.zst", compress("zstd", noise(1 << 20) + std::string(content::Budget::max_held, 'a')));
  EXPECT_THAT(reading.problem, HasSubstr("64 MiB"));
  EXPECT_LE(reading.text.size(), content::Budget::max_held);
}

TEST(Compressed, DepthIsLimited) {
  const std::string three_layers = compress("gzip", compress("gzip", compress("xz", "needle\n")));
  EXPECT_EQ(read("a.xz.gz.gz", three_layers).text, "needle\n");
  const Reading reading = read("a.gz", compress("gzip", three_layers));
  EXPECT_EQ(reading.text, "");
  EXPECT_THAT(reading.problem, HasSubstr("3 layers"));
}

TEST(Archive, IsItsEntryNames) {
  struct Case {
    const char* path;
    const char* format;
    const char* filter;
    const char* language;
  };
  for (const Case& one : {Case{"a.zip", "zip", nullptr, "zip"}, Case{"a.jar", "zip", nullptr, "jar"},
                          Case{"a.tar", "ustar", nullptr, "tar"}, Case{"a.tgz", "gnutar", "gzip", "tar"},
                          Case{"a.tar.xz", "pax", "xz", "tar"}}) {
    SCOPED_TRACE(one.path);
    const Reading reading = read(one.path, pack(one.format, one.filter, two_entries()));
    EXPECT_EQ(reading.text, two_names);
    EXPECT_EQ(reading.language, one.language);
    EXPECT_EQ(reading.format.form, ContentForm::rendered);
    EXPECT_EQ(reading.problem, "");
  }
}

TEST(Archive, ZipNamesMarkedAsUtf8NeedNoLocale) {
  std::string bytes = pack("zip", nullptr, {{"表.txt", ""}});
  // Bit 11 of the flags, in the entry's header and in the directory.
  bytes[7] |= 8;
  bytes[bytes.find("PK\1\2") + 9] |= 8;
  EXPECT_EQ(read("a.zip", bytes).text, "表.txt\n");
}

TEST(Archive, EmptyZipHasNoProblem) { EXPECT_EQ(read("a.zip", pack("zip", nullptr, {})).problem, ""); }

TEST(Archive, PassingOverEntriesCountsAgainstTheLimit) {
  const std::string large(content::Budget::min_allowance * 2, '\0');
  const Reading reading = read("a.tar.zst", pack("ustar", "zstd", {{"first", large}, {"second", ""}}));
  EXPECT_EQ(reading.text, "first\n");
  EXPECT_THAT(reading.problem, HasSubstr("250 times"));
}

TEST(ArchiveProperty, DamageNeverThrowsOrGivesInvalidText) {
  const std::vector<std::string> archives{
      pack("zip", nullptr, two_entries()), pack("ustar", "gzip", two_entries()),
      pack("pax", nullptr, two_entries()), compress("bzip2", noise(300)),
      compress("xz", noise(300)),          compress("zstd", noise(300))};
  for (unsigned seed = 0; seed < 600; ++seed) {
    SCOPED_TRACE(testing::Message() << "seed " << seed);
    std::mt19937 random(seed);
    std::string bytes = archives[seed % archives.size()];
    bytes[random() % bytes.size()] = static_cast<char>(random());
    if (random() % 2 == 0) bytes.resize(random() % bytes.size());
    const Reading reading = read("a", bytes);
    ASSERT_TRUE(is_valid_utf8(reading.text));
    ASSERT_EQ(reading.text.find('\0'), std::string::npos);
  }
}

}  // namespace
}  // namespace descry::test
