// descry-clang COMPILE_COMMANDS ROOT OUTPUT [THREADS]: describes the C and C++ below ROOT as SCIP.
// It prints a line for each file that does not compile, and carries on.
#include <fcntl.h>
#include <fmt/core.h>
#include <sys/prctl.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <future>

#include "base/error.h"
#include "base/parallel.h"
#include "base/real_path.h"
#include "base/text.h"
#include "clang/compiler.h"
#include "scip/writer.h"

namespace descry::clang {
namespace {

void write_scip(const fs::path& database, const fs::path& root, const fs::path& output, size_t threads) {
  const std::vector<Compilation> compilations = read_compilations(database);
  const FileDescriptor file(output, O_WRONLY | O_CREAT | O_TRUNC);
  write_all(file.get(), output.native(), scip::encode_header("descry-clang", root.native()));

  Compiler compiler(root);
  std::atomic<size_t> next = 0;
  std::mutex writing;
  bool has_documents = false;
  const auto work = [&] {
    for (size_t at = next++; at < compilations.size(); at = next++) {
      const Outcome outcome = compiler.compile(compilations[at]);
      const std::scoped_lock lock(writing);
      write_all(file.get(), output.native(), outcome.documents);
      has_documents |= !outcome.documents.empty();
      if (outcome.problem.empty()) continue;
      fmt::print("{} does not compile: {}\n",
                 real_path(compilations[at].file).lexically_relative(root).native(), outcome.problem);
      std::fflush(stdout);
    }
  };
  std::vector<std::future<void>> workers(std::min(threads, compilations.size()));
  for (std::future<void>& worker : workers) worker = std::async(std::launch::async, work);
  for (std::future<void>& worker : workers) worker.get();
  if (!has_documents) {
    throw Error(ErrorKind::invalid_input,
                fmt::format("{} compiles no file of {}", database.native(), root.native()));
  }
}

}  // namespace
}  // namespace descry::clang

int main(int argument_count, char** arguments) {
  using namespace descry;
  // descry starts it away from the terminal, where Ctrl-C does not reach.
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  try {
    const int64_t threads = argument_count == 5 ? parse_integer(arguments[4]).value_or(-1) : 0;
    if (argument_count < 4 || argument_count > 5 || threads < 0)
      throw Error(ErrorKind::invalid_input, "usage: descry-clang COMPILE_COMMANDS ROOT OUTPUT [THREADS]");
    clang::write_scip(arguments[1], fs::canonical(arguments[2]), arguments[3],
                      threads == 0 ? core_count() : threads);
    return 0;
  } catch (const std::exception& error) {
    fmt::print(stderr, "descry-clang: {}\n", error.what());
    return 2;
  }
}
