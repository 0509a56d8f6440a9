#include <fmt/core.h>
#include <gmock/gmock.h>

#include <set>

#include "base/error.h"
#include "base/unicode.h"
#include "config/languages.h"
#include "golden.h"
#include "lang/lexer.h"

namespace descry::lang {
namespace {

TEST(Languages, DetectsByNameThenText) {
  const std::initializer_list<std::array<std::string_view, 3>> cases{
      {"a/b.CPP", "", "cxx"},
      {"a.h", "int f();", "cxx"},
      {"a.h", "/* SPDX-License-Identifier: GPL-2.0 */\nint new;", "c"},
      {"a.h", "#include <linux/types.h>\nnamespace a {}", "cxx"},
      {"a.h", "// Hi\n@interface A\n@end", "objc"},
      {"Ops.def", "HANDLE(Add)", "cxx"},
      {"lib.def", "LIBRARY a\nEXPORTS\n", "plain"},
      {"a.inc", "<?php echo 1;", "php"},
      {"a.inc", ".macro a\n.endm", "asm"},
      {"include/vector", "// -*- C++ -*-\n", "cxx"},
      {"include/map", "/* Maps. */\n#pragma once\n", "cxx"},
      {"README", "Write\n#include <a>\n", "plain"},
      {"a.m", "% MATLAB\nfunction f()", "plain"},
      {"Makefile.am", "", "make"},
      {"Kconfig.debug", "", "kconfig"},
      {"makefile.py", "", "python"},
      {"CMakeLists.txt", "", "cmake"},
      {"config.h.in", "", "cxx"},
      {"BUILD", "cc_library()", "bazel"},
      {"build", "#!/bin/bash\n", "sh"},
      {"tool", "#! /usr/bin/env -S A=1 python3.11 -u\n", "python"},
      {"tool", "#!/opt/unknown\n", "sh"},
      {"page", "\n <!DOCTYPE html>", "xml"},
      {"data", "begin 644 a\n", "uuencode"},
      {"a.pdf", "", "file"},
      {"", "", "plain"},
  };
  const Languages languages;
  for (const auto& [path, text, name] : cases)
    EXPECT_EQ(languages.detect(path, text).name(), name) << path << ": " << text;
}

TEST(Languages, FindsByAliasAndWidensTypes) {
  const Languages languages;
  EXPECT_EQ(languages.find("C++"), languages.find("cxx"));
  EXPECT_EQ(languages.find("klingon"), nullptr);
  EXPECT_EQ(languages.named("klingon").name(), "plain");
  EXPECT_TRUE(languages.type_includes(languages.named("c"), "cxx", "a.h"));
  EXPECT_FALSE(languages.type_includes(languages.named("c"), "cxx", "a.hpp"));
  EXPECT_TRUE(languages.type_includes(languages.named("cxx"), "cuda", "a.cu"));
  EXPECT_TRUE(languages.type_includes(languages.named("sh"), "make", "Makefile"));
  EXPECT_FALSE(languages.named("zip").has_references());
  EXPECT_TRUE(languages.named("javaclass").has_references());
}

TEST(Languages, NoTwoClaimOneWord) {
  const Languages languages;
  for (const auto list : {&Description::aliases, &Description::extensions, &Description::file_names,
                          &Description::interpreters}) {
    std::set<std::string_view> seen;
    for (const Language* language : languages.all()) {
      for (const std::string_view word : split(language->description().*list, ' '))
        EXPECT_TRUE(seen.insert(word).second) << word;
    }
  }
}

TEST(Languages, EachKindOfTextHasASample) {
  const Languages languages;
  std::set<const Language*> sampled;
  for (const test::Sample& sample : test::read_samples(languages)) {
    EXPECT_EQ(sample.language->name(), fold_case(split(sample.file_name, '.')[0]));
    sampled.insert(sample.language);
  }
  for (const Language* language : languages.all()) {
    EXPECT_EQ(sampled.contains(language), language->description().category <= Category::prose)
        << language->name();
  }
}

Languages configured(std::string_view toml) {
  std::vector<LanguageSetting> settings;
  config::Table::parse(toml, "descry.toml",
                       [&](config::Table& top) { settings = config::read_languages(top); });
  return Languages(settings);
}

TEST(Settings, GiveFilesToAKnownLanguage) {
  const Languages languages = configured(R"(
    [[language]]
    name = "C"
    extensions = [".H", "c.tmpl"]
    file_names = ["Buildfile"])");
  for (const char* path : {"a.h", "x/a.b.c.tmpl", "Buildfile", "a.c"})
    EXPECT_EQ(languages.detect(path, "").name(), "c") << path;
  EXPECT_EQ(languages.all().size(), Languages().all().size());
  EXPECT_EQ(languages.named("c").fingerprint(), Languages().named("c").fingerprint());
}

TEST(Settings, AddALanguage) {
  const std::string toml = R"(
    [[language]]
    name = "elm"
    extensions = ["elm"]
    line_comments = ["--"]
    block_comments = ["{- -}"]
    strings = ['"']
    multiline_strings = ['"""']
  )";
  const Languages languages = configured(toml + "keywords = ['let']");
  const Language& elm = languages.detect("Main.elm", "");
  using enum TokenKind;
  EXPECT_EQ(
      tokenize(elm, "let {-\n-} \"\"\"\n\"\"\" a --"),
      (std::vector<Token>{
          {0, 3, keyword}, {4, 9, comment}, {10, 17, string}, {18, 19, identifier}, {20, 22, comment}}));
  EXPECT_NE(elm.fingerprint(), configured(toml).named("elm").fingerprint());
}

TEST(Settings, AreRefusedWithTheirKey) {
  for (const std::string line : {"strings = ['']", "block_comments = ['a b c']", "line_comments = ['']",
                                 "extensions = ['*.x']", "ctags = 'a=b'"}) {
    EXPECT_THAT([&] { configured("[[language]]\nname = 'x'\n" + line); },
                testing::ThrowsMessage<Error>(testing::HasSubstr(line.substr(0, line.find(' ')))));
  }
}

std::string listed(std::string_view list, std::string_view before, std::string_view after = {}) {
  std::string text;
  for (const std::string_view word : split(list, ' ')) text += fmt::format(" `{}{}{}`", before, word, after);
  return text;
}

std::string table_row(const Description& language) {
  const bool is_c_family = language.spans.data() == Languages().named("c").description().spans.data();
  const char* definitions = is_c_family                 ? "built in"
                            : !language.ctags.empty()   ? "ctags"
                            : language.patterns.empty() ? ""
                                                        : "built in";
  return fmt::format("| {} | `{}`{} |{}{}{}{} | {} |\n", language.title, language.name,
                     listed(language.aliases, ""), listed(language.extensions, "."),
                     listed(language.file_names, ""), listed(language.prefixes, "", ".*"),
                     listed(language.interpreters, "#!"), definitions);
}

TEST(Manual, HasTheCurrentTable) {
  const fs::path path = "../../docs/languages.md";
  const std::string heading = "| Language | `type:` | Files | Definitions |\n|---|---|---|---|\n";
  std::string page = read_file(path);
  ASSERT_NE(page.find(heading), std::string::npos);
  page.resize(page.find(heading) + heading.size());
  const Languages languages;
  for (const Language* language : languages.all()) page += table_row(language->description());
  test::expect_file_holds(path, page);
}

}  // namespace
}  // namespace descry::lang
