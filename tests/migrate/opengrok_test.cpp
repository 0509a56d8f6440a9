#include "migrate/opengrok.h"

#include <gmock/gmock.h>

#include <random>

#include "auth/secrets.h"
#include "base/error.h"
#include "config/config.h"
#include "support/temporary_directory.h"

namespace descry::migrate {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

std::string sample() { return read_file("samples/configuration.xml"); }

std::string sample_with(const std::string& statements) {
  std::string xml = sample();
  return xml.insert(xml.rfind("</object>"), statements);
}

std::string text_property(const std::string& name, const std::string& value) {
  return "<void property='" + name + "'><string>" + value + "</string></void>";
}

config::Config imported(const std::string& xml) {
  return config::parse(import_opengrok(xml, "c.xml").toml, "c.toml");
}

TEST(Import, CarriesTheSettingsOver) {
  const config::Config config = imported(sample());
  EXPECT_EQ(config.source_root, "/nonexistent/opengrok/src");
  EXPECT_EQ(config.data, "");
  EXPECT_EQ(config.indexing.directories_are_projects, true);
  EXPECT_THAT(config.indexing.files.ignore, ElementsAre("d:build", "f:*.tmp"));
  EXPECT_THAT(config.indexing.files.include, ElementsAre("*.c"));
  EXPECT_THAT(config.indexing.symlink_targets, ElementsAre("/opt/shared/"));
  EXPECT_TRUE(config.history.enabled);
  EXPECT_EQ(config.history.author_url, "https://people.example.org/{user}.html");
  ASSERT_EQ(config.history.links.size(), 1U);
  EXPECT_EQ(config.history.links[0].url, "https://bugs.example.org/?a=1&id={}");
  EXPECT_EQ(config.display.files_per_page, 50);
  EXPECT_EQ(config.display.tab_size, 4);
  EXPECT_THAT(config.display.default_projects, ElementsAre("kernel"));
  ASSERT_EQ(config.access.project_groups.size(), 2U);
  EXPECT_EQ(config.access.project_groups[1].pattern, R"(kern\w+)");
  EXPECT_EQ(config.access.project_groups[1].parent, "all");
  EXPECT_TRUE(config.access.rules.empty());
  ASSERT_EQ(config.server.auth.tokens.size(), 1U);
  EXPECT_EQ(config.server.auth.tokens[0].hash, auth::hash_token("old \"token\""));
}

TEST(Import, KeepsBareIgnoresToFilesAndAddressesDisguised) {
  const config::Config config = imported(sample_with(
      "<void property='ignoredNames'><void property='items'><void method='add'><string>core</string></void>"
      "<void method='add'><string>d:out</string></void></void></void>"
      "<void property='obfuscatingEMailAddresses'><boolean>true</boolean></void>"));
  EXPECT_THAT(config.indexing.files.ignore, ElementsAre("d:build", "f:*.tmp", "f:core", "d:out"));
  EXPECT_TRUE(config.display.obfuscate_email);
}

TEST(Import, ListsWhatItLeftOutAndCopiesNoSecret) {
  const Import result = import_opengrok(sample(), "c.xml");
  EXPECT_THAT(
      result.left_out,
      ElementsAre(HasSubstr("the group all"), HasSubstr("dataRoot"), HasSubstr("remoteScmSupported"),
                  HasSubstr("password of the project kernel"), HasSubstr("tabSize of the project kernel")));
  EXPECT_THAT(result.toml + testing::PrintToString(result.left_out),
              Not(testing::ContainsRegex("hunter2|old .*token")));
}

TEST(Import, MentionsTheSuggesterOnlyIfItWasChanged) {
  std::string fields;
  for (const std::string name : {"defs", "path", "hist", "refs", "type", "full"}) {
    fields += "<void method='add'><string>" + name + "</string></void>";
  }
  const auto left_out = [&](const std::string& more) {
    const std::string suggester = "<void property='suggesterConfig'><void property='allowedFields'>" +
                                  fields + "</void>" + more + "</void>";
    return testing::PrintToString(import_opengrok(sample_with(suggester), "c.xml").left_out);
  };
  EXPECT_THAT(left_out(""), Not(HasSubstr("suggester")));
  EXPECT_THAT(left_out(text_property("minChars", "3")), HasSubstr("suggester"));
}

TEST(Import, AuthorizationPluginsDenyEverything) {
  const test::TemporaryDirectory directory;
  directory.write("plugins/Check.class", "");
  for (const std::string& statements : {std::string("<void property='pluginStack'><void method='add'><object "
                                                    "class='a.AuthorizationPlugin'/></void></void>"),
                                        text_property("dataRoot", directory.path() / "data")}) {
    const config::Config config = imported(sample_with(statements));
    ASSERT_EQ(config.access.rules.size(), 1U) << statements;
    EXPECT_TRUE(config.access.rules[0].projects.empty());
    EXPECT_TRUE(config.access.rules[0].users.empty());
  }
}

TEST(Import, ADirectoryThatWasNoProjectDoesNotBecomeOne) {
  const test::TemporaryDirectory root;
  root.write("kernel/a.c", "");
  root.write("private/b.c", "");
  const config::Config config = imported(sample_with(text_property("sourceRoot", root.path())));
  EXPECT_EQ(config.indexing.directories_are_projects, false);
  ASSERT_EQ(config.indexing.projects.size(), 1U);
  EXPECT_EQ(config.indexing.projects[0].path, "kernel");
}

TEST(Import, NamesTheLineOfWhatItCannotRead) {
  std::string nested;
  for (int depth = 0; depth < 5000; ++depth) nested.insert(0, "<void property='a'>").append("</void>");
  for (const auto& [xml, problem] : std::vector<std::pair<std::string, std::string>>{
           {"<java>\n<object", "c.xml:2: this is not XML"},
           {"<project/>", "not OpenGrok's configuration"},
           {sample_with("<void property='a'><object idref='Later'/></void>"), "idref names nothing"},
           {sample_with(nested), "nested over 200 deep"}}) {
    EXPECT_THAT([&] { import_opengrok(xml, "c.xml"); }, testing::ThrowsMessage<Error>(HasSubstr(problem)));
  }
}

TEST(Import, DamagedInputGivesAValidFileOrAnError) {
  const std::string original = sample();
  size_t accepted = 0;
  for (unsigned seed = 0; seed < 1000; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    std::string xml = original;
    xml.replace(random() % xml.size(), random() % 3,
                original.substr(random() % original.size(), random() % 4));
    std::string toml;
    try {
      toml = import_opengrok(xml, "c.xml").toml;
    } catch (const Error& error) {
      ASSERT_EQ(error.kind(), ErrorKind::invalid_input);
    }
    ASSERT_NO_THROW(config::parse(toml, "c.toml"));
    accepted += toml.empty() ? 0 : 1;
  }
  EXPECT_GT(accepted, 100U);
}

}  // namespace
}  // namespace descry::migrate
