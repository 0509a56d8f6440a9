#include <fmt/core.h>

#include <random>

#include "golden.h"
#include "lang/lexer_tables.h"
#include "pieces.h"

namespace descry::lang {
namespace {

class Lexer : public testing::Test {
 protected:
  // Each token, with a letter for its kind.
  std::string spell(std::string_view language, std::string_view text) const {
    std::string spelled;
    for (const Token& token : tokenize(languages.named(language), text)) {
      spelled += fmt::format("{}{}:{}", spelled.empty() ? "" : " ", "cshiknp"[static_cast<int>(token.kind)],
                             text.substr(token.begin, token.end - token.begin));
    }
    return spelled;
  }

  Languages languages;
};

// The text, with ‹comments›, «strings» and ⟨includes⟩ marked.
std::string marked(const test::Sample& sample) {
  std::string text;
  size_t at = 0;
  for (const Token& token : tokenize(*sample.language, sample.text)) {
    if (token.kind > TokenKind::include) continue;
    const auto [open, close] = token.kind == TokenKind::comment  ? std::pair("‹", "›")
                               : token.kind == TokenKind::string ? std::pair("«", "»")
                                                                 : std::pair("⟨", "⟩");
    text += sample.text.substr(at, token.begin - at) + open +
            sample.text.substr(token.begin, token.end - token.begin) + close;
    at = token.end;
  }
  return text + sample.text.substr(at);
}

TEST_F(Lexer, FindsTheRegionsOfEachSample) {
  std::string all;
  for (const test::Sample& sample : test::read_samples(languages))
    all += "==== " + sample.file_name + "\n" + marked(sample);
  test::expect_file_holds("regions.golden", all);
}

TEST_F(Lexer, SplitsCode) {
  EXPECT_EQ(spell("cxx", "return x1+1'000.5e-3f;"), "k:return i:x1 p:+ n:1'000.5e-3f p:;");
  EXPECT_EQ(spell("cxx", "0xE+1 1.f"), "n:0xE p:+ n:1 n:1.f");
  EXPECT_EQ(spell("c", " # define S(x) \\\n #x"), "p:# k:define i:S p:( i:x p:) p:\\ p:# i:x");
  EXPECT_EQ(spell("rust", "1..2 1.max"), "n:1 p:. p:. n:2 n:1 p:. i:max");
  EXPECT_EQ(spell("python", "größe→名前"), "i:größe p:→ i:名前");
  EXPECT_EQ(spell("lisp", "(set! *a-b* 1)"), "p:( k:set! i:*a-b* n:1 p:)");
  EXPECT_EQ(spell("sql", "Select selected"), "k:Select i:selected");
}

TEST_F(Lexer, AnUnterminatedStringEndsAtItsLine) {
  EXPECT_EQ(spell("c", "\"open\nx"), "s:\"open i:x");
  EXPECT_EQ(spell("python", "f'{a\nb}'"), "s:f'{ i:a i:b p:} s:'");
}

TEST_F(Lexer, KnowsEveryListedKeyword) {
  for (const Language* language : languages.all()) {
    ASSERT_LE(language->description().spans.size(), LexerTables::most_rules / 2) << "leave room for settings";
    for (const std::string_view word : split(language->description().keywords, ' ')) {
      EXPECT_EQ(language->is_keyword(word), !word.empty()) << language->name() << " " << word;
      EXPECT_FALSE(language->is_keyword(std::string(word) + "_q"));
    }
  }
}

// Scraps of a sample, between line ends and the delimiters of its language.
std::string shuffled(const test::Sample& sample, std::mt19937& random) {
  const std::span<const SpanRule> rules = sample.language->description().spans;
  std::string text;
  for (size_t count = random() % 30; count > 0; --count) {
    text += sample.text.substr(random() % sample.text.size(), random() % 24);
    if (random() % 3 == 0) text += random() % 4 == 0 ? "\\\n" : "\n";
    if (rules.empty()) continue;
    const SpanRule& rule = rules[random() % rules.size()];
    text += std::array{rule.open, rule.close, rule.interpolation, std::string_view()}[random() % 4];
  }
  return text;
}

TEST_F(Lexer, PiecesEqualTheWhole) {
  for (const test::Sample& sample : test::read_samples(languages)) {
    EXPECT_EQ(test::lexer_fault(*sample.language, sample.text, 1), "") << sample.file_name;
    for (unsigned seed = 0; seed < 300; ++seed) {
      std::mt19937 random(seed);
      const std::string text = shuffled(sample, random);
      ASSERT_EQ(test::lexer_fault(*sample.language, text, 1 + seed % 3), "")
          << sample.file_name << ", seed " << seed << ":\n"
          << text;
    }
  }
}

TEST_F(Lexer, ASenselessStateCountsAsEmpty) {
  for (LexerState state : {std::string("x"), std::string(40, '\xff'), std::string("\0\0\0\0\0\0", 6)}) {
    std::vector<Token> regions;
    find_regions(languages.named("c"), "a /**/\n", state, regions, 10);
    EXPECT_EQ(regions, (std::vector<Token>{{12, 16, TokenKind::comment}}));
    EXPECT_EQ(state, "");
  }
}

// Quadratic work on any of these would outlast the test's time limit.
TEST_F(Lexer, CopesWithEnormousLines) {
  const std::initializer_list<std::pair<const char*, std::string_view>> cases{
      {"javascript", "(/["}, {"javascript", "`${"}, {"cxx", "1'"}, {"cxx", "R\"a"}, {"swift", "#"},
      {"rust", "/*"},        {"sh", "<<A "},        {"lua", "[="}, {"yaml", ": |"}, {"perl", "q"}};
  for (const auto& [language, unit] : cases) {
    std::string text(unit);
    while (text.size() < 2'000'000) text += text;
    EXPECT_EQ(test::lexer_fault(languages.named(language), text, 1), "") << language << " " << unit;
  }
}

}  // namespace
}  // namespace descry::lang
