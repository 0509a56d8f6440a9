// A terminal command never answers from an old index without saying so.
#pragma once

#include "terminal/workspace.h"

namespace descry::terminal {

enum class Update : uint8_t { text, text_and_history };

// Updates the index, unless a server keeps it fresh. If that fails, gives its age on standard error.
void make_fresh(const Workspace& workspace, Update update);

}  // namespace descry::terminal
