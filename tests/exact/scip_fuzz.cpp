// The input is a text, a NUL and a SCIP index.
#include <cstdint>
#include <cstdlib>

#include "base/error.h"
#include "base/unicode.h"
#include "exact/placement.h"
#include "scip/reader.h"
#include "scip/symbol.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace descry;
  const std::string_view input(reinterpret_cast<const char*>(data), size);
  scip::last_descriptor(input);
  const std::string text = to_valid_utf8(input.substr(0, input.find('\0')));
  try {
    const scip::Reader reader(input.substr(input.find('\0') + 1), "input");
    reader.for_each_path([](std::string_view) {});
    reader.for_each_document([&](scip::Document& document) {
      const auto names = exact::place_names(std::move(document), text, size % 2 == 0);
      if (!names) return;
      for (const exact::PlacedName& name : *names) {
        if (name.offset >= text.size() || !is_word_boundary(text, name.offset)) std::abort();
      }
    });
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::invalid_input) std::abort();
  }
  return 0;
}
