#include "terminal/navigation_commands.h"

namespace descry::cli {

terminal::Command symbol_command() { return terminal::symbol_command(); }

}  // namespace descry::cli
