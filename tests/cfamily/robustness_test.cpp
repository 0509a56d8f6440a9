#include <gtest/gtest.h>

#include <random>
#include <string>

#include "cfamily/token_stream.h"
#include "invariants.h"

namespace descry::cfamily {
namespace {

const std::vector<std::string_view>& pieces() {
  static const std::vector<std::string_view> all = split(
      "(|)|{|}|[|]|<|>|;|,|:|::|=|*|&&|~|->|...|@|-|^|\n|\\\n|a|B|A_B|__unused|TEST|1|\"s\"|/*\n*/"
      "|int|auto|const|"
      "static|extern|typedef|struct|class|enum|namespace|using|template|operator|requires|concept|if|else|"
      "for|"
      "case|return|try|catch|public|interface|end|\n#if 0\n|\n#if A\n|\n#else\n|\n#endif\n|\n#define",
      '|');
  return all;
}

std::string random_code(std::mt19937& random, size_t length) {
  std::string text;
  while (length-- > 0) text.append(pieces()[random() % pieces().size()]).append(" ");
  return text;
}

std::string repeated(std::string_view piece, size_t times) {
  std::string text;
  while (times-- > 0) text += piece;
  return text;
}

TEST(Robustness, AnyTokensGiveWellFormedDefinitions) {
  for (unsigned seed = 0; seed < 20000; ++seed) {
    std::mt19937 random(seed);
    const std::string text = random_code(random, random() % 60);
    for (const std::string_view language : {"c", "cxx", "objective-c"}) {
      ASSERT_TRUE(are_well_formed(definitions_in(text, language), text)) << "seed " << seed << ": " << text;
    }
  }
}

TEST(Robustness, AStreamGivesTheTokensOfTheWholeText) {
  const lang::Languages languages;
  const lang::Language& language = *languages.find("cxx");
  for (unsigned seed = 0; seed < 20; ++seed) {
    std::mt19937 random(seed);
    std::string text;
    for (const std::string& gap : {repeated(" \n", 9000), "/*" + repeated("a\n", 9000) + "*/", std::string()})
      text += random_code(random, random() % 9000) + gap;
    lang::LexerState state;
    std::vector<lang::Token> regions;
    lang::find_regions(language, text, state, regions);
    std::vector<lang::Token> streamed;
    for (TokenStream stream(language, text, regions); stream.has_next();) streamed.push_back(stream.take());
    ASSERT_EQ(streamed, lang::tokenize(language, text)) << "seed " << seed;
  }
}

TEST(Robustness, DeepNestingIsSteppedOver) {
  for (const auto& [opener, closer] : {std::pair{"{", "}"},
                                       {"namespace a {", "}"},
                                       {"struct a {", "};"},
                                       {"x = [](int a = [] {", "}) {};"},
                                       {"if (a) ", ";"},
                                       {"f(", ");"}}) {
    const std::string text = repeated(opener, 50000) + repeated(closer, 50000) + "\nint last;";
    const auto definitions = definitions_in(text);
    ASSERT_FALSE(definitions.empty()) << opener;
    EXPECT_EQ(definitions.back().name, "last") << opener;
  }
}

TEST(Robustness, LongElseIfChainsAreNotNesting) {
  const std::string text = "void f() { " + repeated("if (int a = 1) {} else ", 5000) + "{} }";
  EXPECT_EQ(definitions_in(text).size(), 5001);
}

}  // namespace
}  // namespace descry::cfamily
