#include <set>

#include "api/descriptions.h"
#include "auth/secrets.h"
#include "base/unicode.h"
#include "server/daemon.h"
#include "test_site.h"

namespace descry::server {
namespace {

using http::Json;
using testing::HasSubstr;
using testing::Not;

std::string text(const Json& value) { return http::to_text(value); }

// Checks the keywords of JSON Schema that the description uses.
void expect_fit(const Json& value, const Json& given_schema, const Json& document) {
  const std::string reference = http::text_member(given_schema, "$ref");
  const Json& schema = reference.empty() ? given_schema : document.at_pointer(reference.substr(1));
  const std::map<boost::json::kind, std::string> types = {
      {boost::json::kind::null, "null"},     {boost::json::kind::bool_, "boolean"},
      {boost::json::kind::int64, "integer"}, {boost::json::kind::string, "string"},
      {boost::json::kind::array, "array"},   {boost::json::kind::object, "object"}};
  ASSERT_THAT(text(schema.at("type")), HasSubstr(types.at(value.kind()))) << text(value);
  if (value.is_array()) {
    for (const Json& item : value.get_array()) expect_fit(item, schema.at("items"), document);
  }
  const Json* others = http::member(schema, "additionalProperties");
  if (others == nullptr) return;
  for (const std::string& key : http::texts_member(schema, "required")) {
    EXPECT_TRUE(value.get_object().contains(key)) << key;
  }
  for (const auto& field : value.get_object()) {
    expect_fit(field.value(), others->is_object() ? *others : schema.at("properties").at(field.key()),
               document);
  }
}

class ApiTest : public testing::Test {
 protected:
  // For the tests that change nothing.
  static void SetUpTestSuite() {
    site = std::make_unique<TestSite>(admin_token_toml() + "[[group]]\nname = 'public'\npattern = 'op.*'\n");
  }
  static void TearDownTestSuite() { site.reset(); }

  static inline std::unique_ptr<TestSite> site;
};

TEST_F(ApiTest, SearchAnswersInOpenGroksForm) {
  Json answer = site->api("search?full=area&projects=open&sort=fullpath", {});
  answer.at("time") = 0;
  EXPECT_EQ(
      text(answer),
      R"({"time":0,"resultCount":2,"results":{)"
      R"("/open/doc/notes.txt":[{"line":"<b>area</b> notes","lineNumber":"1","tag":null}],)"
      R"("/open/shapes.c":[{"line":"// The <b>area</b> &amp; &lt;perimeter&gt;.","lineNumber":"3","tag":null},)"
      R"({"line":"int <b>area</b>(struct shape *figure) {","lineNumber":"4","tag":"function"},)"
      R"({"line":"int report(struct shape *figure) { return <b>area</b>(figure); }","lineNumber":"8","tag":null}]},)"
      R"("startDocument":0,"endDocument":1})");
  EXPECT_EQ(text(site->api("search?path=vault").at("results")),
            R"({"/closed/vault.c":[{"line":"...","lineNumber":"","tag":null}]})");
  EXPECT_THAT(text(site->api("search?hist=extend")),
              HasSubstr("Tester &lt;tester@example.org&gt; <b>Extend</b> the"));
}

TEST_F(ApiTest, SearchTakesWhatClientsSend) {
  for (const auto& [query, count] :
       std::map<std::string, int>{{"def=area", 2},
                                  {"defs=area&projects=open,closed", 2},
                                  {"refs=area&projects=closed", 2},
                                  {"symbol=area&projects=unknown", 0},
                                  {"full=area&path=-closed", 2},
                                  {"full=area&start=99&maxresults=2147483647", 4},
                                  {"q=area(0)", 1},
                                  {"q=AREA&case=no", 4},
                                  {"q=s.des&mode=regex", 2}}) {
    EXPECT_EQ(site->api("search?" + query).at("resultCount"), count) << query;
  }
}

TEST_F(ApiTest, SearchGivesDetailsAndContextWhenAsked) {
  const Json hits = site->api("search?q=-%3Esides&details=true&context=1").at("results").at("/open/shapes.c");
  ASSERT_EQ(hits.as_array().size(), 3U);
  EXPECT_EQ(text(hits.at(0).at("matches")), "[]");
  EXPECT_EQ(text(hits.at(1).at("matches")), "[[15,22]]");
  EXPECT_EQ(hits.at(1).at("scope"), "area");
}

TEST_F(ApiTest, AMistakeIsNeverA500) {
  for (const auto& [target, status] :
       std::map<std::string, int>{{"search", 400},
                                  {"search?full=a&start=-1", 400},
                                  {"search?q=regex:/(/", 400},
                                  {"search?q=a&mode=fuzzy", 400},
                                  {"suggest?field=size", 400},
                                  {"file/content", 406},
                                  {"file/content?path=/", 404},
                                  {"file/content?path=../descry.toml", 404},
                                  {"file/content?path=open/.git/config", 404},
                                  {"file/content?path=open/shapes.c&revision=--all", 404},
                                  {"file/content?path=open/logo.png&endLine=1", 406},
                                  {"annotation?path=open/logo.png", 400},
                                  {"history?path=open/none.c", 404},
                                  {"configuration/ctags", 400},
                                  {"update", 405},
                                  {"nothing", 404}}) {
    const http::Response response = site->get("/api/v1/" + target, as_admin());
    EXPECT_EQ(response.status, status) << target << ": " << response.body;
    EXPECT_NE(http::text_member(http::parse_json(response.body), "message"), "") << target;
  }
}

TEST_F(ApiTest, ReadsFilesAndTheirHistory) {
  const std::string notes = "?path=/open/doc/notes.txt";
  const Json log = site->api("history" + notes);
  EXPECT_EQ(log.at("total"), 2);
  EXPECT_EQ(log.at_pointer("/entries/0/message"), "Extend the notes");
  EXPECT_EQ(log.at_pointer("/entries/0/date"), 1709288430000);
  const std::string first = http::text_member(log.at("entries").at(1), "revision");
  EXPECT_EQ(site->get("/api/v1/file/content" + notes + "&revision=" + first).body, "area notes\n");
  EXPECT_EQ(site->get("/api/v1/file/content" + notes + "&startLine=2&endLine=9").body, "second line\n");
  EXPECT_EQ(
      site->api("annotation" + notes).at(0).at("description"),
      Json("changeset: " + first +
           "\nsummary: Add shapes\nuser: Tester <tester@example.org>\ndate: Fri Mar 01 10:20:30 UTC 2024"));
  EXPECT_EQ(text(site->api("history?path=open&max=1").at_pointer("/entries/0/files")),
            R"(["/open/doc/notes.txt"])");
  EXPECT_EQ(site->get("/api/v1/file/genre?path=open/logo.png").body, "IMAGE");
  EXPECT_EQ(site->get("/api/v1/file/genre" + notes + "&revision=" + first).body, "PLAIN");
  EXPECT_EQ(site->api("list?path=open/doc&revision=" + first).at(0).at("size"), 11);
  EXPECT_THAT(
      text(site->api("file/defs?path=open/shapes.c")),
      HasSubstr(
          R"("type":"function","text":"int area(struct shape *figure) {","line":4,"lineStart":4,"lineEnd":8)"));
  EXPECT_THAT(text(site->api("list?path=open/doc").at(0).at("description")), HasSubstr("Extend the notes"));
}

TEST_F(ApiTest, SuggestsAtTheCaret) {
  const Json answer = site->api("suggest?field=full&full=-%C3%A9+repo+area&caret=7&projects%5B%5D=open");
  EXPECT_EQ(text(answer.at("suggestions")), R"([{"phrase":"report","projects":["open"],"score":1}])");
  EXPECT_EQ(answer.at("queryText"), Json("-é " + http::text_member(answer, "identifier") + " area"));
}

TEST_F(ApiTest, TellsMirrorScriptsWhatTheyRead) {
  for (const auto& [target, body] :
       http::Pairs{{"configuration/sourceRoot", site->source()},
                   {"projects/indexed", R"(["closed","open"])"},
                   {"projects/open/repositories", R"(["/open"])"},
                   {"projects/unknown/repositories", "[]"},
                   {"repositories/property/type?repository=/open", "git"},
                   {"repositories/property/branch?repository=/open", "main"},
                   {"projects/closed/files", R"(["/closed/shapes.c","/closed/vault.c"])"},
                   {"groups/public/allprojects", R"(["open"])"}}) {
    EXPECT_EQ(site->get("/source/api/v1/" + target, as_admin()).body, body) << target;
  }
  EXPECT_EQ(site->send("POST", "/api/v1/groups/public/match", "opera").status, 200);
  EXPECT_EQ(site->send("POST", "/api/v1/groups/public/match", "shop").status, 204);
}

TEST_F(ApiTest, TheDescriptionListsExactlyTheRoutes) {
  std::set<std::string> served;
  const auto add = [&](const std::string& method, const std::string& path, const char* tag) {
    if (path.starts_with("/api/v1/")) served.insert(fold_case(method) + " " + path.substr(7) + " " + tag);
  };
  for (const auto& route : site->daemon().application().routes()) {
    add(route.method, route.pattern, route.audience == routing::Audience::admin ? "admin" : "read");
  }
  for (const auto& route : site->daemon().application().open_routes()) add(route.method, route.path, "open");
  std::set<std::string> described;
  const Json document = site->api("openapi.json");
  for (const auto& path : document.at("paths").as_object()) {
    for (const auto& operation : path.value().as_object()) {
      described.insert(std::string(operation.key()) + " " + std::string(path.key()) + " " +
                       http::texts_member(operation.value(), "tags").at(0));
    }
  }
  EXPECT_EQ(described, served);
}

TEST_F(ApiTest, AnswersFitTheirSchemas) {
  const Json document = site->api("openapi.json");
  site->send("POST", "/api/v1/messages", R"({"text": "hello", "tags": ["unseen"]})");
  for (const std::string target :
       {"search?full=area&details=true&context=1", "search?hist=shapes", "suggest?field=q&q=ar&caret=2",
        "file/defs?path=open/shapes.c", "list?path=open", "list?path=open&revision=HEAD", "history?path=open",
        "annotation?path=open/shapes.c", "system/indextime", "messages"}) {
    SCOPED_TRACE(target);
    const Json& operation = document.at("paths").at("/" + target.substr(0, target.find('?'))).at("get");
    expect_fit(site->api(target), operation.at_pointer("/responses/200/content/application~1json/schema"),
               document);
  }
}

TEST(AdminApi, MessagesAppearOnThePagesUntilDeleted) {
  const TestSite site(admin_token_toml());
  const auto post = [&](const char* json) { return site.send("POST", "/api/v1/messages", json).status; };
  EXPECT_EQ(post(R"({"text": "Back <soon>", "messageLevel": "warning", "duration": "P1DT2H"})"), 201);
  for (const char* wrong :
       {"{", "[]", R"({"text": " "})", R"({"text": "a", "duration": "PT0S"})",
        R"({"text": "a", "duration": "10"})", R"({"text": "a", "messageLevel": "loud"})"}) {
    EXPECT_EQ(post(wrong), 400) << wrong;
  }
  EXPECT_THAT(site.get("/").body, HasSubstr("Back &lt;soon"));
  EXPECT_EQ(site.api("messages?tag=main").at(0).at("text"), "Back&nbsp;&#60;soon&#62;");
  site.send("DELETE", "/api/v1/messages?tag=main", "Another text");
  EXPECT_EQ(site.api("messages").as_array().size(), 1U);
  EXPECT_EQ(site.send("DELETE", "/api/v1/messages?tag=main").status, 204);
  EXPECT_THAT(site.get("/").body, Not(HasSubstr("Back ")));
  EXPECT_EQ(api::parse_duration("P1DT2H3M4.5S"), 93785);
}

TEST(AdminApi, ProjectsAreRemovedAndAddedThroughTheStatusProtocol) {
  const TestSite site(admin_token_toml());
  const http::Response started = site.send("DELETE", "/source/api/v1/projects/closed");
  const std::string status = header_of(started, "location").substr(site.url().size());
  EXPECT_THAT(status, testing::StartsWith("/source/api/v1/status/"));
  EXPECT_EQ(site.outcome(started).status, 204);
  EXPECT_EQ(site.send("DELETE", status).status, 200);
  EXPECT_EQ(site.send("GET", status).status, 404);
  EXPECT_EQ(site.outcome(site.send("POST", "/api/v1/update")).status, 204);
  EXPECT_EQ(text(site.api("projects")), R"(["open"])");
  EXPECT_TRUE(fs::exists(site.source() / "closed/vault.c"));

  EXPECT_EQ(site.outcome(site.send("POST", "/api/v1/projects", "closed")).status, 201);
  EXPECT_EQ(site.outcome(site.send("DELETE", "/api/v1/projects/closed/data")).status, 204);
  EXPECT_EQ(text(site.api("projects")), R"(["closed","open"])");
  EXPECT_EQ(text(site.api("projects/indexed")), R"(["open"])");
  EXPECT_EQ(site.api("search?def=area_secret").at("resultCount"), 0);
  EXPECT_EQ(site.outcome(site.send("POST", "/api/v1/update")).status, 204);
  EXPECT_EQ(site.api("search?def=area_secret&hist=vault").at("resultCount"), 1);
  EXPECT_EQ(site.outcome(site.send("DELETE", "/api/v1/projects/open/historycache")).body, R"(["/open"])");
  EXPECT_EQ(site.outcome(site.send("PUT", "/api/v1/projects/open/indexed")).status, 200);
  EXPECT_EQ(site.send("POST", "/api/v1/projects", "../data").status, 404);
}

TEST(AdminApi, PathDescriptionsAppearOnThePagesAndAreKept) {
  const TestSite site(admin_token_toml());
  const std::string json = R"([{"path": "/open/doc", "description": "Read <me>"}])";
  ASSERT_EQ(site.send("POST", "/api/v1/system/pathdesc", json).status, 204);
  EXPECT_EQ(site.send("POST", "/api/v1/system/pathdesc", "{}").status, 400);
  EXPECT_EQ(site.api("list?path=open").at(0).at("pathDescription"), "Read <me>");
  for (const char* page : {"/xref/open/", "/search?q=notes"}) {
    EXPECT_THAT(site.get(page).body, HasSubstr("Read &lt;me&gt;")) << page;
  }
  EXPECT_EQ(api::PathDescriptions(site.files().path() / "data/descriptions.json").of("open/doc"),
            "Read <me>");
}

TEST(HistorySearch, NamesARepositoryThatItCannotRead) {
  const TestSite site(admin_token_toml());
  site.files().write("src/broken/.git", "gitdir: missing\n");
  site.files().write("src/broken/a.c", "int a;\n");
  site.daemon().upkeep().update({});
  const std::string warning = "The commits of /broken may be missing";
  EXPECT_THAT(text(site.api("search?hist=shapes").at("warnings")), HasSubstr(warning));
  EXPECT_THAT(site.get("/search?hist=shapes").body, HasSubstr(warning));
  const std::string call =
      R"({"id": 1, "method": "tools/call", "params": {"name": "search", "arguments": {"query": "hist:shapes"}}})";
  EXPECT_THAT(site.send("POST", "/mcp", call, {}).body, HasSubstr(warning));
  const Command search{
      {descry_program(), "search", "--stale", "--data", site.files().path() / "data", "hist:shapes"}};
  EXPECT_THAT(run_command(search).errors, HasSubstr(warning));
  for (const char* other : {"/search?hist=shapes&project=open", "/search?full=area"}) {
    EXPECT_THAT(site.get(other).body, Not(HasSubstr(warning))) << other;
  }
}

TEST(Webhooks, OnlyASignedPushFetches) {
  const TestSite site;
  site.files().write("remote/a.txt", "first\n");
  site.commit("remote", "First");
  const std::string remote = "file://" + (site.files().path() / "remote").string();
  const auto push = [&](const std::string& host, http::Pairs headers, const std::string& body) {
    return site.send("POST", "/api/v1/webhooks/" + host, body, std::move(headers)).status;
  };
  EXPECT_EQ(push("gitlab", {{"X-Gitlab-Event", "Push Hook"}}, "{}"), 403);
  site.write_configuration("[server]\nwebhook_secret = 's3'\n[[project]]\nname = 'far'\nurl = '" + remote +
                           "'\n");
  ASSERT_EQ(site.daemon().reload(), std::nullopt);
  const auto finds = [&](const std::string& word) {
    return site.api("search?full=" + word).at("resultCount") == 1;
  };
  wait_until([&] { return finds("first"); });

  const auto change = [&](const std::string& word) {
    site.files().write("remote/a.txt", word);
    site.commit("remote", word);
  };
  change("hub");
  const std::string event = R"({"repository": {"clone_url": ")" + remote + R"(.git"}})";
  const auto signed_with = [&](const char* secret) {
    return http::Pairs{{"X-GitHub-Event", "push"},
                       {"X-Hub-Signature-256", "sha256=" + auth::hmac_sha256(secret, event)}};
  };
  EXPECT_EQ(push("github", signed_with("wrong"), event), 403);
  EXPECT_FALSE(finds("hub"));
  EXPECT_EQ(push("github", signed_with("s3"), event), 202);
  wait_until([&] { return finds("hub"); });

  change("lab");
  EXPECT_EQ(push("gitlab", {{"X-Gitlab-Event", "Push Hook"}, {"X-Gitlab-Token", "s3"}},
                 R"({"project": {"git_http_url": ")" + remote + R"("}})"),
            202);
  wait_until([&] { return finds("lab"); });
}

}  // namespace
}  // namespace descry::server
