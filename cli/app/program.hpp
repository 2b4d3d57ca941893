#pragma once

#include <span>
#include <string>

#include "cli/app/command.hpp"

namespace perksim::cli {

/// The whole program after `main`: finds the command that the arguments name, parses its options,
/// runs it, and prints whatever error ends it. It also answers --help and --version.
ExitCode run_program(std::span<const CommandGroup> groups, std::span<const std::string> words);

}  // namespace perksim::cli
