#include "sim/study/sweep.hpp"

#include <algorithm>
#include <array>
#include <set>

#include <fmt/format.h>

#include "cli/app/progress.hpp"
#include "cli/app/studies.hpp"
#include "cli/commands/commands.hpp"
#include "cli/views/sweep/sweep_writer.hpp"
#include "sim/base/text.hpp"

namespace perksim::cli {
namespace {

void play_share(const Invocation& invocation, const Grid& grid, const WorkShare& share,
                const BatchSink& sink) {
  const std::size_t points = share.points_among(point_count(grid.axes));
  ProgressBar progress(points * scenarios_at(grid, 0).size() * share.runs.count);
  play_grid(grid, share, progress.workers(invocation.options.threads), sink);
}

/// The players whom expectations name and the grid lacks, as far as all points have them.
std::vector<std::string> players_for_expectations(const Job& job, const Grid& grid,
                                                  const std::optional<std::string>& variant) {
  const PointJudge judge = judge_of(job);
  std::vector<std::string> policies = judge.missing_players(scenarios_at(grid, 0), variant);
  for (const std::size_t point : points_to_compare(grid.axes)) {
    const auto here = judge.missing_players(scenarios_at(grid, point), variant);
    std::erase_if(policies,
                  [&](const auto& policy) { return std::ranges::count(here, policy) == 0; });
  }
  return policies;
}

/// Adds the scenarios that only an expectation names, if their players exist at all points.
void add_scenarios_for_expectations(Job& job, Grid& grid) {
  const PointJudge judge = judge_of(job);
  std::vector<AddedScenario> added;
  std::vector<std::vector<Scenario>> points;
  for (const std::size_t point : points_to_compare(grid.axes)) {
    points.push_back(scenarios_at(grid, point));
    for (AddedScenario& scenario : judge.missing_scenarios(points.back())) {
      if (std::ranges::count(added, scenario) == 0) added.push_back(std::move(scenario));
    }
  }
  for (const std::vector<Scenario>& point : points) {
    std::erase_if(added, [&](const AddedScenario& scenario) {
      const Design& design =
          std::ranges::find(point, scenario.variant, &Scenario::variant)->design();
      return std::ranges::none_of(all_policies(design), [&](Policy policy) {
        return policy_name(design, policy) == scenario.policy;
      });
    });
  }
  for (const AddedScenario& scenario : added) job.added_scenarios.push_back(scenario.id);
  grid.added_scenarios = std::move(added);
}

/// Adds the players to whom the varied rules matter if the result is a page, and the user has named
/// none; with --expect, also those whom an expectation names. Any other result keeps its rows, and
/// gets its notes at once, before the long wait.
PlayerNotes choose_players(const Invocation& invocation, const Job& job, bool is_shard,
                           Grid& grid) {
  const bool is_page = !is_shard && invocation.output.is_page();
  const OtherPlayers others =
      other_players_of(job, is_page ? OtherPlayers::played : OtherPlayers::left_out);
  std::vector<VariedPlayers> variants = varied_players(grid, job.metrics);
  for (VariedPlayers& players : variants) {
    if (others != OtherPlayers::played) break;
    auto& policies = grid.variant_policies[players.variant] = players.played;
    for (const AffectedPlayer& other : players.others) policies.push_back(other.policy);
    if (job.expectations.empty()) continue;
    players.expected = players_for_expectations(job, grid, players.variant);
    policies.insert(policies.end(), players.expected.begin(), players.expected.end());
  }
  PlayerNotes notes = sweep_notes(
      job, std::move(variants), others,
      invocation.arguments.words(std::array{shard_option, format_option, output_option}));
  notes.print(is_page);
  return notes;
}

/// Only one player can feel an edit to its taste, so a sweep of that plays it in every format. The
/// design's own player stays if some other rule is varied too.
void play_varied_tastes(Grid& grid) {
  const auto is_taste = [](const Axis& axis) {
    return fold(split(axis.path, '.')[0]) == "players";
  };
  if (!grid.policies.empty() || varies_policy(grid.axes) ||
      std::ranges::none_of(grid.axes, is_taste))
    return;
  for (const VariedPlayers& players : varied_players(grid)) {
    std::vector<std::string> policies;
    std::set<std::string> paths;
    for (const UnfeltRule& rule : players.unfelt) {
      if (rule.edit.stake != Stake::taste) continue;
      policies.insert(policies.end(), rule.edit.felt_by.begin(), rule.edit.felt_by.end());
      paths.insert(rule.edit.path);
    }
    if (policies.empty()) continue;
    if (paths.size() < grid.axes.size())
      policies.insert(policies.begin(), players.played.begin(), players.played.end());
    grid.variant_policies[players.variant] = std::move(policies);
  }
}

void note_overruled_sets(const Grid& grid) {
  for (const Override& set : grid.overrides) {
    for (const Axis& axis : grid.axes) {
      if (rule_key(set.path) != rule_key(axis.path)) continue;
      print_note(
          fmt::format("--set {}={} has no effect, since --vary {} overrules it at every point; "
                      "leave one of them out",
                      printable(set.path), printable(set.value), printable(axis.path)));
    }
  }
}

ExitCode run_sweep(Invocation& invocation) try {
  required_value(invocation, vary_option, "pity.step=0..3:0.5");
  const SharedOptions& options = invocation.options;
  const auto axes = parse_axes(invocation.arguments.values(vary_option));
  const auto shard = shard_number(invocation);
  const Draft draft = load_draft(invocation);
  const LoadedDesign loaded = load_design(invocation, draft);
  Grid grid = load_grid(invocation, draft, loaded, axes);
  note_overruled_sets(grid);
  const RunRange all_runs{options.seed, 0, options.runs};
  check_points(grid, options.threads);
  play_varied_tastes(grid);
  try_metric_globs(grid, options.metrics, all_runs, options.threads);

  Job job = job_of(invocation, loaded, axes);
  job.expectations = typed_expectations(invocation.arguments);
  const PlayerNotes notes = choose_players(invocation, job, shard.has_value(), grid);
  if (!shard && invocation.output.is_page() && !job.expectations.empty() && !varies_policy(axes))
    add_scenarios_for_expectations(job, grid);
  try_expectations(grid, judge_of(job), all_runs, options.threads);
  if (shard) {
    ShardWriter writer(job, *shard, scenarios_at(grid, 0),
                       [&](auto text) { invocation.output.write_text(text); });
    play_share(invocation, grid, share_of(job, *shard),
               [&](auto scenarios, auto sums) { writer.add(scenarios, sums); });
    writer.finish();
  } else {
    const auto writer = sweep_writer(invocation.output, job);
    play_share(invocation, grid, {all_runs}, [&](auto scenarios, auto sums) {
      writer->add(measure_scenarios(scenarios, sums, options.threads));
    });
    writer->finish(notes);
  }
  return ExitCode::success;
} catch (const InvalidPoint& point) {
  stop_at(point);
}

}  // namespace

Command sweep_command() {
  return {
      .name = "sweep",
      .summary = "try values of one or more rules, and see what moves",
      .description =
          "Plays the design once for each value, or with several --vary for each combination. A "
          "path is anything that --set takes. All points use the same random numbers, so the "
          "curves are "
          "smoother than their intervals.\n"
          "The table shows the headline metrics that move, or those named by --metric, with a "
          "curve for one rule and a shaded grid for two. JSON and CSV hold every metric.\n"
          "Each point gets a verdict on the design's \"expect\" list and any --expect, as check "
          "gives it with these runs: pass, fail, unsure, or unchecked if its metric or its player "
          "is missing. A verdict never changes the exit code.\n"
          "With no --policy, the table and the pages also play those to whom the rules matter: a "
          "player who rerolls, greedy for a value, or a build's player. JSON, CSV and shards get a "
          "note instead.",
      .options = std::vector{vary_option, metric_option, expect_option} + simulation_options() +
                 std::vector{shard_option} + design_options(),
      .formats = {Format::table, Format::json, Format::csv, Format::markdown, Format::html},
      .examples =
          {{"perksim sweep game.json --vary pity.step=0..3:0.5", "a curve"},
           {"perksim sweep game.json --vary offer_size=2,3,4 --vary rarities.rare=1..5", "a grid"},
           {"perksim sweep game.json --vary levels=10..60:10 --metric 'build.*.done_rate'",
            "how long a run must be for each build"},
           {"perksim sweep game.json --vary pity.step=0..3:0.5 --expect 'rare_offer_rate <= 25%'",
            "which settings are acceptable"},
           {"perksim sweep game.json --vary synergy_multiplier=1..4 --output sweep.csv",
            "a row for each point, for a spreadsheet"}},
      .run = run_sweep,
  };
}

}  // namespace perksim::cli
