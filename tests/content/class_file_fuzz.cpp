#include "content/class_file.h"

#include "base/error.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  descry::content::Budget budget(size);
  descry::content::Listing listing(budget);
  try {
    descry::content::list_class_file({reinterpret_cast<const char*>(data), size}, listing);
  } catch (const descry::Error&) {
    return 0;  // Refusing a damaged file is right.
  }
  return 0;
}
