#include "terminal/search.h"

namespace descry::cli {

terminal::Command search_command() { return terminal::search_command(); }

}  // namespace descry::cli
