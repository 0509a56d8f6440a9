// `descry import-opengrok`.
#include <fcntl.h>
#include <unistd.h>

#include "migrate/opengrok.h"
#include "terminal/command_line.h"
#include "terminal/output.h"

namespace descry::cli {
namespace {

int run_import(terminal::CommandLine& line) {
  std::string output;
  line.option("-o,--output", "FILE", "Write this new file rather than standard output", output);
  const std::string input = line.parse(1, 1).front();
  const migrate::Import result = migrate::import_opengrok(read_file(input), input);
  if (output.empty()) {
    write_all(STDOUT_FILENO, "standard output", result.toml);
  } else {
    write_all(FileDescriptor(output, O_WRONLY | O_CREAT | O_EXCL).get(), output, result.toml);
  }
  for (const std::string& item : result.left_out) terminal::tell("not carried over: " + item);
  return 0;
}

}  // namespace

terminal::Command import_opengrok_command() {
  return {"import-opengrok", "CONFIGURATION.xml", "Turn OpenGrok's configuration into descry's", run_import};
}

}  // namespace descry::cli
