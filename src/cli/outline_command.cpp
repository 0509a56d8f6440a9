#include "terminal/navigation_commands.h"

namespace descry::cli {

terminal::Command outline_command() { return terminal::outline_command(); }

}  // namespace descry::cli
