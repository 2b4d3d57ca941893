#include "cli/app/studies.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "cli/app/progress.hpp"
#include "sim/base/error.hpp"
#include "sim/base/text.hpp"
#include "sim/read/formats/storage.hpp"

namespace perksim::cli {

std::string required_value(const Call& call, const Option& option, std::string_view example) {
  if (auto value = call.arguments.value(option)) return *value;
  throw Error(fmt::format("{} needs {}", call.command.name, option.name),
              fmt::format("for example: {} {}", option.name, example));
}

Grid load_grid(const Call& call, const Draft& draft, const Loaded& loaded, std::vector<Axis> axes) {
  const auto is_policy = [](const Axis& axis) { return fold(axis.path) == "policy"; };
  if (!call.options.policies.empty() && std::ranges::any_of(axes, is_policy)) {
    throw Error("--policy would overrule --vary policy", "leave one of them out");
  }
  Grid grid{draft, call.options.overrides, std::move(axes),
            {},    call.options.scenarios, call.options.policies};
  for (const auto& resolved_variant : loaded.resolved_variants)
    grid.variants.push_back(resolved_variant.variant);
  for (const auto& scenario : scenarios_at(grid, 0)) require_odds(call, scenario.design());
  return grid;
}

void stop_at(const InvalidPoint& point) {
  print_note("the design has errors at " + point_name(point.values));
  print_errors_or_stop(point.findings);
  throw Stop{Exit::to_report};
}

Job job_of(const Call& call, const Loaded& loaded, std::vector<Axis> axes) {
  std::vector<Option> of_the_job = call.command.options;
  std::erase_if(of_the_job, [](const Option& option) {
    return option.name == shard_option.name || option.name == threads_option.name;
  });
  std::vector<std::string> words = operand_words(call.arguments);
  words.emplace(words.begin(), call.command.name);
  for (auto& word : call.arguments.words(of_the_job)) words.push_back(std::move(word));
  return {.version = std::string(program_version()),
          .design = loaded.design,
          .seed = call.options.seed,
          .runs = call.options.runs,
          .axes = std::move(axes),
          .metrics = call.options.metrics,
          .all = call.arguments.has(every_entry_option),
          .command_words = std::move(words),
          .design_words = design_words(call.arguments),
          .lint_faults = loaded.lint_faults};
}

std::optional<ShardNumber> shard_number(const Call& call) {
  const auto text = call.arguments.value(shard_option);
  if (!text) return std::nullopt;
  const auto parts = split(*text, '/');
  const std::uint64_t index = parse_whole_number(parts.front()).value_or(0);
  const std::uint64_t count = parse_whole_number(parts.back()).value_or(0);
  if (parts.size() != 2 || index < 1 || index > count || count > most_shards) {
    throw Error("--shard cannot be " + in_quotes(*text),
                fmt::format("write I/N, as in 1/4: I goes from 1 to N, and N up to {}",
                            with_commas(most_shards)));
  }
  const Format format = call.output.format();
  if (format != Format::json && (format != Format::table || call.arguments.has(format_option))) {
    throw Error(fmt::format("a shard is JSON, and cannot be written as {}", name_of(format)),
                "write it to a .json file, and give the format to merge");
  }
  return ShardNumber{index, count};
}

void write_run_shard(Call& call, ShardNumber number, const Loaded& loaded,
                     std::span<const Scenario> scenarios) {
  const Job job = job_of(call, loaded);
  const RunRange runs = share_of(job, number).runs;
  ShardWriter writer(job, number, scenarios, [&](auto text) { call.output.write_text(text); });
  if (runs.count > 0) {
    ProgressBar progress(runs.count * scenarios.size());
    writer.add(scenarios,
               simulate(setups_of(scenarios), runs, progress.workers(call.options.threads)));
  }
  writer.finish();
}

std::string saved_bytes(const std::string& path) {
  constexpr std::size_t most_bytes = (std::size_t{1} << 30) - 2;  // what read_json takes
  std::string bytes = read_file_bytes(path, most_bytes);
  if (bytes.size() <= most_bytes) return bytes;
  throw Error(in_quotes(path) + " is past the limit of 1 GiB",
              "use more shards, or for a report fewer metrics with --metric");
}

}  // namespace perksim::cli
