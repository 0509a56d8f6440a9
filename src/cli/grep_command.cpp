#include "terminal/grep.h"

namespace descry::cli {

terminal::Command grep_command() { return terminal::grep_command(); }

}  // namespace descry::cli
