#include "cli/commands/commands.hpp"

namespace perksim::cli {

std::vector<CommandGroup> all_commands() {
  return {
      {"Simulate", {}},

      {"Find faults", {}},

      {"Explain", {}},

      {"Tune and gate changes", {}},

      {"Describe a design", {}},
  };
}

}  // namespace perksim::cli
