// Walks the whole route table as a restricted user, before and after the closed project ceases to exist.
// Any difference is a trace of it. A new route is covered without a change here.
#include <re2/re2.h>

#include <set>

#include "server/daemon.h"
#include "test_site.h"

namespace descry::server {
namespace {

constexpr std::string_view rules = R"(
[auth]
trusted_header = "X-Forwarded-User"
trusted_proxies = ["127.0.0.1"]
admin_users = ["user1", "user2"]
[[access]]
projects = ["open"]
users = ["*"]
[[access]]
projects = ["closed"]
users = ["user1"]
[[group]]
name = "both"
pattern = ".*"
[[group]]
name = "private"
pattern = "closed"
[display]
default_projects = ["closed", "open"]
)";

http::Pairs as(const char* user) { return {{"X-Forwarded-User", user}}; }

struct Probe {
  std::string route;
  std::string method;
  std::string target;
  std::string body;
};

std::vector<std::string> paths_for(const std::string& pattern, bool may_touch_open) {
  const size_t start = pattern.find('{');
  if (start == std::string::npos) return {pattern};
  const size_t end = pattern.find('}') + 1;
  const std::string name = pattern.substr(start, end - start);
  std::vector<std::string> values = {"closed", "private"};
  if (may_touch_open) values.insert(values.end(), {"open", "both"});
  if (name == "{field}") values = {"name", "type"};
  if (name.ends_with("...}"))
    values = {"", "open/shapes.c", "closed/", "closed/vault.c", "open%2F..%2Fclosed/vault.c"};
  std::vector<std::string> paths;
  for (const std::string& value : values) {
    for (std::string& path :
         paths_for(pattern.substr(0, start) + value + pattern.substr(end), may_touch_open)) {
      paths.push_back(std::move(path));
    }
  }
  return paths;
}

std::vector<std::string> queries_about(const std::string& commit) {
  return {"",
          "q=area&name=area&field=q&caret=4&details=true&xrd=1",
          "q=area_secrex&name=area_secret&message=vault",
          "q=vault&author=tester&also=closed",
          "q=project:c&caret=9&field=q",
          "full=area_s&field=full&caret=6&searchall=true&path=",
          "defs=area&projects=closed&project=closed&group=private&tag=closed&repository=/closed",
          "hist=shapes&a=true",
          "path=closed/vault.c&line=2&column=5&name=area_secret",
          "path=closed",
          "path=open/shapes.c&line=4&column=5&name=area&relation=callers&target=../closed/vault.c",
          "r=" + commit + "&revision=" + commit + "&path=closed/vault.c",
          "r1=/closed/vault.c@" + commit + "&r2=/open/shapes.c@main"};
}

void add_tool_probes(const TestSite& site, const std::string& commit, std::vector<Probe>& probes) {
  const http::Json tools = http::parse_json(
      site.send("POST", "/mcp", R"({"jsonrpc": "2.0", "id": 1, "method": "tools/list"})", as("user2")).body);
  for (const http::Json& tool : tools.at_pointer("/result/tools").as_array()) {
    const http::JsonObject& known = tool.at_pointer("/inputSchema/properties").as_object();
    for (const http::Pairs& wanted : std::vector<http::Pairs>{
             {{"query", "area"}, {"name", "area"}},
             {{"query", "hist:vault"}, {"name", "vault"}, {"path", "/"}, {"message", "vault"}},
             {{"name", "area_secret"}, {"project", "closed"}, {"path", "/"}},
             {{"path", "closed/vault.c"}},
             {{"path", "closed"}, {"revision", commit}}}) {
      http::JsonObject arguments;
      for (const auto& [name, value] : wanted) {
        if (known.contains(name) && (name != "path" || !known.contains("name"))) arguments[name] = value;
      }
      const http::JsonObject call{{"name", tool.at("name")}, {"arguments", arguments}};
      probes.push_back(
          {"/mcp " + http::text_member(tool, "name"), "POST", "/mcp",
           http::to_text(http::JsonObject{{"id", 1}, {"method", "tools/call"}, {"params", call}})});
    }
  }
}

std::vector<Probe> probes_of(const TestSite& site) {
  const std::string commit = run({{"git", "rev-parse", "HEAD"}, site.source() / "closed"}).substr(0, 40);
  std::vector<Probe> probes;
  for (const routing::Route& route : site.daemon().application().routes()) {
    const bool reads = route.method == "GET";
    for (const std::string& path : paths_for(route.pattern, reads)) {
      for (const std::string& query :
           reads ? queries_about(commit) : std::vector<std::string>{"projects=closed&tag=closed"}) {
        probes.push_back({route.pattern, route.method, std::string(path).append("?").append(query),
                          reads ? "" : "closed"});
      }
    }
  }
  add_tool_probes(site, commit, probes);
  return probes;
}

// The whole response, less what differs from one moment to the next.
std::string answer_to(const TestSite& site, const Probe& probe, const char* user) {
  http::Response response = site.send(probe.method, probe.target, probe.body, as(user));
  std::erase_if(response.headers, [](const auto& header) { return header.first == "content-length"; });
  std::string text =
      std::to_string(response.status) + testing::PrintToString(response.headers) + response.body;
  static const RE2 durations(R"("time":\d+|[\d.,]+\s(?:ms|s)\b|>[^<]*</time>)");
  RE2::GlobalReplace(&text, durations, "");
  // In short lines, so that a failure shows just the difference.
  RE2::GlobalReplace(&text, "><", ">\n<");
  return text;
}

TEST(Access, NoRouteShowsATraceOfAClosedProject) {
  const TestSite site{std::string(rules)};
  ASSERT_EQ(site.send("POST", "/api/v1/messages", R"({"text": "vault", "tags": ["closed", "private"]})",
                      as("user1"))
                .status,
            201);
  const std::vector<Probe> probes = probes_of(site);
  std::vector<std::string> before;
  std::set<std::string> sensitive_routes;
  for (const Probe& probe : probes) {
    before.push_back(answer_to(site, probe, "user2"));
    EXPECT_TRUE(!before.back().starts_with("500") || probe.route == "/error") << probe.target;
    const bool reads = probe.method == "GET" || probe.target == "/mcp";
    if (reads && !sensitive_routes.contains(probe.route) &&
        answer_to(site, probe, "user1").size() != before.back().size()) {
      sensitive_routes.insert(probe.route);
    }
  }
  // The probes do reach the project, for a user who may read it.
  EXPECT_THAT(
      sensitive_routes,
      testing::IsSupersetOf({"/", "/search", "/xref/{path...}", "/history/{path...}", "/rss/{path...}",
                             "/api/v1/suggest", "/api/v1/messages", "/mcp references", "/mcp diff"}));
  EXPECT_THAT(site.get("/metrics").body, testing::Not(testing::ContainsRegex("closed|vault|private")));

  site.send("DELETE", "/api/v1/messages?tag=closed", "", as("user1"));
  site.send("DELETE", "/api/v1/messages?tag=private", "", as("user1"));
  ASSERT_EQ(site.outcome(site.send("DELETE", "/api/v1/projects/closed", "", as("user1")), as("user1")).status,
            204);
  fs::remove_all(site.source() / "closed");
  std::set<std::string> failed_routes;
  for (size_t index = 0; index < probes.size(); ++index) {
    const Probe& probe = probes[index];
    if (failed_routes.contains(probe.route)) continue;
    const std::string after = answer_to(site, probe, "user2");
    EXPECT_EQ(before[index], after) << probe.method << " " << probe.target << " " << probe.body;
    if (before[index] != after) failed_routes.insert(probe.route);
  }
}

TEST(Access, EveryRouteNeedsSignInAndAdminRoutesNeedAnAdministrator) {
  const TestSite site{std::string(rules) + admin_token_toml()};
  for (const routing::Route& route : site.daemon().application().routes()) {
    const std::string path = paths_for(route.pattern, false).front();
    EXPECT_EQ(site.send(route.method, path, "", {}).status, 401) << path;
    if (route.audience != routing::Audience::admin) continue;
    EXPECT_EQ(site.send(route.method, path, "", as("user3")).status, 403) << path;
  }
  EXPECT_EQ(http::to_text(site.api("projects", as_admin())), R"(["open"])");
  EXPECT_EQ(http::to_text(site.api("projects", as("user1"))), R"(["closed","open"])");
  EXPECT_THAT(
      read_file(site.files().path() / "access.log"),
      testing::HasSubstr(R"("user":"user1","client":"127.0.0.1","method":"GET","path":"/api/v1/projects")"));
}

}  // namespace
}  // namespace descry::server
