#include <algorithm>

#include <fmt/format.h>

#include "cli/app/load.hpp"
#include "cli/commands/commands.hpp"
#include "cli/views/common/phrases.hpp"
#include "cli/views/replay/replay_view.hpp"
#include "sim/base/error.hpp"
#include "sim/base/text.hpp"
#include "sim/read/log/log_writer.hpp"
#include "sim/run/run_log.hpp"

namespace perksim::cli {
namespace {

constexpr Option run_number_option{
    "--run", "N", "which run, counted from 1, as a report names it; for jsonl also a range A..B"};

/// The runs that `--run N` or `--run A..B` names. The seed is left to the caller.
RunRange runs_to_replay(const Arguments& arguments) {
  const auto text = arguments.value(run_number_option);
  if (!text) {
    throw Error("replay needs to know which run", "add --run 1, or the number that a report names");
  }
  const std::size_t dots = text->find("..");
  if (dots == std::string::npos) {
    return {.first = arguments.whole(run_number_option, 1, limits::runs).value_or(1) - 1,
            .count = 1};
  }
  const auto first = parse_whole_number(trim(text->substr(0, dots)));
  const auto last = parse_whole_number(trim(text->substr(dots + 2)));
  if (!first || !last || *first < 1 || *first > *last || *last > limits::runs) {
    throw Error(
        "--run cannot be " + in_quotes(*text),
        fmt::format("give the first run and the last, such as 1..1000; runs count from 1 to {}",
                    with_commas(limits::runs)));
  }
  return {.first = *first - 1, .count = *last - *first + 1};
}

void write_log(const Scenario& scenario, RunRange range, Output& output) {
  constexpr std::size_t block_bytes = std::size_t{1} << 16;
  std::string block;
  bool is_cut_short = false;
  trace_runs(scenario.setup, range, [&](std::uint64_t run, const std::vector<Event>& events) {
    is_cut_short |= std::ranges::any_of(events, &Event::is_cut_short);
    for (const LogRow& row : log_of_run(scenario.design(), events, run, scenario.variant))
      block += log_line(row);
    if (block.size() < block_bytes) return;
    output.write_text(block);
    block.clear();
  });
  output.write_text(block);
  if (is_cut_short) output.warn(cut_short_warning());
}

ExitCode run_replay(Invocation& invocation) {
  RunRange range = runs_to_replay(invocation.arguments);
  range.seed = invocation.options.seed;
  if (invocation.output.format() == Format::jsonl) {
    write_log(load_one_scenario(invocation), range, invocation.output);
    return ExitCode::success;
  }
  if (range.count > 1) {
    throw Error(fmt::format("the format {} shows one run, and --run names {}",
                            name_of(invocation.output.format()), with_commas(range.count)),
                "use --format jsonl for a log of them all, or name one run");
  }
  Replay replay{load_one_scenario(invocation), range.seed, range.first + 1};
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
          "counted. With --format jsonl it writes any number of runs as a log, a line for each "
          "hand.",
      .options = std::vector{run_number_option, seed_option, one_scenario_option, one_policy_option,
                             one_variant_option} +
                 design_options(),
      .formats = {Format::table, Format::json, Format::markdown, Format::jsonl},
      .examples = {{"perksim replay game.json --run 412", "the run with the worst drought, say"},
                   {"perksim replay :demo --run 1 --scenario plain", "dead and doubled cards"},
                   {"perksim replay :demo --run 1..1000 --output runs.jsonl",
                    "every hand of 1,000 runs"}},
      .run = run_replay,
  };
}

}  // namespace perksim::cli
