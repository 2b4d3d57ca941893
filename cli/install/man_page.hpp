#pragma once

#include <span>
#include <string>

#include "cli/app/command.hpp"

// cli/install makes the help that lives outside the program: the man page and the shells'
// completions. A small program of its own writes them during the build, from the same Command
// declarations as --help, so that they cannot go out of date.

namespace perksim::cli {

/// The man page in roff, with the help of the program and of every command.
std::string man_page(std::span<const CommandGroup> groups);

}  // namespace perksim::cli
