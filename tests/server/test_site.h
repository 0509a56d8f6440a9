// A server on a free loopback port, over two small Git repositories: "open" and "closed".
#pragma once

#include <gmock/gmock.h>

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "base/subprocess.h"
#include "http/client.h"
#include "http/json.h"
#include "support/temporary_directory.h"

namespace descry::server {

class Daemon;

// Its bearer is the administrator "robot".
inline http::Pairs as_admin() { return {{"Authorization", "Bearer admin-token"}}; }
std::string admin_token_toml();

class TestSite {
 public:
  explicit TestSite(const std::string& toml = "");
  ~TestSite();

  const test::TemporaryDirectory& files() const { return files_; }
  fs::path source() const { return files_.path() / "src"; }
  Daemon& daemon() const { return *daemon_; }
  // Without a final slash.
  std::string url() const;

  void write_configuration(const std::string& toml) const;
  // Commits all that is in a directory, and returns the commit.
  std::string commit(const std::string& directory, const std::string& message) const;

  http::Response get(const std::string& target, http::Pairs headers = {}) const;
  http::Response send(const std::string& method, const std::string& target, const std::string& body = "",
                      http::Pairs headers = as_admin()) const;
  // Of a GET below /api/v1/ that must succeed.
  http::Json api(const std::string& target, http::Pairs headers = as_admin()) const;
  // Follows a 202 to its end.
  http::Response outcome(const http::Response& started, const http::Pairs& headers = as_admin()) const;

 private:
  test::TemporaryDirectory files_;
  std::unique_ptr<Daemon> daemon_;
};

std::string header_of(const http::Response& response, const std::string& name);
// Fails the test if the condition does not come true in a minute.
void wait_until(const std::function<bool()>& condition);
// The output of a program that must succeed.
std::string run(const Command& command);
uint16_t free_port();
// Writes certificate.pem, for 127.0.0.1, and key.pem.
void make_certificate(const fs::path& directory);
std::string descry_program();

}  // namespace descry::server
