#pragma once

#include <span>

#include "cli/app/command.hpp"
#include "cli/formats/page.hpp"

namespace perksim::cli {

/// What `perksim --help` prints: the list of commands, and first steps.
Page program_help(std::span<const CommandGroup> groups);
/// What `perksim COMMAND --help` prints: its description, options and examples.
Page command_help(const Command& command);

}  // namespace perksim::cli
