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

// Tune and gate changes

// Describe a design

}  // namespace perksim::cli
