#include <fmt/core.h>

#include <atomic>
#include <thread>

#include "support/rounds.h"
#include "test_site.h"

namespace descry::server {
namespace {

TEST(Load, NoRequestFailsWhileTheIndexIsUpdatedAndMerged) {
  const TestSite site;
  site.files().write("src/open/steady.c", "int steady_word;\n");
  const auto is_found = [&](const std::string& word) {
    return site.get("/api/v1/search?full=" + word).body.find(R"("resultCount":1,)") != std::string::npos;
  };
  wait_until([&] { return is_found("steady_word"); });

  std::atomic<int> requests = 0;
  std::atomic<int> failures = 0;
  const auto browse = [&](const std::stop_token& stop, const char* target) {
    for (; !stop.stop_requested(); ++requests) {
      try {
        const http::Response page = site.get(target);
        if (page.status != 200 || page.body.find("steady") == std::string::npos) ++failures;
      } catch (const Error&) {
        ++failures;
      }
      std::this_thread::sleep_for(std::chrono::milliseconds(40));
    }
  };
  const std::array targets{"/search?q=eady_wo", "/xref/open/steady.c", "/xref/open/",
                           "/api/v1/search?def=steady_word"};
  std::vector<std::jthread> clients(64);
  for (size_t client = 0; client < clients.size(); ++client)
    clients[client] = std::jthread(browse, targets.at(client % targets.size()));

  for (unsigned edit = 0; edit < test::rounds(12); ++edit) {
    site.files().write(fmt::format("src/open/edited{}.c", edit % 5), fmt::format("int edit{};\n", edit));
    wait_until([&] { return is_found(fmt::format("edit{}", edit)); });
  }
  clients.clear();
  EXPECT_GT(requests, 64);
  EXPECT_EQ(failures, 0);
  // Old snapshots are let go, with their files.
  wait_until([&] {
    return is_found("steady_word") &&
           read_file("/proc/self/maps").find(".catalog (deleted)") == std::string::npos;
  });
}

}  // namespace
}  // namespace descry::server
