#include "content/manual_page.h"

#include <cstdint>
#include <cstdlib>

#include "base/unicode.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const std::string source = descry::to_valid_utf8({reinterpret_cast<const char*>(data), size});
  if (!descry::is_valid_utf8(descry::content::manual_page_text(source))) std::abort();
  return 0;
}
