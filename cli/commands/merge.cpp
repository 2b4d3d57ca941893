#include "sim/saved/merge.hpp"

#include <algorithm>
#include <map>
#include <optional>

#include <fmt/format.h>

#include "cli/app/studies.hpp"
#include "cli/app/version.hpp"
#include "cli/commands/commands.hpp"
#include "cli/views/run/run_view.hpp"
#include "cli/views/sweep/sweep_writer.hpp"
#include "sim/base/error.hpp"
#include "sim/base/text.hpp"

namespace perksim::cli {
namespace {

/// What the lost shard's file was called, if the others differ only in their number.
std::string file_name_for(std::size_t lost, const Merger& merger) {
  const std::string& name = merger.names().begin()->second;
  const std::string number = std::to_string(merger.names().begin()->first);
  for (std::size_t at = name.rfind(number); at != std::string::npos;
       at = at == 0 ? std::string::npos : name.rfind(number, at - 1)) {
    const auto renumbered = [&](std::size_t index) {
      return std::string(name).replace(at, number.size(), std::to_string(index));
    };
    const auto fits = [&](const auto& other) { return renumbered(other.first) == other.second; };
    if (std::ranges::all_of(merger.names(), fits)) return renumbered(lost);
  }
  return fmt::format("shard-{}-of-{}.json", lost, merger.shard_count());
}

constexpr std::size_t most_shards_named = 20;

std::string how_to_make_missing(const Merger& merger) {
  const auto missing = merger.missing();
  const char* const which = missing.size() == 1 ? "this one" : "these";
  std::string hint = fmt::format("the others are good; make only {} again:", which);
  if (merger.format() != shard_format) {
    hint = fmt::format(
        "the others are good, but of the older format {}; make them all again with this perksim, "
        "or only {} with the perksim that made the others:",
        merger.format(), which);
  }
  for (const std::size_t index :
       std::span(missing).first(std::min(missing.size(), most_shards_named))) {
    std::vector<std::string> words = merger.job().command_words;
    add_option(words, shard_option.name, fmt::format("{}/{}", index, merger.shard_count()));
    add_option(words, output_option.name, file_name_for(index, merger));
    hint += "\n" + shell_command(words);
  }
  return missing.size() > most_shards_named ? hint + "\nand so on" : hint;
}

/// "shard 3 of 8 is missing", "shards 2, 5-7 of 8 are missing".
std::string name_missing(const Merger& merger) {
  const auto missing = merger.missing();
  std::vector<std::string> ranges;
  for (std::size_t first = 0, last = 0; first < missing.size(); first = ++last) {
    while (last + 1 < missing.size() && missing[last + 1] == missing[last] + 1) ++last;
    ranges.push_back(first == last ? std::to_string(missing[first])
                                   : fmt::format("{}-{}", missing[first], missing[last]));
  }
  const bool one = missing.size() == 1;
  return fmt::format("shard{} {} of {} {} missing", one ? "" : "s", join(ranges, ", "),
                     merger.shard_count(), one ? "is" : "are");
}

/// A file that cannot be used is reported after the rest are read, since they record the command
/// that makes it again.
Merger read_shards(std::span<const std::string> paths, unsigned threads) {
  require_standard_input_once(paths);
  Merger merger;
  std::optional<Error> unusable;
  for (const auto& path : paths) {
    std::optional<Shard> shard;
    try {
      shard = read_shard(without_wide_encoding(open_bytes(path)), threads);
    } catch (const Error& error) {
      if (!unusable) unusable = error;
    }
    if (shard) merger.add(std::move(*shard));
  }
  if (!merger.names().empty() && !merger.missing().empty()) {
    throw Error((unusable ? unusable->what() + std::string(", and ") : "") + name_missing(merger),
                how_to_make_missing(merger));
  }
  if (unusable) throw Error(unusable->what(), unusable->hint());
  return merger;
}

void merge_sweep(Invocation& invocation, const Merger& merger, const Job& job) {
  const unsigned threads = invocation.options.threads;
  const auto writer = sweep_writer(invocation.output, job);
  std::vector<std::string> unmatched = job.metrics;
  std::vector<ScenarioResult> last_point;
  std::map<std::size_t, std::vector<Scenario>> compared;
  for (const std::size_t point : points_to_compare(job.axes)) compared[point] = {};
  std::size_t seen = 0;
  merger.for_each_batch(threads, [&](auto scenarios, auto sums) {
    for (const Scenario& scenario : scenarios) {
      const auto point = compared.find(seen++ / merger.scenarios_per_point());
      if (point != compared.end()) point->second.push_back(scenario);
    }
    auto results = measure_scenarios(scenarios, sums, threads);
    std::erase_if(unmatched, [&](const std::string& glob) {
      return !chosen_metrics(results, {&glob, 1}).empty();
    });
    last_point = {results.back()};
    writer->add(std::move(results));
  });
  check_metric_globs(last_point, unmatched);
  const OtherPlayers others = other_players_of(job, OtherPlayers::left_out);
  const auto scenarios_of = [&](std::size_t point) { return compared.at(point); };
  const PlayerNotes notes =
      sweep_notes(job, varied_players(job.axes, scenarios_of, job.metrics), others);
  writer->finish(notes);
  notes.print(invocation.output.is_page());
}

/// Adds those of merge's own --expect, also to the command that suggestions repeat.
void add_expectations(const Arguments& arguments, Job& job) {
  if (job.axes.empty() && arguments.has(expect_option)) {
    throw Error("--expect marks the points of a sweep, and these are shards of a run",
                "leave it out; perksim check judges a design");
  }
  for (auto& typed : typed_expectations(arguments)) job.expectations.push_back(std::move(typed));
  for (auto& word : arguments.words({&expect_option, 1}))
    job.command_words.push_back(std::move(word));
}

ExitCode run_merge(Invocation& invocation) {
  const unsigned threads = invocation.options.threads;
  const Merger merger = read_shards(invocation.arguments.operands, threads);
  Job job = merger.job();
  if (job.version != program_version()) {
    print_note(fmt::format("these shards were played by perksim {}", job.version));
  }
  if (!merger.uncounted_series().empty()) {
    print_note(
        "some metrics are left out, because they are newer than these shards; to get them, make "
        "the "
        "shards again with this perksim");
  }
  if (!invocation.options.metrics.empty()) job.metrics = invocation.options.metrics;
  job.all = job.all || invocation.arguments.has(all_option);

  add_expectations(invocation.arguments, job);

  if (job.axes.empty()) {
    merger.for_each_batch(threads, [&](auto scenarios, auto sums) {
      write_run_report(invocation.output,
                       {job.design, job.seed, job.runs, measure_scenarios(scenarios, sums)},
                       {job.design_words, job.lint_faults, job.all, job.metrics});
    });
  } else {
    merge_sweep(invocation, merger, job);
  }
  return ExitCode::success;
}

}  // namespace

Command merge_command() {
  return {
      .name = "merge",
      .summary = "join the shards of a run or a sweep that several machines played",
      .description =
          "Writes exactly what the command would have without --shard, except that it adds no "
          "players to the table of a sweep. Shards carry their design, "
          "so no other file is needed.\n"
          "A shard that is missing, repeated, cut off or from another job is named, and only that "
          "one needs to be played again.",
      .operands = {"SHARD...", "the files that run or sweep wrote with --shard, in any order"},
      .options = {metric_option.with_help(
                      "show only these metrics, in place of those that the shards were made with"),
                  expect_option.with_help("one more expectation for the points of a sweep"),
                  all_option, threads_option},
      .formats = {Format::table, Format::json, Format::csv, Format::markdown},
      .examples = {{"perksim run game.json --runs 1e8 --shard 1/8 --output shards/1.json",
                    "on each of eight machines, with its own number"},
                   {"perksim merge shards/*.json", "the table of all the runs"},
                   {"perksim merge shards/*.json --output report.json", "the same as a report"}},
      .run = run_merge,
  };
}

}  // namespace perksim::cli
