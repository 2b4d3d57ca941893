#pragma once

#include <span>
#include <string>

#include "cli/app/command.hpp"

namespace perksim::cli {

/// Runs the command that the words name, and prints whatever error ends it.
ExitCode run_program(std::span<const CommandGroup> groups, std::span<const std::string> words);

}  // namespace perksim::cli
