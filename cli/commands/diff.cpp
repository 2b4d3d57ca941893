#include "sim/study/diff.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "cli/app/base_design.hpp"
#include "cli/app/progress.hpp"
#include "cli/app/studies.hpp"
#include "cli/commands/commands.hpp"
#include "cli/views/diff/diff_view.hpp"
#include "cli/views/no_base/no_base_view.hpp"
#include "sim/base/error.hpp"
#include "sim/base/text.hpp"
#include "sim/read/describe.hpp"
#include "sim/read/files/storage.hpp"
#include "sim/saved/saved_file.hpp"
#include "sim/study/diff_designs.hpp"
#include "sim/study/expectation.hpp"

namespace perksim::cli {
namespace {

constexpr Option base_option{"--base", "REF",
                             "compare the files with the same files at this git commit"};
constexpr Option min_change_option{
    "--min-change", "SHARE",
    "the smallest change that counts, as a share of the larger value (2%)"};
constexpr Option fail_on_option{"--fail-on", "GLOB", "exit 1 only on changes in these metrics",
                                true};

using BothSides = std::pair<SavedReport, SavedReport>;

/// A file and its bytes. It is read only once, since it may be a pipe.
struct DiffOperand {
  std::string path;
  std::optional<std::string> bytes;  ///< none for the demo or a folder
};

bool is_result(const DiffOperand& operand) { return operand.bytes && claimed_kind(*operand.bytes); }

DiffOperand read_operand(const std::string& path) {
  if (path == demo_operand || DiskStorage().is_folder(path)) return {path};
  return {path, read_saved_file(path)};
}

BothSides read_both(const Invocation& invocation, const DiffOperand& before,
                    const DiffOperand& after) {
  for (const auto& option : simulation_options() + design_options()) {
    if (!invocation.arguments.has(option) || option.name == threads_option.name) continue;
    throw Error(fmt::format("{} cannot change reports that are already made", option.name),
                "leave it out, or compare two designs");
  }
  const auto read_one = [](const DiffOperand& operand) {
    try {
      return read_report(operand.path, operand.bytes.value_or(""));
    } catch (const Error& error) {
      if (is_result(operand)) throw;
      throw Error(error.what(), "diff takes two reports or two designs; " + error.hint());
    }
  };
  SavedReport old_report = read_one(before);
  return {std::move(old_report), read_one(after)};
}

DiffInput load_side(const Invocation& invocation, DiffOperand operand) {
  const Draft draft = operand.bytes
                          ? load_draft(invocation, operand.path, std::move(*operand.bytes))
                          : load_draft(invocation, {&operand.path, 1});
  try {
    const LoadedDesign loaded = load_design(invocation, draft);
    return {operand.path, loaded.design, load_scenarios(invocation, loaded),
            describe_variants(draft)};
  } catch (const Error& error) {
    throw error.within(printable(operand.path));
  }
}

DiffInput input_of(const LoadedSide& side) {
  return {side.name, side.loaded.design, side.scenarios, describe_variants(side.draft)};
}

BothSides play_designs(const Invocation& invocation, const DiffInput& old_side,
                       const DiffInput& new_side, DiffViewOptions& view_options) {
  view_options.unplayed_variants = unplayed_edited_variants(old_side, new_side);
  const SharedOptions& options = invocation.options;
  ProgressBar progress((old_side.scenarios.size() + new_side.scenarios.size()) * options.runs);
  return play_both(old_side, new_side, {options.seed, 0, options.runs},
                   progress.workers(options.threads));
}

/// Throws an Error for a glob that matches nothing, since a gate on it would always pass.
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

void require_two_operands(const std::vector<std::string>& operands) {
  if (operands.size() == 2) return;
  throw Error(operands.size() < 2 ? "diff needs OLD NEW"
                                  : "diff does not take the argument " + in_quotes(operands[2]),
              "name two designs of one file or folder each, or two reports\n"
              "to compare any number of files with your last git commit, add --base HEAD");
}

ExitCode run_diff(Invocation& invocation) {
  DiffOptions options;
  options.min_change =
      invocation.arguments.fraction(min_change_option).value_or(options.min_change);
  const auto& shown = invocation.options.metrics;
  DiffViewOptions view_options{invocation.arguments.list(fail_on_option),
                               invocation.arguments.has(all_option), !shown.empty()};
  BothSides sides;
  if (const auto ref = invocation.arguments.value(base_option)) {
    const BaseAndWorkingTree both = load_with_base(invocation, *ref);
    if (const auto* no_base = std::get_if<NoBase>(&both.base)) {
      write_no_base(invocation.output, *no_base);
      return ExitCode::success;
    }
    options.disjoint_runs = true;
    sides = play_designs(invocation, input_of(std::get<LoadedSide>(both.base)),
                         input_of(both.working_tree), view_options);
  } else {
    require_two_operands(invocation.arguments.operands);
    DiffOperand before = read_operand(invocation.arguments.operands[0]);
    DiffOperand after = read_operand(invocation.arguments.operands[1]);
    options.disjoint_runs = !is_result(before) && !is_result(after);
    if (options.disjoint_runs) {
      const DiffInput old_side = load_side(invocation, std::move(before));
      sides =
          play_designs(invocation, old_side, load_side(invocation, std::move(after)), view_options);
    } else {
      sides = read_both(invocation, before, after);
    }
  }
  require_matches(sides, shown);
  keep_chosen(sides.first, shown);
  keep_chosen(sides.second, shown);
  require_matches(sides, view_options.watched);

  const Diff diff = compare(sides.first, sides.second, options);
  write_diff(invocation.output, diff, view_options);
  return diff.changes(view_options.watched) > 0 ? ExitCode::problems_found : ExitCode::success;
}

}  // namespace

Command diff_command() {
  return {
      .name = "diff",
      .summary = "show what an edit did to the balance, ignoring differences due to luck",
      .description =
          "Compares two designs, which it simulates, or two JSON reports. It lists what "
          "was edited, then the metrics that changed, and exits 1 if any did.\n"
          "A metric has changed when luck cannot explain the difference and that is at least "
          "--min-change. However many metrics there are, luck alone fails no more than one "
          "comparison in a hundred.",
      .operands = {"OLD NEW",
                   "two designs of one file or folder each, or two reports; with --base, the files "
                   "or folder of one design"},
      .options = std::vector{base_option, min_change_option, fail_on_option,
                             metric_option.with_help("compare only these metrics"),
                             all_option.with_help("list every edit and every change")} +
                 simulation_options() + design_options(),
      .formats = {Format::table, Format::json, Format::csv, Format::markdown, Format::html},
      .examples = {{"perksim diff old/game.json game.json", "what did my edit do?"},
                   {"perksim diff --base HEAD game.json", "the same, since my last git commit"},
                   {"perksim diff main.json branch.json --format markdown",
                    "two reports, for a pull request"},
                   {"perksim diff old/game.json game.json --fail-on 'rare_*' --min-change 5%",
                    "exit 1 only on large changes in rares"}},
      .run = run_diff,
  };
}

}  // namespace perksim::cli
