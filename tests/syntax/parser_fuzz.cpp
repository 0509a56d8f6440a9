// Any bytes in any box give a tree or a SyntaxError, and the printed tree parses again.
#include <cstdint>
#include <cstdlib>

#include "syntax/parser.h"
#include "syntax/printer.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace descry::syntax;
  if (size == 0) return 0;
  Input input{.mode = static_cast<Mode>(data[0] / 8 % 3),
              .letter_case = static_cast<LetterCase>(data[0] / 32 % 3)};
  input.text_of(boxes[data[0] % 8 % boxes.size()]).assign(data + 1, data + size);
  Query query;
  try {
    query = parse(input).query;
  } catch (const SyntaxError& error) {
    if (error.column() < 1 || error.column() > size) std::abort();
    return 0;
  }
  try {
    parse({.line = to_string(query)});
  } catch (const SyntaxError& error) {
    // Text that is not UTF-8 has no spelling as a regex, and the printed form may be longer or deeper.
    const bool is_excused = error.kind() == descry::ErrorKind::limit_exceeded ||
                            std::string_view(error.what()).starts_with("invalid UTF-8");
    if (!is_excused) std::abort();
  }
  return 0;
}
