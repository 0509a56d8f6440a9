#include "routing/router.h"

#include <gtest/gtest.h>

namespace descry::routing {
namespace {

using Captures = std::vector<std::string>;

TEST(Router, CapturesSegmentsAndTheRest) {
  EXPECT_EQ(match_pattern("/", "/"), Captures{});
  EXPECT_EQ(match_pattern("/a/{x}/b/{y}", "/a/1/b/2"), (Captures{"1", "2"}));
  EXPECT_EQ(match_pattern("/xref/{path...}", "/xref/a//b/"), Captures{"a//b/"});
  EXPECT_EQ(match_pattern("/xref/{path...}", "/xref/"), Captures{""});
  EXPECT_EQ(match_pattern("/xref/{path...}", "/xref"), Captures{""});
}

TEST(Router, RefusesWhatOnlyLooksAlike) {
  for (const char* path : {"/", "/a", "/a/", "/a/1/", "/a/1/2", "/ab/1"}) {
    EXPECT_FALSE(match_pattern("/a/{x}", path)) << path;
  }
  EXPECT_FALSE(match_pattern("/", "/a"));
  EXPECT_FALSE(match_pattern("/xref/{path...}", "/xrefs/a"));
}

TEST(Router, TakesTheFirstRouteThatFitsAndListsTheMethods) {
  const Router router({{"GET", "/p/indexed"}, {"GET", "/p/{name}"}, {"DELETE", "/p/{name}"}});
  EXPECT_EQ(router.match("GET", "/p/indexed")->route->pattern, "/p/indexed");
  EXPECT_EQ(router.match("DELETE", "/p/indexed")->captures, Captures{"indexed"});
  EXPECT_FALSE(router.match("PUT", "/p/x"));
  EXPECT_EQ(router.methods_for("/p/indexed"), "GET, DELETE");
  EXPECT_EQ(router.methods_for("/q"), "");
}

}  // namespace
}  // namespace descry::routing
