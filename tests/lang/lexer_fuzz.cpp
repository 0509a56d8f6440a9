// The first byte picks a language. The rest is lexed as text, and also taken as a stored state.
#include <cstdlib>

#include "pieces.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace descry;
  static const lang::Languages languages;
  static const std::vector<const lang::Language*> all = languages.all();
  if (size < 2) return 0;
  const lang::Language& language = *all[data[0] % all.size()];
  const std::string_view text(reinterpret_cast<const char*>(data) + 2, size - 2);
  if (!test::lexer_fault(language, text, 1 + data[1] % 3).empty()) std::abort();

  lang::LexerState state(text.substr(0, data[1]));
  std::vector<lang::Token> regions;
  lang::find_regions(language, text, state, regions);
  languages.detect(text.substr(0, data[1]), text);
  return 0;
}
