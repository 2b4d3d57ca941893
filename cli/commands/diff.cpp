#include "sim/diff/diff.hpp"

#include <array>

#include <fmt/format.h>

#include "cli/app/diff/base_design.hpp"
#include "cli/app/diff/diff_variants.hpp"
#include "cli/app/progress.hpp"
#include "cli/app/studies.hpp"
#include "cli/commands/commands.hpp"
#include "cli/views/diff/diff_view.hpp"
#include "cli/views/labels/entry_names.hpp"
#include "cli/views/no_base/no_base_view.hpp"
#include "sim/base/error.hpp"
#include "sim/base/text.hpp"
#include "sim/read/files/storage.hpp"
#include "sim/saved/saved_file.hpp"

namespace perksim::cli {
namespace {

constexpr Option base_option{"--base", "REF",
                             "compare the files with the same files at this git commit"};
constexpr Option min_change_option{
    "--min-change", "SHARE",
    "the smallest change that counts, as a share of the larger value (2%)"};
constexpr Option fail_on_option{"--fail-on", "GLOB", "exit 1 only on changes in these metrics",
                                true};
constexpr Option diff_max_runs_option{
    "--max-runs", "N", "the most runs to play while a verdict is unsure, in all scenarios (1e6)"};

/// All that a comparison needs.
struct DiffJob {
  DiffInput before;
  DiffInput after;
  DiffOptions options;
  DiffViewOptions view_options;
};

/// A file and its bytes. It is opened only once, since it may be a pipe.
struct DiffOperand {
  std::string path;
  std::optional<SavedBytes> bytes;  ///< none for the demo or a folder
};

bool is_result(const DiffOperand& operand) {
  return operand.bytes && operand.bytes->claimed_kind();
}

DiffOperand read_operand(const std::string& path) {
  if (path == demo_operand || DiskStorage().is_folder(path)) return {path};
  return {path, open_bytes(path)};
}

SavedReport report_in(const DiffOperand& operand) try {
  if (!operand.bytes) {
    throw Error(in_quotes(operand.path) + " is a design, and the other side is a report",
                "to make a report of it: " + shell_command(std::vector<std::string>{
                                                 "run", operand.path, "--output", "report.json"}));
  }
  return read_report(without_wide_encoding(*operand.bytes));
} catch (const Error& error) {
  if (is_result(operand)) throw;
  throw Error(error.what(), "diff takes two reports or two designs; " + error.hint());
}

void read_reports(const Invocation& invocation, const DiffOperand& before, const DiffOperand& after,
                  DiffJob& job) {
  for (const auto& option : simulation_options() + design_options()) {
    if (!invocation.arguments.has(option) || option.name == threads_option.name) continue;
    throw Error(fmt::format("{} cannot change reports that are already made", option.name),
                "leave it out, or compare two designs");
  }
  // A design is refused before the long read of the report beside it.
  const std::array operands{&before, &after};
  const std::array inputs{&job.before, &job.after};
  const std::size_t first = is_result(after) ? 0 : 1;
  for (const std::size_t side : {first, 1 - first})
    inputs.at(side)->report = report_in(*operands.at(side));
  for (const DiffInput* side : {&job.after, &job.before})
    job.view_options.names.merge(entry_names(side->report.entry_labels));
  job.options.seed = job.after.report.seed;
}

LoadedSide load_side(const Invocation& invocation, const DiffOperand& operand) {
  LoadedSide side{operand.path, operand.bytes
                                    ? load_draft(invocation, operand.path,
                                                 operand.bytes->read(0, limits::file_bytes + 1))
                                    : load_draft(invocation, {&operand.path, 1})};
  try {
    side.loaded = load_design(invocation, side.draft);
    side.scenarios = load_scenarios(invocation, side.loaded);
  } catch (const Error& error) {
    throw error.within(printable(operand.path));
  }
  return side;
}

void use_designs(const Invocation& invocation, LoadedSide before, LoadedSide after, DiffJob& job) {
  add_variants(invocation, before, after, job.options);
  for (const LoadedSide* side : {&after, &before}) {
    job.view_options.names.merge(entry_names(*side->loaded.design));
  }
  job.before = input_of_design(before.name, *before.loaded.design, before.scenarios);
  job.after = input_of_design(after.name, *after.loaded.design, after.scenarios);
}

void require_two_operands(const std::vector<std::string>& operands) {
  if (operands.size() == 2) return;
  throw Error(operands.size() < 2 ? "diff needs OLD NEW"
                                  : "diff does not take the argument " + in_quotes(operands[2]),
              "name two designs of one file or folder each, or two reports\n"
              "to compare any number of files with your last git commit, add --base HEAD");
}

void load_operands(const Invocation& invocation, DiffJob& job) {
  require_two_operands(invocation.arguments.operands);
  require_standard_input_once(invocation.arguments.operands);
  const DiffOperand before = read_operand(invocation.arguments.operands[0]);
  const DiffOperand after = read_operand(invocation.arguments.operands[1]);
  if (is_result(before) || is_result(after)) return read_reports(invocation, before, after, job);
  LoadedSide old_side = load_side(invocation, before);
  use_designs(invocation, std::move(old_side), load_side(invocation, after), job);
}

DiffOptions diff_options(const Invocation& invocation) {
  const Arguments& arguments = invocation.arguments;
  DiffOptions options{.chosen = invocation.options.metrics,
                      .watched = metric_globs(arguments, fail_on_option),
                      .seed = invocation.options.seed,
                      .runs = invocation.options.runs,
                      .max_runs = arguments.whole(diff_max_runs_option, 1, limits::runs),
                      .names_players = !invocation.options.policies.empty()};
  options.min_change = arguments.fraction(min_change_option).value_or(options.min_change);
  return options;
}

Diff compare_with_progress(const DiffJob& job, unsigned threads, DiffWriter& writer) {
  ProgressBar progress(job.options.max_runs.value_or(DiffOptions::default_max_runs));
  return compare(job.before, job.after, job.options, progress.workers(threads),
                 [&](const ScenarioDiff& scenario) { return writer.add(scenario); });
}

ExitCode run_diff(Invocation& invocation) {
  const bool is_strict = invocation.arguments.has(strict_verdict_option);
  DiffJob job{.options = diff_options(invocation),
              .view_options = {invocation.arguments.has(all_option), is_strict}};
  if (const auto ref = invocation.arguments.value(base_option)) {
    BaseAndWorkingTree both = load_with_base(invocation, *ref);
    if (const auto* no_base = std::get_if<NoBase>(&both.base)) {
      write_no_base(invocation.output, *no_base);
      return ExitCode::success;
    }
    use_designs(invocation, std::get<LoadedSide>(std::move(both.base)),
                std::move(both.working_tree), job);
  } else {
    load_operands(invocation, job);
  }
  const auto writer = diff_writer(invocation.output, job.options, job.view_options);
  const Diff diff = compare_with_progress(job, invocation.options.threads, *writer);
  warn_about(diff, invocation.output);
  writer->finish(diff);
  const bool fails = diff.verdict() == MetricChange::Kind::changed ||
                     (is_strict && diff.verdict() == MetricChange::Kind::unsure);
  return fails ? ExitCode::problems_found : ExitCode::success;
}

}  // namespace

Command diff_command() {
  return {
      .name = "diff",
      .summary = "show what an edit did to the balance, ignoring differences due to luck",
      .description =
          "Compares two designs or two JSON reports. It lists what was edited and what that did, "
          "and exits 1 if a metric changed.\n"
          "A metric has changed when luck cannot explain the difference and that is at least "
          "--min-change. It is the same when it is proved to be within --min-change, and otherwise "
          "unsure. Both designs are played on the same luck, with more runs while something is "
          "unsure.\n"
          "Without --policy it also plays those to whom the edit matters, such as a player who "
          "rerolls.",
      .operands = {"OLD NEW",
                   "two designs of one file or folder each, or two reports; with --base, the files "
                   "or folder of one design"},
      .options =
          std::vector{
              base_option, min_change_option, fail_on_option, diff_max_runs_option,
              strict_verdict_option, metric_option.with_help("compare only these metrics"),
              all_option.with_help("list every edit and every change, each in a row of its own")} +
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
