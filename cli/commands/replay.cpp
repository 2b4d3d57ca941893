#include <algorithm>

#include "cli/app/load.hpp"
#include "cli/commands/commands.hpp"
#include "cli/views/common/phrases.hpp"
#include "cli/views/replay/replay_view.hpp"
#include "sim/base/error.hpp"

namespace perksim::cli {
namespace {

constexpr Option run_number_option{"--run", "N", "which run, counted from 1, as a report names it"};

ExitCode run_replay(Invocation& invocation) {
  const auto number = invocation.arguments.whole(run_number_option, 1, limits::runs);
  if (!number) {
    throw Error("replay needs to know which run", "add --run 1, or the number that a report names");
  }
  Replay replay{load_one_scenario(invocation), invocation.options.seed, *number};
  replay.events = trace_run(replay.scenario.setup, replay.seed, replay.run);
  const bool is_cut_short = std::ranges::any_of(replay.events, &Event::is_cut_short);
  if (is_cut_short) invocation.output.warn(cut_short_warning());
  if (invocation.output.format() == Format::json) {
    JsonValue json = replay_json(replay);
    if (is_cut_short) json.add("cut_short", true);
    invocation.output.write_json(json, 2);
  } else {
    invocation.output.write_page(replay_page(replay));
  }
  return ExitCode::success;
}

}  // namespace

Command replay_command() {
  return {
      .name = "replay",
      .summary = "show one run of a report, level by level",
      .description =
          "Prints the hands, rerolls, picks and pity of one simulated run. With the report's "
          "files, seed, scenario, policy, variant and --set, it is the very run that the report "
          "counted.",
      .options = std::vector{run_number_option, seed_option, one_scenario_option, one_policy_option,
                             one_variant_option} +
                 design_options(),
      .formats = {Format::table, Format::json, Format::markdown},
      .examples = {{"perksim replay game.json --run 412", "the run with the worst drought, say"},
                   {"perksim replay :demo --run 1 --scenario plain", "dead and doubled cards"}},
      .run = run_replay,
  };
}

}  // namespace perksim::cli
