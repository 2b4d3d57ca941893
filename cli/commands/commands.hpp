#pragma once

#include <vector>

#include "cli/app/command.hpp"

// cli/commands has a file for each command, which declares its options and help and holds the
// function that runs it. That function only connects the other folders: it loads through cli/app,
// has sim/ do the work, and hands the result to its view in cli/views.

namespace perksim::cli {

/// Every command, grouped and ordered as in the help.
std::vector<CommandGroup> all_commands();

// Each of these is defined in the file of its name.

// Simulate
Command run_command();
Command demo_command();
Command replay_command();
Command play_command();

// Find faults
Command lint_command();
Command audit_command();

// Explain
Command odds_command();
Command graph_command();

// Tune and gate changes
Command sweep_command();
Command tune_command();
Command check_command();
Command diff_command();
Command merge_command();

// Describe a design
Command show_command();
Command init_command();
Command schema_command();

}  // namespace perksim::cli
