#include <fmt/core.h>
#include <malloc.h>

#include <atomic>
#include <thread>

#include "support/rounds.h"
#include "test_site.h"

namespace descry::server {
namespace {

size_t allocated_bytes() {
  const struct mallinfo2 heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
}

TEST(Load, NoRequestFailsAndMemoryStaysLevelWhileTheIndexIsUpdatedAndMerged) {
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
  unsigned edit = 0;
  // Returns the bytes that are allocated once the load has ended.
  const auto edit_under_load = [&](unsigned edits) {
    std::vector<std::jthread> clients(64);
    for (size_t client = 0; client < clients.size(); ++client)
      clients[client] = std::jthread(browse, targets.at(client % targets.size()));
    for (const unsigned end = edit + edits; edit < end; ++edit) {
      site.files().write(fmt::format("src/open/edited{}.c", edit % 5), fmt::format("int edit{};\n", edit));
      wait_until([&] { return is_found(fmt::format("edit{}", edit)); });
    }
    clients.clear();
    // Old snapshots are let go, with their files.
    wait_until([&] {
      return is_found("steady_word") &&
             read_file("/proc/self/maps").find(".catalog (deleted)") == std::string::npos;
    });
    return allocated_bytes();
  };

  const size_t warmed_up = edit_under_load(6);
  edit_under_load(test::rounds(12));
  EXPECT_GT(requests, 64);
  EXPECT_EQ(failures, 0);
  // However long the load lasts. Work that is still ending may hold more for a moment.
  wait_until([&] { return allocated_bytes() < warmed_up + (size_t{2} << 20); });
}

}  // namespace
}  // namespace descry::server
