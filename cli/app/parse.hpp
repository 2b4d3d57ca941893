#pragma once

#include <span>
#include <string>

#include "cli/app/arguments.hpp"
#include "cli/app/command.hpp"

namespace perksim::cli {

/// Reads the words after the command's name. Throws an Error for an option that the command does
/// not have, a value that is missing or not among the choices, and too few or too many operands.
Arguments parse_arguments(const Command& command, std::span<const std::string> typed);

}  // namespace perksim::cli
