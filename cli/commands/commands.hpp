#pragma once

#include <vector>

#include "cli/app/command.hpp"

namespace perksim::cli {

/// In the order of the help.
std::vector<CommandGroup> all_commands();

// Each of these is defined in the file of its name.

// Simulate

// Find faults

// Explain
Command odds_command();

// Tune and gate changes

// Describe a design

}  // namespace perksim::cli
