#include <fmt/core.h>
#include <gmock/gmock.h>

#include "base/error.h"
#include "exact/placement.h"
#include "scip/reader.h"
#include "scip/symbol.h"
#include "scip/writer.h"

namespace descry::scip {
namespace {

using namespace std::string_literals;

std::vector<Occurrence> occurrences_in(std::string_view bytes) {
  std::vector<Occurrence> all;
  Reader(bytes, "x").for_each_document([&](Document& document) {
    all.insert(all.end(), document.occurrences.begin(), document.occurrences.end());
  });
  return all;
}

std::string field(int number, const std::string& bytes) {
  return std::string{static_cast<char>(number << 3 | 2), static_cast<char>(bytes.size())} + bytes;
}

TEST(Reader, ReadsWhatIsWritten) {
  const Document written{
      "a.c", Encoding::utf16, "", {{300, 4, 9, "local 1", definition_role}, {0, 0, 1, "local 2"}}};
  const std::string bytes = encode_header("test", "/my code/100%") + encode(written);
  EXPECT_EQ(Reader(bytes, "x").project_root(), "/my code/100%");
  EXPECT_EQ(occurrences_in(bytes), written.occurrences);
}

TEST(Reader, ReadsEveryFormOfRange) {
  const auto read = [](const std::string& range) {
    const std::string bytes = field(1, "") + field(2, field(2, range + field(2, "local 1")));
    const std::vector<Occurrence> all = occurrences_in(bytes);
    return all.empty() ? "none" : fmt::format("{} {} {}", all[0].line, all[0].begin, all[0].end);
  };
  EXPECT_EQ(read(field(1, "\1\2\5")), "1 2 5");
  EXPECT_EQ(read(field(1, "\1\2\1\5")), "1 2 5");
  EXPECT_EQ(read("\x08\1\x08\2\x08\5"), "1 2 5");
  EXPECT_EQ(read(field(8, "\x10\2\x18\5") + field(1, "\7\7\11")), "0 2 5");
  EXPECT_EQ(read(field(9, "\x08\1\x10\2\x18\1\x20\5")), "1 2 5");
  for (const std::string& unfit : {"\1\2\3\5"s, "\1\2\2"s, "\1\2"s, "\1\2\1\5\6"s})
    EXPECT_EQ(read(field(1, unfit)), "none");
}

TEST(Reader, RefusesAFileThatIsCutAnywhereInADocument) {
  const std::string header = encode_header("test", "/a");
  const std::string bytes = header + encode({"a.c", Encoding::utf8, "", {{1, 2, 3, "local 1"}}});
  for (size_t size = 0; size < bytes.size(); ++size) {
    if (size == header.size()) continue;
    EXPECT_THROW(occurrences_in(bytes.substr(0, size)), Error) << size;
  }
}

TEST(Symbol, HasALastDescriptor) {
  const auto name = [](std::string_view symbol) {
    return last_descriptor(symbol).value_or(Descriptor{"none"}).name;
  };
  EXPECT_EQ(name("s npm my  pets 1.0 src/`a.ts`/Dog#bark(+1)."), "bark");
  EXPECT_EQ(name("s . . . f().(size)"), "size");
  EXPECT_EQ(name("s . . . List#[T]"), "T");
  EXPECT_EQ(name("s . . . A#`operator ()`(3f)."), "operator ()");
  EXPECT_EQ(last_descriptor("s . . . A#`<init>`().")->owner, "s . . . A#");
  for (const char* malformed : {"local 1", "s . . .", "s . . . ", "s . . . f(", "s . . . `f", "s . . . f"})
    EXPECT_EQ(name(malformed), "none") << malformed;
}

TEST(Placement, CountsColumnsAsTheToolDid) {
  const std::string text = "\"🐈é\" + a + a";
  const auto offset = [&](Encoding encoding, uint32_t column, bool has_mark = false) {
    const auto names =
        exact::place_names({"", encoding, "", {{0, column, column + 1, "s . . . a."}}}, text, has_mark);
    return names && names->size() == 1 ? names->front().offset : 0;
  };
  // Column 11 has an `a` both in bytes and in characters.
  EXPECT_EQ(offset(Encoding::utf8, 11), 11);
  EXPECT_EQ(offset(Encoding::utf32, 11), 15);
  EXPECT_EQ(offset(Encoding::utf16, 8), 11);
  EXPECT_EQ(offset(Encoding::unspecified, 12), 15);
  EXPECT_EQ(offset(Encoding::utf8, 18, true), 15);
  EXPECT_EQ(offset(Encoding::utf16, 9, true), 11);
  EXPECT_EQ(offset(Encoding::utf8, 40), 0);
}

TEST(Placement, ComparesTheTextWhereItIsGiven) {
  const Document document{"", Encoding::utf8, "a\r\nb\r\n", {{0, 0, 1, "s . . . a."}}};
  EXPECT_TRUE(exact::place_names(document, "a\nb\n", false));
  EXPECT_FALSE(exact::place_names(document, "a\nc\n", false));
}

}  // namespace
}  // namespace descry::scip
