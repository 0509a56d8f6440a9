#include <gmock/gmock.h>

#include <initializer_list>
#include <random>

#include "base/file.h"
#include "base/unicode.h"
#include "reading.h"

extern "C" const char* descry_sample_symbol() { return "a sample string, größer"; }

namespace descry::test {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;

std::string shorts(std::initializer_list<size_t> values) {
  std::string bytes;
  for (const size_t value : values) bytes += {static_cast<char>(value >> 8), static_cast<char>(value)};
  return bytes;
}

std::string text_constant(const std::string& text) { return "\1" + shorts({text.size()}) + text; }

std::string sample_class() {
  std::string bytes = "\xCA\xFE\xBA\xBE" + shorts({0, 65, 17});
  bytes += text_constant("shop/Cart") + "\7" + shorts({1});                 // Constants 1 and 2.
  bytes += text_constant("java/lang/Object") + "\7" + shorts({3});          // 3, 4
  bytes += "\5" + shorts({0, 0, 0, 42});                                    // 5, and 6: a long takes two.
  bytes += text_constant("total") + text_constant("[[J");                   // 7, 8
  bytes += text_constant("add") + text_constant("(Ljava/lang/String;I)Z");  // 9, 10
  bytes += "\14" + shorts({9, 10}) + "\12" + shorts({2, 11});               // 11, 12
  bytes += text_constant("full \xED\xA0\xBD\xED\xB8\x80") + "\10" + shorts({13});  // 13, 14
  bytes += text_constant("java/io/Closeable") + "\7" + shorts({15});               // 15, 16
  bytes += shorts({0x21, 2, 4, 1, 16});             // The class, its parent and one interface.
  bytes += shorts({1, 0x1A, 7, 8, 1, 7, 0, 2, 0});  // One field, with one attribute.
  return bytes + shorts({1, 0x01, 9, 10, 0});       // One method.
}

TEST(ClassFile, ReadsAsDeclarations) {
  const Reading reading = read("Cart.class", sample_class());
  EXPECT_EQ(reading.text, R"(public class shop.Cart
  extends java.lang.Object
  implements java.io.Closeable

# Fields
private static final long[][] total

# Methods
public boolean add(java.lang.String, int)

# References
shop.Cart
java.lang.Object
shop.Cart.add
java.io.Closeable

# Strings
full 😀
)");
  EXPECT_EQ(reading.language, "javaclass");
  EXPECT_EQ(reading.format.form, ContentForm::rendered);
}

TEST(ClassFile, EveryTruncationIsReported) {
  const std::string bytes = sample_class();
  for (size_t size = 8; size < bytes.size(); ++size) {
    ASSERT_THAT(read("Cart.class", bytes.substr(0, size)).problem, HasSubstr("ends too soon")) << size;
  }
}

TEST(ClassFile, UniversalMachOIsNotOne) {
  const Reading reading = read("tool", "\xCA\xFE\xBA\xBE" + shorts({0, 2, 0x100, 7}));
  EXPECT_EQ(reading.language, "file");
  EXPECT_EQ(reading.problem, "");
}

TEST(ClassFileProperty, DamageNeverThrowsOrGivesInvalidText) {
  for (unsigned seed = 0; seed < 2000; ++seed) {
    std::mt19937 random(seed);
    std::string bytes = sample_class();
    bytes[random() % bytes.size()] = static_cast<char>(random());
    ASSERT_TRUE(is_valid_utf8(read("Cart.class", bytes).text)) << "seed " << seed;
  }
}

TEST(Elf, ReadsAsSymbolsAndStrings) {
  const Reading reading = read("program", read_file("/proc/self/exe"));
  const size_t strings = reading.text.find("\n\n# Strings\n");
  ASSERT_NE(strings, std::string::npos);
  EXPECT_TRUE(reading.text.starts_with("# Symbols\n"));
  EXPECT_LT(reading.text.find("\ndescry_sample_symbol\n"), strings);
  EXPECT_NE(reading.text.find(descry_sample_symbol() + "\n"s, strings), std::string::npos);
  EXPECT_EQ(reading.language, "elf");
  EXPECT_EQ(reading.problem, "");
}

TEST(Elf, DamageIsReported) {
  const Reading reading = read("program", "\177ELF\2\1\1\0"s);
  EXPECT_EQ(reading.format.form, ContentForm::binary);
  EXPECT_EQ(reading.language, "elf");
  EXPECT_THAT(reading.problem, HasSubstr("header is damaged"));
  EXPECT_THAT(read("program", read_file("/proc/self/exe").substr(0, 9000)).problem,
              HasSubstr("ends too soon"));
}

}  // namespace
}  // namespace descry::test
