#pragma once

#include <vector>

#include "cli/app/command.hpp"

namespace perksim::cli {

/// In the order of the help.
std::vector<CommandGroup> all_commands();

// Each of these is defined in the file of its name.

// Simulate
Command run_command();
Command demo_command();
Command replay_command();
Command play_command();

// Find faults
Command lint_command();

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
