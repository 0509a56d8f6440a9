#include "terminal/navigation_commands.h"

namespace descry::cli {

terminal::Command callers_command() { return terminal::callers_command(); }

}  // namespace descry::cli
