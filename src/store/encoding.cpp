#include "store/encoding.h"

#include "base/error.h"

namespace descry::store {

void throw_malformed() {
  throw Error(ErrorKind::damaged_index,
              "the index holds an impossible record; delete its data directory and run `descry index`");
}

}  // namespace descry::store
