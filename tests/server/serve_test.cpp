#include "server/daemon.h"
#include "test_site.h"

namespace descry::server {
namespace {

using testing::HasSubstr;

TEST(Serve, IsSafeWithNoConfiguration) {
  const TestSite site;
  for (const char* host : {"localhost:1", "127.0.0.1", "[::1]:8080"}) {
    EXPECT_EQ(site.get("/", {{"Host", host}}).status, 200) << host;
  }
  for (const char* host :
       {"evil.test", "localhost.evil.test", "127.0.0.1.evil.test", "localhost:1@evil.test"}) {
    EXPECT_EQ(site.get("/raw/open/shapes.c", {{"Host", host}}).status, 403) << host;
  }
  const http::Response foreign = site.get("/api/v1/search?full=area", {{"Origin", "https://evil.test"}});
  EXPECT_EQ(header_of(foreign, "access-control-allow-origin"), "");
  EXPECT_EQ(header_of(foreign, "x-content-type-options"), "nosniff");
  EXPECT_THAT(header_of(site.get("/nothing"), "content-security-policy"), HasSubstr("default-src 'none'"));
  EXPECT_EQ(site.get("/search?q=a", {{"Sec-Fetch-Site", "cross-site"}, {"Sec-Fetch-Mode", "no-cors"}}).status,
            403);
  EXPECT_EQ(site.get("/", {{"Sec-Fetch-Site", "cross-site"}, {"Sec-Fetch-Mode", "navigate"}}).status, 200);
  EXPECT_EQ(site.send("POST", "/mcp", "{}", {{"Origin", "http://localhost:1"}}).status, 403);
  EXPECT_EQ(site.send("POST", "/api/v1/update").status, 401);
  for (const char* path :
       {"/raw/..%2Fdescry.toml", "/raw/open/.git/config", "/assets/..%2F..%2Fdescry.toml"}) {
    EXPECT_EQ(site.get(path).status, 404) << path;
  }
}

TEST(Serve, ListeningOnTheNetworkTakesSignInOrConsent) {
  const auto check = [](const std::string& toml) {
    check_exposure(config::parse(toml, "a.toml"), Reach::network);
  };
  EXPECT_THROW(check(""), Error);
  EXPECT_THROW(check(admin_token_toml()), Error);
  EXPECT_NO_THROW(check("[server]\nallow_anonymous = true"));
  EXPECT_NO_THROW(check("[auth]\ntrusted_header = 'X-User'\ntrusted_proxies = ['::1']"));
}

TEST(Serve, AnswersUnderAPrefixAndToAllowedOrigins) {
  const TestSite site("[server]\nurl = 'https://code.test/grok/'\ncors_origins = ['https://tool.test']\n");
  for (const char* path : {"/grok/xref/open", "/xref/open"}) {
    EXPECT_EQ(header_of(site.get(path, {{"Host", "code.test"}}), "location"), "/grok/xref/open/") << path;
  }
  EXPECT_EQ(header_of(site.get("/grok/source/xref/open"), "location"), "/grok/source/xref/open/");
  EXPECT_EQ(site.get("/sources").status, 404);
  const http::Pairs tool = {{"Origin", "https://tool.test"}};
  EXPECT_EQ(header_of(site.get("/api/v1/projects", tool), "access-control-allow-origin"),
            "https://tool.test");
  EXPECT_EQ(site.send("OPTIONS", "/api/v1/search", "", tool).status, 204);
  EXPECT_EQ(header_of(site.get("/", tool), "access-control-allow-origin"), "");
}

TEST(Serve, FollowsTheSourcesAndTheConfiguration) {
  const TestSite site;
  site.files().write("src/open/new.c", "int brand_new;\n");
  wait_until([&] { return site.api("search?def=brand_new").at("resultCount") == 1; });

  const auto save = [&](const std::string& toml) {
    site.write_configuration(toml);
    site.daemon().reload_if_changed();
    site.daemon().reload_if_changed();
  };
  save("[[access]]\nprojects = ['open']\nusers = ['*']\n");
  EXPECT_EQ(site.get("/").status, 401);
  for (const char* wrong :
       {"[[acess]]\n", "[server]\ntls_certificate = 'none.pem'\ntls_key = 'none.pem'\n"}) {
    save(wrong);
    EXPECT_EQ(site.get("/").status, 401);
    EXPECT_THAT(site.get("/metrics/prometheus").body, HasSubstr("descry_reload_failed 1"));
  }
  save("");
  EXPECT_EQ(site.get("/").status, 200);
  EXPECT_THAT(site.get("/metrics").body, HasSubstr(R"(descry_requests_total{code="200",route="/"} 1)"));
}

TEST(Serve, AnswersWhileTheFirstIndexIsBuilt) {
  const test::TemporaryDirectory files;
  const fs::path source = files.write("src/a.c", "int needle;\n").parent_path();
  const store::DataDirectory data(files.path() / "data");
  data.create();
  std::optional<Daemon> daemon;
  std::optional<FileLock> another_indexer = data.lock_for_writing();
  daemon.emplace(data,
                 [&] { return config::Config{.source_root = source, .server = {.listen = {.port = 0}}}; });
  const auto get = [&](const char* path) { return http::fetch({.url = daemon->url() + path}); };
  EXPECT_EQ(get("healthz").status, 200);
  for (const char* path : {"readyz", "xref/a.c", "api/v1/search?q=needle"})
    EXPECT_EQ(get(path).status, 503) << path;
  EXPECT_THAT(get("").body, HasSubstr("<progress"));
  another_indexer.reset();
  wait_until([&] { return get("readyz").status == 200; });
  EXPECT_THAT(get("api/v1/search?q=needle").body, HasSubstr("/a.c"));
}

TEST(Serve, SpeaksTls) {
  const test::TemporaryDirectory keys;
  make_certificate(keys.path());
  const std::string certificate = keys.path() / "certificate.pem";
  const TestSite site("[server]\ntls_certificate = '" + certificate + "'\ntls_key = '" +
                      (keys.path() / "key.pem").string() + "'\n");
  EXPECT_EQ(http::fetch({.url = site.url() + "/readyz", .ca_file = certificate}).body, "ready\n");
  EXPECT_THROW(http::fetch({.url = "http" + site.url().substr(5)}), Error);
}

TEST(ServeCommand, PrintsItsAddressAndEndsWellOnSigterm) {
  const test::TemporaryDirectory files;
  files.write("src/a.c", "int needle;\n");
  // The shell passes the signal on when its input ends.
  Subprocess server(
      {{"sh", "-c", R"("$0" serve src --data data --listen 127.0.0.1:0 & read -r _; kill $!; wait $!)",
        descry_program()},
       files.path()});
  std::string output;
  const auto until_ready = [&](std::string_view piece) {
    return output.append(piece).find("Ready at") == std::string::npos;
  };
  ASSERT_TRUE(server.exchange("", until_ready, std::chrono::minutes(1))) << server.errors();
  const std::string url(split_lines(output).front().substr(std::string_view("Serving at ").size()));
  EXPECT_THAT(http::fetch({.url = url + "api/v1/search?def=needle&projects=any"}).body, HasSubstr("/a.c"));

  const std::string address = url.substr(7, url.size() - 8);
  const CommandResult second =
      run_command({{descry_program(), "serve", "--data", "data", "--listen", address}, files.path()});
  EXPECT_EQ(second.status, 2);
  EXPECT_THAT(split_lines(second.errors), testing::ElementsAre(HasSubstr("already in use")));
  EXPECT_EQ(server.finish("", [](std::string_view) { return true; }, std::chrono::minutes(1)), 0);
  EXPECT_THROW(http::fetch({.url = url}), Error);
}

TEST(ServeCommand, WithoutAnIndexSaysHowToMakeOne) {
  const test::TemporaryDirectory files;
  const CommandResult result =
      run_command({{descry_program(), "serve", "--data", "data", "--listen", "0"}, files.path()});
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(split_lines(result.errors), testing::ElementsAre(HasSubstr("descry index")));
}

}  // namespace
}  // namespace descry::server
