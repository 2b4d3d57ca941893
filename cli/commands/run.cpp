#include "cli/app/load.hpp"
#include "cli/app/studies.hpp"
#include "cli/commands/commands.hpp"
#include "cli/views/run/run_view.hpp"

namespace perksim::cli {
namespace {

ExitCode run_and_report(Invocation& invocation) {
  SharedOptions& options = invocation.options;
  const auto shard = shard_number(invocation);
  const LoadedDesign loaded = load_design(invocation, load_draft(invocation));
  if (options.scenarios.empty()) {
    options.scenarios = {"designed", "plain"};
    // A full page has room to compare each trick on and off.
    if (invocation.output.verbosity() == Verbosity::full && loaded.design->upgrade_count > 0)
      options.scenarios.emplace_back("without:each");
  }
  const auto scenarios = load_scenarios(invocation, loaded);

  // A short trial finds a mistyped metric before hours are spent.
  constexpr std::uint64_t trial_runs = 10'000;
  if (!options.metrics.empty() && options.runs >= 100 * trial_runs) {
    check_metric_globs(play_scenarios(scenarios, {options.seed, 0, trial_runs}, options.threads),
                       options.metrics);
  }
  if (shard) {
    write_run_shard(invocation, *shard, loaded, scenarios);
    return ExitCode::success;
  }
  const Report report{loaded.design, options.seed, options.runs,
                      play_scenarios(scenarios, {options.seed, 0, options.runs}, options.threads)};
  write_run_report(
      invocation.output, report,
      {design_words(invocation.arguments), loaded.lint_faults, invocation.arguments.has(all_option),
       options.metrics, loaded.findings, options.threads});
  return ExitCode::success;
}

}  // namespace

Command run_command() {
  return {
      .name = "run",
      .summary = "simulate a design with its tricks on and off, and report",
      .description =
          "Plays the design many times, level by level, and measures what players are offered.\n"
          "The tricks are pick-three, rarity-weights, synergy, reroll-banish and no-dead-picks. "
          "The scenario designed has them as the design says, and plain has none. without:TRICK "
          "takes one from designed, and only:TRICK adds one to plain; join several with +, or "
          "write each in place of TRICK to get one scenario for every trick. matrix is all 32 "
          "combinations.",
      .options =
          std::vector{runs_option, seed_option, threads_option,
                      scenario_option.with_help("which tricks are on (designed,plain)"),
                      policy_option, variant_option, metric_option, all_option, shard_option} +
          design_options(),
      .formats = {Format::table, Format::json, Format::csv, Format::markdown, Format::html},
      .examples = {{"perksim run game.json", "the tricks on and off"},
                   {"perksim run game.json --output report.html", "a page to send to the team"},
                   {"perksim run game.json --scenario designed,without:each",
                    "what each trick adds"},
                   {"perksim run game.json --set pity.step=2 --metric 'rare_*'",
                    "try a change without editing the file"},
                   {"perksim run game.json --policy random,build:pyro",
                    "how often a build comes together, by chance and on purpose"},
                   {"perksim run rules.json upgrades.csv --output report.json",
                    "several files as one design, and every metric for a script"}},
      .run = run_and_report,
  };
}

}  // namespace perksim::cli
