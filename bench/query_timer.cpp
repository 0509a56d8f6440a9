// Times queries in process, for the benchmark. Usage: query_timer DATA_DIRECTORY
// Prints "ready", then for each one-line query on standard input its seconds and its number of hits.
#include <fmt/core.h>

#include <chrono>
#include <cstdio>
#include <iostream>
#include <string>

#include "service/service.h"
#include "syntax/parser.h"

namespace descry {
namespace {

// Every matching line, with its text, number and matches. A hit on the path alone counts as one.
size_t count_hits(const service::Service& service, const std::string& line) {
  const Cancellation never;
  const service::Session session = service.open(service::Identity::owner(), never);
  query::Search search = session.search(syntax::parse({.line = line}).query, {}, {.rendered_files = false});
  size_t hits = 0;
  search.for_each_file({}, [&](const query::FileHit& file) {
    hits += file.lines.empty() ? 1 : file.lines.size();
    return true;
  });
  return hits;
}

void answer_queries(const fs::path& data) {
  const service::Service service(store::DataDirectory(data), {});
  const Cancellation never;
  service.open(service::Identity::owner(), never);
  std::cout << "ready\n";
  // Reading flushes the answer before.
  for (std::string line; std::getline(std::cin, line);) {
    const auto start = std::chrono::steady_clock::now();
    const size_t hits = count_hits(service, line);
    const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - start;
    std::cout << seconds.count() << ' ' << hits << '\n';
  }
}

}  // namespace
}  // namespace descry

int main(int count, char** arguments) {
  try {
    if (count != 2) throw descry::Error(descry::ErrorKind::invalid_input, "give one data directory");
    descry::answer_queries(arguments[1]);
    return 0;
  } catch (const std::exception& error) {
    fmt::print(stderr, "query_timer: {}\n", error.what());
    return 2;
  }
}
