#include "test_site.h"

namespace descry::server {
namespace {

using testing::HasSubstr;

TEST(Mcp, TheOfficialClientUsesEveryTool) {
  const TestSite site(admin_token_toml() + "[[access]]\nprojects = ['open']\nusers = ['robot']\n");
  const CommandResult client =
      run_command({{"node", "mcp_client.mjs", site.url(), "admin-token", descry_program(), site.source(),
                    site.files().path() / "own-data"}});
  EXPECT_EQ(client.status, 0) << client.errors;
}

TEST(Mcp, ACommitsDiffNamesEveryChange) {
  const TestSite site(admin_token_toml());
  fs::rename(site.source() / "open/shapes.c", site.source() / "open/figures.c");
  fs::remove(site.source() / "open/logo.png");
  site.files().write("src/open/.gitignore", "*.png\n");
  site.commit("src/open", "Tidy");
  site.outcome(site.send("POST", "/api/v1/update"));
  EXPECT_THAT(site.send("POST", "/mcp", R"({"id": 1, "method": "tools/call", "params":
                          {"name": "diff", "arguments": {"path": "open", "revision": "HEAD"}}})")
                  .body,
              testing::AllOf(HasSubstr("+*.png"), HasSubstr("open/figures.c was renamed from open/shapes.c"),
                             HasSubstr("open/logo.png was deleted; there is no diff")));
}

TEST(Mcp, BadMessagesGetJsonRpcErrors) {
  const TestSite site;
  for (const auto& [message, code] :
       http::Pairs{{"{", "-32700"},
                   {"[1]", "-32600"},
                   {R"({"id": 1, "method": "resources/list"})", "-32601"},
                   {R"({"id": 1, "method": "tools/call", "params": 3})", "-32602"}}) {
    EXPECT_THAT(site.send("POST", "/mcp", message).body, HasSubstr(code)) << message;
  }
  EXPECT_EQ(site.send("POST", "/mcp", R"({"method": "notifications/initialized"})").status, 202);
  EXPECT_EQ(site.send("POST", "/mcp", "{}", {{"MCP-Protocol-Version", "1999-01-01"}}).status, 400);
  EXPECT_EQ(site.get("/mcp").status, 405);
}

}  // namespace
}  // namespace descry::server
