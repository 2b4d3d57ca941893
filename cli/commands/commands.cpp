#include "cli/commands/commands.hpp"

namespace perksim::cli {

std::vector<CommandGroup> all_commands() {
  return {
      {"Simulate", {run_command(), demo_command(), replay_command(), play_command()}},

      {"Find faults", {lint_command(), audit_command()}},

      {"Explain", {odds_command(), graph_command()}},

      {"Tune and gate changes",
       {sweep_command(), tune_command(), check_command(), diff_command(), merge_command()}},

      {"Describe a design", {show_command(), init_command(), schema_command()}},
  };
}

}  // namespace perksim::cli
