#include "config/history.h"

namespace descry::config {

History read_history(Table& top) {
  History history;
  top.table("history", [&](Table& table) { table.read("enabled", history.enabled); });
  return history;
}

}  // namespace descry::config
