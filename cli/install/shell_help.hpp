#pragma once

#include <span>
#include <string>

#include "cli/app/command.hpp"

// Help that lives outside the program, made from the commands' declarations when it is built.

namespace perksim::cli {

std::string man_page(std::span<const CommandGroup> groups);

std::string bash_completion(std::span<const Command> commands);
std::string zsh_completion(std::span<const Command> commands);
std::string fish_completion(std::span<const Command> commands);

}  // namespace perksim::cli
