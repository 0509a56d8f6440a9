// `descry search`: runs a one-line query.
#pragma once

#include "query/search.h"
#include "terminal/command_line.h"

namespace descry::terminal {

// Called, before anything else is done, only for a query with a `hist:` term.
using HistorySource = std::function<query::HistoryMatcher(const store::DataDirectory&)>;

Command search_command(HistorySource history);

}  // namespace descry::terminal
