#pragma once

#include <span>
#include <string>

#include "cli/app/command.hpp"

// Scripts that teach each shell to complete perksim's commands, options and their values.

namespace perksim::cli {

std::string bash_completion(std::span<const Command> commands);
std::string zsh_completion(std::span<const Command> commands);
std::string fish_completion(std::span<const Command> commands);

}  // namespace perksim::cli
