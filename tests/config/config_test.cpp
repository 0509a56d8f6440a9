#include "config/config.h"

#include <gmock/gmock.h>

#include "base/error.h"

namespace descry::config {
namespace {

using testing::HasSubstr;

std::string refusal_of(std::string_view text) {
  try {
    parse(text, "a.toml");
  } catch (const Error& error) {
    return error.what();
  }
  return "accepted";
}

TEST(Configuration, AWrongKeyIsRefusedWithItsPlaceAndTheNearestName) {
  EXPECT_EQ(refusal_of("[index]\n\nignroe = []"),
            R"(a.toml:3: "ignroe" is not a setting here; did you mean "ignore"?)");
  EXPECT_THAT(refusal_of("[index]\nthreads = \"2\""),
              HasSubstr("a.toml:2: \"threads\" must be a whole number"));
}

TEST(Configuration, AMisspeltRequiredKeyIsNotBlamedOnItsValue) {
  for (const std::string section : {"project", "group", "language", "auth.user", "auth.token"}) {
    EXPECT_EQ(refusal_of("[[" + section + "]]\nnmae = \"a\""),
              R"(a.toml:2: "nmae" is not a setting here; did you mean "name"?)");
    EXPECT_EQ(refusal_of("\n[[" + section + "]]\n"), R"(a.toml:2: "name" is required)");
  }
  EXPECT_EQ(refusal_of("[[history.link]]\npattern = \"a\""), R"(a.toml:1: "url" is required)");
}

TEST(Configuration, IsReadAsEditorsAndProgramsWriteIt) {
  EXPECT_EQ(parse("\xEF\xBB\xBF[index]\r\nthreads = 2\r\n", "a.toml").indexing.threads, 2);
  EXPECT_THAT(parse("project = []", "a.toml").indexing.projects, testing::IsEmpty());
  EXPECT_THAT(refusal_of("project = [\"a\"]"), HasSubstr("each written [[project]]"));
}

}  // namespace
}  // namespace descry::config
