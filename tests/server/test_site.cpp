#include "test_site.h"

#include <thread>

#include "auth/secrets.h"
#include "server/daemon.h"

namespace descry::server {
namespace {

constexpr std::string_view shapes = R"(struct shape { int sides; };

// The area & <perimeter>.
int area(struct shape *figure) {
  return figure->sides * 2;
}

int report(struct shape *figure) { return area(figure); }
)";

}  // namespace

std::string admin_token_toml() {
  return "[[auth.token]]\nname = 'robot'\nadmin = true\nhash = '" + auth::hash_token("admin-token") + "'\n";
}

TestSite::TestSite(const std::string& toml) {
  files_.write("src/open/shapes.c", shapes);
  files_.write("src/open/doc/notes.txt", "area notes\n");
  files_.write("src/open/logo.png", std::string("\x89PNG\r\n\x1a\n\0\0", 10));
  commit("src/open", "Add shapes");
  files_.write("src/open/doc/notes.txt", "area notes\nsecond line\n");
  commit("src/open", "Extend the notes");
  files_.write("src/closed/shapes.c", shapes);
  files_.write("src/closed/vault.c",
               "#include \"../open/shapes.c\"\nint area_secret(void) { return area(0); }\n");
  commit("src/closed", "Add the vault and shapes");

  write_configuration(toml);
  daemon_ = std::make_unique<Daemon>(store::DataDirectory(files_.path() / "data"), [this] {
    config::Config config = config::load(files_.path() / "descry.toml");
    config.source_root = source();
    config.indexing.directories_are_projects = true;
    config.server.listen.port = 0;
    return config;
  });
  daemon_->upkeep().update({});
}

TestSite::~TestSite() = default;

std::string TestSite::url() const {
  const std::string url = daemon_->url();
  return url.substr(0, url.find('/', url.find("//") + 2));
}

void TestSite::write_configuration(const std::string& toml) const {
  const std::string_view header = "[server]\n";
  const bool has_header = toml.starts_with(header);
  files_.write("descry.toml",
               "[server]\naccess_log = 'access.log'\n" + (has_header ? toml.substr(header.size()) : toml));
}

std::string TestSite::commit(const std::string& directory, const std::string& message) const {
  const auto git = [&](std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(),
                     {"git", "-c", "user.name=Tester", "-c", "user.email=tester@example.org"});
    return run({arguments,
                files_.path() / directory,
                {"GIT_CONFIG_GLOBAL=/dev/null", "GIT_AUTHOR_DATE=2024-03-01T10:20:30Z"}});
  };
  git({"init", "-q", "-b", "main"});
  git({"add", "."});
  git({"commit", "-qm", message});
  return git({"rev-parse", "HEAD"}).substr(0, 40);
}

http::Response TestSite::get(const std::string& target, http::Pairs headers) const {
  return send("GET", target, "", std::move(headers));
}

http::Response TestSite::send(const std::string& method, const std::string& target, const std::string& body,
                              http::Pairs headers) const {
  return http::fetch({.method = method, .url = url() + target, .headers = std::move(headers), .body = body});
}

http::Json TestSite::api(const std::string& target, http::Pairs headers) const {
  const http::Response response = get("/api/v1/" + target, std::move(headers));
  EXPECT_EQ(response.status, 200) << target << ": " << response.body;
  return http::parse_json(response.body);
}

http::Response TestSite::outcome(const http::Response& started, const http::Pairs& headers) const {
  http::Response response = started;
  EXPECT_EQ(started.status, 202) << started.body;
  wait_until([&] {
    response = http::fetch({.url = header_of(started, "location"), .headers = headers});
    return response.status != 202;
  });
  return response;
}

std::string header_of(const http::Response& response, const std::string& name) {
  return std::string(http::Request{.headers = response.headers}.header(name));
}

void wait_until(const std::function<bool()>& condition) {
  const Cancellation patience(std::chrono::minutes(1));
  while (!condition()) {
    patience.check();
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
}

std::string run(const Command& command) {
  const CommandResult result = run_command(command);
  EXPECT_EQ(result.status, 0) << command.arguments[0] << ": " << result.output << result.errors;
  return result.output;
}

uint16_t free_port() { return http::Server("127.0.0.1", 0).port(); }

void make_certificate(const fs::path& directory) {
  run({{"openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-subj",
        "/CN=127.0.0.1", "-addext", "subjectAltName=IP:127.0.0.1", "-keyout", "key.pem", "-out",
        "certificate.pem"},
       directory});
}

std::string descry_program() {
  return fs::read_symlink("/proc/self/exe").parent_path().parent_path() / "descry";
}

}  // namespace descry::server
