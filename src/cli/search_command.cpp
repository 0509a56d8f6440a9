#include "history/update.h"
#include "terminal/search.h"

namespace descry::cli {

terminal::Command search_command() { return terminal::search_command(history::matcher); }

}  // namespace descry::cli
