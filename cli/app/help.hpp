#pragma once

#include <span>

#include "cli/app/command.hpp"
#include "cli/formats/page.hpp"

namespace perksim::cli {

Page program_help(std::span<const CommandGroup> groups);
Page command_help(const Command& command);

}  // namespace perksim::cli
