#include "sim/study/tune.hpp"

#include "cli/app/progress.hpp"
#include "cli/app/studies.hpp"
#include "cli/commands/commands.hpp"
#include "cli/views/tune/tune_view.hpp"

namespace perksim::cli {
namespace {

constexpr Option search_range_option{"--vary", "PATH=LOW..HIGH",
                                     "the rule to tune, and the range to search"};
constexpr Option target_option{"--target", "METRIC=VALUE",
                               "what to aim for, as in rare_offer_rate=20%"};

Tuning tune_with_progress(const Invocation& invocation, const Grid& grid,
                          const SearchRange& search_range, const Expectation& target) {
  constexpr std::uint64_t usual_trials = 20;
  const SharedOptions& options = invocation.options;
  ProgressBar progress(usual_trials * options.runs);
  return tune(grid, search_range, target, {options.seed, 0, options.runs},
              progress.workers(options.threads));
}

ExitCode run_tune(Invocation& invocation) try {
  const SearchRange search_range =
      parse_search_range(required_value(invocation, search_range_option, "pity.step=0..5"));
  const Expectation target =
      parse_target(required_value(invocation, target_option, "rare_offer_rate=20%"));
  const Draft draft = load_draft(invocation);
  const LoadedDesign loaded = load_design(invocation, draft);
  Grid grid = load_grid(invocation, draft, loaded, {});
  Scenario scenario = only_scenario(invocation, scenarios_at(grid, 0));
  TunedPlayer player = player_to_tune(grid, search_range, target);
  if (player.stand_in) {
    grid.policies = {*player.stand_in};
    scenario = scenarios_at(grid, 0).front();
  }

  const Tuning tuning = tune_with_progress(invocation, grid, search_range, target);
  write_tuning(invocation.output, tuning,
               {design_words(invocation.arguments), scenario, invocation.options.seed,
                std::move(player), words_to_repeat(invocation, invocation.command.options)});
  return tuning.reached() ? ExitCode::success : ExitCode::problems_found;
} catch (const InvalidPoint& point) {
  stop_at(point);
}

}  // namespace

Command tune_command() {
  return {
      .name = "tune",
      .summary = "find the value of a rule that makes a metric hit a target",
      .description =
          "Searches the range, checks its answer against runs that it has not seen, and gives it "
          "as a --set. A whole-number rule gets the nearest whole value. More --runs give more "
          "digits.\n"
          "It says so if the metric rises and falls. If no value in the range reaches the target, "
          "it shows the closest one, with exit code 1. It never offers a weight of 0, which "
          "switches a thing off.\n"
          "With no --policy, if the design's own player cannot feel the rule, as the random player "
          "cannot feel rerolls, it plays one who can and says so.",
      .options =
          std::vector{search_range_option, target_option, runs_option, seed_option, threads_option,
                      one_scenario_option, one_policy_option, one_variant_option} +
          design_options(),
      .formats = {Format::table, Format::json, Format::csv, Format::markdown},
      .examples = {{"perksim tune game.json --vary pity.step=0..5 --target rare_offer_rate=20%",
                    "a rare in one offer out of five"},
                   {"perksim tune game.json --vary pity.guarantee=3..20 --target rare_streak.p99=8",
                    "a whole-number rule"}},
      .run = run_tune,
  };
}

}  // namespace perksim::cli
