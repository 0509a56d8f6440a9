#include "tags/definition_finder.h"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <random>

#include "../lang/golden.h"
#include "base/vector_kernels.h"
#include "lang/word_list.h"
#include "support/temporary_directory.h"

namespace descry::tags {
namespace {

using testing::HasSubstr;

class Definitions : public testing::Test {
 protected:
  static Found find(DefinitionFinder& finder, const lang::Language& language, std::string_view text) {
    lang::LexerState state;
    std::vector<lang::Token> regions;
    lang::find_regions(language, text, state, regions);
    return finder.find(language, text, regions);
  }
  Found find_python(DefinitionFinder& finder, std::string_view text = "def f(): pass\n") const {
    return find(finder, languages.named("python"), text);
  }

  std::string script(std::string_view body) const {
    const fs::path path = directory.write("ctags", "#!/bin/sh\n" + std::string(body));
    fs::permissions(path, fs::perms::owner_all);
    return path;
  }
  // Misbehaves the first time that it is started, and is then the real thing.
  std::string failing_once(std::string_view misbehaviour) const {
    return script(fmt::format(R"([ -e "$0.ran" ] && exec ctags "$@"
touch "$0.ran"
echo '{{"_type": "program"}}'
read request
{})",
                              misbehaviour));
  }

  lang::Languages languages;
  test::TemporaryDirectory directory;
};

void expect_well_placed(const std::vector<lang::Definition>& definitions, std::string_view text) {
  uint32_t previous = 0;
  for (const lang::Definition& definition : definitions) {
    EXPECT_NE(definition.name, "");
    EXPECT_EQ(definition.place.of(text), definition.name);
    EXPECT_EQ(definition.line, count_newlines(text.substr(0, definition.place.end)) + 1);
    EXPECT_GE(definition.end_line, definition.line);
    EXPECT_GE(definition.place.begin, std::exchange(previous, definition.place.begin));
  }
}

TEST_F(Definitions, OfEachSample) {
  DefinitionFinder finder;
  std::string all;
  for (const test::Sample& sample : test::read_samples(languages)) {
    SCOPED_TRACE(sample.file_name);
    const Found found = find(finder, *sample.language, sample.text);
    EXPECT_EQ(found.problem, "");
    EXPECT_FALSE(sample.language->is_programming_language() && found.definitions.empty());
    expect_well_placed(found.definitions, sample.text);
    // The cfamily folder has its own answers.
    if (found.definitions.empty() || lang::is_listed("c cxx cuda objc", sample.language->name())) continue;
    all += "==== " + sample.file_name + "\n";
    for (const lang::Definition& item : found.definitions) {
      all += fmt::format("{}-{} {} {}{}{}{}{}\n", item.line, item.end_line, name_of(item.kind), item.name,
                         item.signature.empty() ? "" : " ", item.signature,
                         item.container.empty() ? "" : " in ", item.container);
    }
  }
  test::expect_file_holds("definitions.golden", all);
}

TEST_F(Definitions, OfBrokenTextAreWellPlaced) {
  DefinitionFinder finder;
  for (const test::Sample& sample : test::read_samples(languages)) {
    if (sample.language->description().patterns.empty() || !sample.language->description().ctags.empty())
      continue;
    for (unsigned seed = 0; seed < 100 && !HasFailure(); ++seed) {
      std::mt19937 random(seed);
      std::string text;
      for (int scrap = 0; scrap < 8; ++scrap)
        text += sample.text.substr(random() % sample.text.size(), random() % 60);
      SCOPED_TRACE(fmt::format("{}, seed {}", sample.file_name, seed));
      expect_well_placed(find(finder, *sample.language, text).definitions, text);
    }
  }
}

// Quadratic work on any of these would outlast the test's time limit.
TEST_F(Definitions, OfEnormousLinesAreAllFound) {
  constexpr size_t count = size_t{1} << 16;
  DefinitionFinder finder;
  for (auto [language, text] :
       std::initializer_list<std::pair<const char*, std::string>>{{"swift", "func a "},
                                                                  {"javascript", "function a(){"},
                                                                  {"vb", "sub a "},
                                                                  {"lua", "function a() "}}) {
    for (size_t copies = 1; copies < count; copies *= 2) text += text;
    EXPECT_EQ(find(finder, languages.named(language), text).definitions.size(), count) << language;
  }
}

TEST_F(Definitions, AnUnnamedReceiverIsNoArgument) {
  DefinitionFinder finder;
  const Found found =
      find(finder, languages.named("go"), "package a\nfunc (*T) M() {}\nfunc (t *T) N() {}\n");
  std::vector<std::string> names;
  names.reserve(found.definitions.size());
  for (const lang::Definition& definition : found.definitions) names.push_back(definition.name);
  EXPECT_THAT(names, testing::ElementsAre("M", "t", "N"));
}

TEST_F(Definitions, AreNotReadPastTheSizeLimit) {
  DefinitionFinder finder;
  const Found found = finder.find(languages.named("c"), std::string(25 << 20, ';'), {});
  EXPECT_THAT(found.problem, HasSubstr("over 24 MiB"));
  EXPECT_FALSE(found.worth_retrying);
  std::string labels = "a:\n";
  while (labels.size() < 750'003) labels += labels;
  EXPECT_THAT(find(finder, languages.named("asm"), labels).problem, HasSubstr("over 250,000"));
}

TEST_F(Definitions, WithoutCtagsOnlyItsLanguagesSuffer) {
  DefinitionFinder finder(directory.path() / "absent");
  const Found found = find_python(finder);
  EXPECT_THAT(found.problem, HasSubstr("apt install universal-ctags"));
  EXPECT_TRUE(found.worth_retrying);
  EXPECT_EQ(find(finder, languages.named("swift"), "func f() {}").definitions.size(), 1);
  EXPECT_EQ(find(finder, languages.named("plain"), "text").problem, "");
}

TEST_F(Definitions, AnotherKindOfCtagsIsNamedAsTheCause) {
  DefinitionFinder finder(script("echo 'Unknown option: --quiet' >&2; exit 1"));
  const Found found = find_python(finder);
  EXPECT_THAT(found.problem, testing::AllOf(HasSubstr("Unknown option"), HasSubstr("Universal Ctags")));
  EXPECT_TRUE(found.worth_retrying);
}

TEST_F(Definitions, ACrashCostsOneFile) {
  DefinitionFinder finder(failing_once("kill -KILL $$"));
  const Found found = find_python(finder);
  EXPECT_THAT(found.problem, HasSubstr("stopped"));
  EXPECT_FALSE(found.worth_retrying);
  EXPECT_EQ(find_python(finder).definitions.size(), 1);
}

TEST_F(Definitions, AHangCostsOneFile) {
  DefinitionFinder finder(failing_once("exec sleep 600"), std::chrono::seconds(2));
  EXPECT_THAT(find_python(finder).problem, HasSubstr("no answer within 2 s"));
  EXPECT_EQ(find_python(finder).definitions.size(), 1);
}

TEST_F(Definitions, OneChildServesManyFilesAndReadsNoOptionFiles) {
  directory.write(".ctags.d/off.ctags", "--languages=-Python\n");
  DefinitionFinder finder(
      script(R"script(cd "$(dirname "$0")"; echo >> starts; HOME=$PWD exec ctags "$@")script"));
  for (int file = 0; file < 3; ++file) EXPECT_EQ(find_python(finder).definitions.size(), 1);
  EXPECT_EQ(read_file(directory.path() / "starts"), "\n");
}

TEST_F(Definitions, AConfiguredLanguageNamesItsParser) {
  const lang::Languages configured({{.name = "vim", .ctags = "Vim"}, {.name = "typo", .ctags = "Nonesuch"}});
  DefinitionFinder finder;
  EXPECT_THAT(find(finder, configured.named("typo"), "text\n").problem, HasSubstr("Nonesuch"));
  const Found found = find(finder, configured.named("vim"), "function Greet(name)\nendfunction\n");
  ASSERT_EQ(found.definitions.size(), 2) << found.problem;
  EXPECT_EQ(found.definitions[0].name, "Greet");
  EXPECT_EQ(found.definitions[1].kind, lang::Kind::argument);
}

}  // namespace
}  // namespace descry::tags
