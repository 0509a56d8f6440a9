#include <gmock/gmock.h>

#include <array>
#include <random>

#include "base/unicode.h"
#include "content/encoding.h"
#include "reading.h"

namespace descry::test {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;

// UTF-16 or UTF-32, with a byte-order mark.
std::string widen(const std::u32string& text, int unit_size, bool big_endian) {
  std::string bytes;
  const auto put = [&](uint32_t unit) {
    for (int index = 0; index < unit_size; ++index) {
      bytes += static_cast<char>(unit >> (8 * (big_endian ? unit_size - 1 - index : index)));
    }
  };
  for (const char32_t code : U"\uFEFF" + text) {
    if (unit_size == 2 && code > 0xFFFF) {
      put(0xD800 + ((code - 0x10000) >> 10));
      put(0xDC00 + (code & 0x3FF));
    } else {
      put(code);
    }
  }
  return bytes;
}

std::string narrow(const std::u32string& text) {
  std::string bytes;
  for (const char32_t code : text) append_character(bytes, code);
  return bytes;
}

TEST(Text, CleanUtf8IsNotCopied) {
  const lang::Languages languages;
  const std::string bytes = "int größe;\n";
  std::string buffer;
  const content::Content content = content::read("a.c", bytes, {languages, "latin1"}, buffer);
  EXPECT_EQ(content.text.data(), bytes.data());
  EXPECT_EQ(content.text, bytes);
  EXPECT_EQ(content.language->name(), "c");
  EXPECT_TRUE(content.format.reversible);
}

TEST(Text, Latin1IsDetected) {
  const Reading reading = read("a.properties", "greeting=Gr\xFC\xDF\x65\n");
  EXPECT_EQ(reading.text, "greeting=Grüße\n");
  EXPECT_FALSE(reading.format.reversible);
  EXPECT_EQ(reading.problem, "");
}

TEST(Text, ShiftJisKeepsItsBackslashesAndGainsNone) {
  // The second byte of the last character is a backslash in ASCII.
  const std::string comment = "// \x83\x86\x81\x5B\x83\x55\x81\x5B\x82\xCC\x88\xEA\x97\x97\x95\x5C\n";
  const std::string code = "int next = ~'\\n';\n";
  std::string lead;
  while (lead.size() < 200'000) lead += code;
  EXPECT_EQ(read("a.c", comment + code).text, "// ユーザーの一覧表\n" + code);
  EXPECT_TRUE(read("a.c", lead + comment + code).text == lead + "// ユーザーの一覧表\n" + code);
}

TEST(Text, KoreanIsDetected) {
  EXPECT_EQ(read("a.c", "// \xC6\xC4\xC0\xCF\xC0\xBB \xC0\xD0\xBD\xC0\xB4\xCF\xB4\xD9\n").text,
            "// 파일을 읽습니다\n");
}

TEST(Text, ConfiguredEncodingSettlesWhatIsTooShortToDetect) {
  EXPECT_EQ(read("a.c", "// \x95\x5C\nint next;\n", "Shift_JIS").text, "// 表\nint next;\n");
  EXPECT_EQ(read("a.c", widen(U"é", 2, false), "Shift_JIS").text, "é");
}

TEST(Text, UnknownEncodingKeepsAsciiAndSaysSo) {
  const Reading reading = read("a.txt", "caf\xE9 au lait\n", "klingon");
  EXPECT_EQ(reading.text, "caf\uFFFD au lait\n");
  EXPECT_THAT(reading.problem, HasSubstr("`encoding`"));
}

TEST(Text, KnowsEncodingsByTheirAliases) {
  for (const char* name : {"latin1", "ISO-8859-15", "cp1252", "sjis", "GBK", "utf8"}) {
    EXPECT_TRUE(content::is_known_encoding(name)) << name;
  }
  EXPECT_FALSE(content::is_known_encoding("klingon"));
  EXPECT_FALSE(content::is_known_encoding(""));
}

TEST(Text, LineEndsOfEveryKindBecomeNewlines) {
  for (const char* bytes :
       {"int a;\rint b;\rint c;", "int a;\nint b;\nint c;", "int a;\r\nint b;\r\nint c;"}) {
    const Reading reading = read("a.c", bytes);
    EXPECT_EQ(reading.text, "int a;\nint b;\nint c;");
    EXPECT_TRUE(reading.format.reversible);
  }
}

TEST(Text, LoneReturnIsNoLineEndBesideNewlines) {
  EXPECT_EQ(read("log", "10%\r20%\ndone\r\n").text, "10%\r20%\ndone\n");
}

TEST(Text, NulMeansBinary) {
  for (const std::string& bytes : {"int a;\n\0"s, "\xEF\xBB\xBF\0"s, widen(U"a\0b"s, 2, false)}) {
    const Reading reading = read("a.c", bytes);
    EXPECT_EQ(reading.format.form, ContentForm::binary);
    EXPECT_EQ(reading.text, "");
    EXPECT_EQ(reading.language, "file");
    EXPECT_FALSE(reading.format.reversible);
  }
}

TEST(Text, TextThatBeginsLikeAnArchiveIsText) {
  EXPECT_EQ(read("notes.bz2", "BZh9 begins a bzip2 file\n").format.form, ContentForm::text);
}

TEST(TextProperty, EveryMarkedEncodingAndLineEndGivesTheCleanText) {
  constexpr std::u32string_view alphabet = U"ab \\~é表😀\n";
  for (unsigned seed = 0; seed < 300; ++seed) {
    SCOPED_TRACE(testing::Message() << "seed " << seed);
    std::mt19937 random(seed);
    const std::u32string line_end = std::array{U"\n", U"\r\n", U"\r"}[seed % 3];
    std::u32string clean;
    std::u32string saved;
    for (size_t count = random() % (seed < 290 ? 40 : 5000); count > 0; --count) {
      clean += alphabet[random() % alphabet.size()];
      saved += clean.back() == '\n' ? line_end : clean.substr(clean.size() - 1);
    }
    for (const std::string& bytes : {narrow(saved), narrow(U"\uFEFF" + saved), widen(saved, 2, false),
                                     widen(saved, 2, true), widen(saved, 4, false), widen(saved, 4, true)}) {
      ASSERT_EQ(read("a.txt", bytes).text, narrow(clean));
    }
  }
}

TEST(TextProperty, AnyBytesGiveValidTextThatIsReversibleExactlyWhenItSaysSo) {
  const std::array pieces{"a"s,  "\n"s,   "\r"s,   "\r\n"s, "\r\n"s,     "é"s,       "\xEF\xBB\xBF"s,
                          "\0"s, "\xE9"s, "\x95"s, "\\"s,   "\xFF\xFE"s, "\xFE\xFF"s};
  for (unsigned seed = 0; seed < 3000; ++seed) {
    SCOPED_TRACE(testing::Message() << "seed " << seed);
    std::mt19937 random(seed);
    const size_t choices = seed % 4 == 0 ? pieces.size() : 7;
    std::string bytes;
    for (size_t count = random() % 8; count > 0; --count) bytes += pieces[random() % choices];
    const Reading reading = read("a.txt", bytes);
    ASSERT_TRUE(is_valid_utf8(reading.text));
    ASSERT_EQ(reading.text.find('\0'), std::string::npos);
    ASSERT_EQ(reading.format.reversible, restore_bytes(reading.text, reading.format) == bytes);
  }
}

TEST(TextProperty, AsciiLinesSurviveWhateverIsDetected) {
  for (unsigned seed = 0; seed < 500; ++seed) {
    SCOPED_TRACE(testing::Message() << "seed " << seed);
    std::mt19937 random(seed);
    std::string bytes = "// ";
    for (size_t count = 1 + (random() % 30); count > 0; --count) bytes += static_cast<char>(0x80 | random());
    const std::string code = "\nint next[2] = {~'\\0', a | b};\n";
    ASSERT_THAT(read("a.c", bytes + code).text, testing::EndsWith(code));
  }
}

}  // namespace
}  // namespace descry::test
