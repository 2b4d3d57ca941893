#include "sim/study/sweep.hpp"

#include "cli/app/progress.hpp"
#include "cli/app/studies.hpp"
#include "cli/commands/commands.hpp"
#include "cli/views/sweep/sweep_writer.hpp"

namespace perksim::cli {
namespace {

void play_share(const Invocation& invocation, const Grid& grid, const WorkShare& share,
                const BatchSink& sink) {
  const std::size_t points = share.points_among(point_count(grid.axes));
  ProgressBar progress(points * scenarios_at(grid, 0).size() * share.runs.count);
  play_grid(grid, share, progress.workers(invocation.options.threads), sink);
}

ExitCode run_sweep(Invocation& invocation) try {
  required_value(invocation, vary_option, "pity.step=0..3:0.5");
  const SharedOptions& options = invocation.options;
  const auto axes = parse_axes(invocation.arguments.values(vary_option));
  const auto shard = shard_number(invocation);
  const Draft draft = load_draft(invocation);
  const LoadedDesign loaded = load_design(invocation, draft);
  const Grid grid = load_grid(invocation, draft, loaded, axes);
  const RunRange all_runs{options.seed, 0, options.runs};
  check_points(grid, options.threads);
  try_metric_globs(grid, options.metrics, all_runs, options.threads);

  const Job job = job_of(invocation, loaded, axes);
  if (shard) {
    ShardWriter writer(job, *shard, scenarios_at(grid, 0),
                       [&](auto text) { invocation.output.write_text(text); });
    play_share(invocation, grid, share_of(job, *shard),
               [&](auto scenarios, auto sums) { writer.add(scenarios, sums); });
    writer.finish();
  } else {
    const auto writer = sweep_writer(invocation.output, job);
    play_share(invocation, grid, {all_runs}, [&](auto scenarios, auto sums) {
      writer->add(measure_in_parallel(scenarios, sums, options.threads));
    });
    writer->finish();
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
          "curve for one rule and a shaded grid for two. JSON and CSV hold every metric.",
      .options = std::vector{vary_option, metric_option} + simulation_options() +
                 std::vector{shard_option} + design_options(),
      .formats = {Format::table, Format::json, Format::csv, Format::markdown, Format::html},
      .examples = {{"perksim sweep game.json --vary pity.step=0..3:0.5", "a curve"},
                   {"perksim sweep game.json --vary offer_size=2,3,4 --vary rarities.rare=1..5",
                    "a grid"},
                   {"perksim sweep game.json --vary levels=10..60:10 --metric 'build.*.done_rate'",
                    "how long a run must be for each build"},
                   {"perksim sweep game.json --vary synergy_multiplier=1..4 --output sweep.csv",
                    "a row for each point, for a spreadsheet"}},
      .run = run_sweep,
  };
}

}  // namespace perksim::cli
