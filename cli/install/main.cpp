#include <cstdio>
#include <exception>

#include "cli/commands/commands.hpp"
#include "cli/install/completions.hpp"
#include "cli/install/man_page.hpp"
#include "cli/platform/platform.hpp"

/// Writes the man page and the completions into the current folder.
int main() try {
  using namespace perksim::cli;
  const std::vector<CommandGroup> groups = all_commands();
  std::vector<Command> commands;
  for (const auto& group : groups) {
    commands.insert(commands.end(), group.commands.begin(), group.commands.end());
  }
  replace_file("perksim.1", man_page(groups));
  replace_file("perksim.bash", bash_completion(commands));
  replace_file("_perksim", zsh_completion(commands));
  replace_file("perksim.fish", fish_completion(commands));
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
