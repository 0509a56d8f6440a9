// `descry hash-secret`: what the configuration holds in place of a password or a token.
#include <fmt/core.h>
#include <unistd.h>

#include "auth/secrets.h"
#include "base/text.h"
#include "terminal/command_line.h"

namespace descry::cli {
namespace {

std::string ask(const char* prompt) {
  const char* answer = getpass(prompt);
  return answer != nullptr ? answer : "";
}

std::string read_password(const terminal::CommandLine& line) {
  std::string password;
  if (isatty(STDIN_FILENO) != 0) {
    password = ask("Password: ");
    if (password != ask("Once more: ")) throw Error(ErrorKind::invalid_input, "the two differ; try again");
  } else {
    read_all(STDIN_FILENO, "standard input", password);
    password.erase(std::min(password.find_first_of("\r\n"), password.size()));
  }
  if (password.empty()) line.refuse("the password is empty");
  return password;
}

int run_hash_secret(terminal::CommandLine& line) {
  const std::string kind = line.parse(1, 1).front();
  if (kind == "password") {
    fmt::print("password_hash = \"{}\"\n", auth::hash_password(read_password(line)));
  } else if (kind == "token") {
    const std::string token = "descry_" + auth::random_secret();
    fmt::print(
        "Give its user this token, which is shown only now:\n  {}\nPut this in an [[auth.token]]:\n  hash = "
        "\"{}\"\n",
        token, auth::hash_token(token));
  } else {
    line.refuse("expected `password` or `token`");
  }
  return 0;
}

}  // namespace

terminal::Command hash_secret_command() {
  return {"hash-secret", "password|token", "Hash a password from standard input, or make a token",
          run_hash_secret};
}

}  // namespace descry::cli
