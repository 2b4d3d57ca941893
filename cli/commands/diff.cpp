#include "sim/study/diff.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "cli/app/progress.hpp"
#include "cli/app/studies.hpp"
#include "cli/commands/commands.hpp"
#include "cli/views/diff_report.hpp"
#include "sim/base/error.hpp"
#include "sim/base/text.hpp"
#include "sim/read/describe.hpp"
#include "sim/saved/saved_file.hpp"
#include "sim/study/diff_designs.hpp"
#include "sim/study/expectation.hpp"

namespace perksim::cli {
namespace {

constexpr Option min_change_option{"--min-change", "SHARE",
                                   "the least change that counts, of the larger value (2%)"};
constexpr Option fail_on_option{"--fail-on", "GLOB", "exit 1 only on changes in these metrics",
                                true};

using BothSides = std::pair<SavedReport, SavedReport>;

/// Read once, since it may be a pipe.
struct DiffOperand {
  std::string path;
  std::string bytes;
};

DiffOperand read_operand(const std::string& path) {
  return {path, path == demo_operand ? std::string() : saved_bytes(path)};
}

BothSides read_both(const Call& call, const DiffOperand& before, const DiffOperand& after) {
  for (const auto& option : simulation_options() + design_options()) {
    if (!call.arguments.has(option) || option.name == threads_option.name) continue;
    throw Error(fmt::format("{} cannot change reports that are already made", option.name),
                "leave it out, or compare two designs");
  }
  const auto read_one = [](const DiffOperand& operand) {
    try {
      return read_report(operand.path, operand.bytes);
    } catch (const Error& error) {
      if (claimed_kind(operand.bytes)) throw;
      throw Error(error.what(), "diff takes two reports or two designs; " + error.hint());
    }
  };
  SavedReport old_report = read_one(before);
  return {std::move(old_report), read_one(after)};
}

DiffInput load_contender(const Call& call, DiffOperand operand) {
  const Draft draft = operand.path == demo_operand
                          ? load_draft(call, {&operand.path, 1})
                          : load_draft(call, operand.path, std::move(operand.bytes));
  try {
    const Loaded loaded = load_design(call, draft);
    return {operand.path, loaded.design, load_scenarios(call, loaded), describe_variants(draft)};
  } catch (const Error& error) {
    throw error.within(printable(operand.path));
  }
}

BothSides play_designs(const Call& call, DiffOperand before, DiffOperand after, DiffView& view) {
  const DiffInput old_side = load_contender(call, std::move(before));
  const DiffInput new_side = load_contender(call, std::move(after));
  view.unplayed_variants = unplayed_edited_variants(old_side, new_side);
  const SharedOptions& options = call.options;
  ProgressBar progress((old_side.scenarios.size() + new_side.scenarios.size()) * options.runs);
  return play_both(old_side, new_side, {options.seed, 0, options.runs},
                   progress.workers(options.threads));
}

/// A gate that watches nothing would pass for ever.
void require_matches(const BothSides& sides, std::span<const std::string> globs) {
  for (const auto& glob : globs) {
    const auto has_match = [&](const SavedScenario& scenario) {
      return std::ranges::any_of(scenario.metrics, [&](const Metric& metric) {
        return glob_matches(glob, metric.name());
      });
    };
    if (std::ranges::any_of(sides.first.scenarios, has_match) ||
        std::ranges::any_of(sides.second.scenarios, has_match)) {
      continue;
    }
    throw no_metric(glob, {.metrics = sides.second.scenarios.front().metrics});
  }
}

void keep_chosen(SavedReport& report, std::span<const std::string> globs) {
  for (auto& scenario : report.scenarios) {
    std::erase_if(scenario.metrics,
                  [&](const Metric& metric) { return !is_chosen(metric.name(), globs); });
  }
}

Exit run_diff(Call& call) {
  DiffOptions options;
  options.min_change = call.arguments.fraction(min_change_option).value_or(options.min_change);
  DiffOperand before = read_operand(call.arguments.operands[0]);
  DiffOperand after = read_operand(call.arguments.operands[1]);
  options.disjoint_runs = !claimed_kind(before.bytes) && !claimed_kind(after.bytes);
  const auto& shown = call.options.metrics;
  DiffView view{call.arguments.list(fail_on_option), call.arguments.has(every_entry_option),
                !shown.empty()};
  BothSides sides = options.disjoint_runs
                        ? play_designs(call, std::move(before), std::move(after), view)
                        : read_both(call, before, after);
  require_matches(sides, shown);
  keep_chosen(sides.first, shown);
  keep_chosen(sides.second, shown);
  require_matches(sides, view.watched);

  const Diff diff = compare(sides.first, sides.second, options);
  write_diff(call.output, diff, view);
  return diff.changes(view.watched) > 0 ? Exit::to_report : Exit::fine;
}

}  // namespace

Command diff_command() {
  return {
      .name = "diff",
      .summary = "say what an edit did to the balance, and not what luck did",
      .description =
          "Compares two designs, which it plays on the spot, or two JSON reports. It lists what "
          "was edited, then the metrics that changed, and exits 1 if any did.\n"
          "A metric has changed when luck cannot explain the difference and that is at least "
          "--min-change. However many metrics there are, luck alone fails no more than one "
          "comparison in a hundred.",
      .operands = {"OLD NEW", "two designs of one file each, or two reports", 2, 2},
      .options = std::vector{min_change_option, fail_on_option,
                             metric_option.with_help("compare only these metrics"),
                             every_entry_option.with_help("list every edit and every change")} +
                 simulation_options() + design_options(),
      .formats = {Format::table, Format::json, Format::csv, Format::markdown, Format::html},
      .examples = {{"perksim diff old/game.json game.json", "what did my edit do?"},
                   {"perksim diff main.json branch.json --format markdown",
                    "two reports, for a pull request"},
                   {"perksim diff old/game.json game.json --fail-on 'rare_*' --min-change 5%",
                    "object only to large changes in rares"}},
      .run = run_diff,
  };
}

}  // namespace perksim::cli
