#include "cli/app/studies.hpp"

#include <algorithm>
#include <istream>

#include <fmt/format.h>

#include "cli/app/progress.hpp"
#include "cli/app/version.hpp"
#include "sim/base/error.hpp"
#include "sim/base/text.hpp"
#include "sim/read/files/storage.hpp"
#include "sim/read/formats/encoding.hpp"

namespace perksim::cli {
namespace {

constexpr const char* missing_file_hint = "check the path; `perksim init` writes a starter design";

std::string read_part(std::istream& stream, const std::string& path, std::size_t count) {
  std::string bytes;
  while (stream && bytes.size() < count) {
    const std::size_t known = bytes.size();
    bytes.resize(std::min(count, known + Spool::block_bytes / 4));
    stream.read(&bytes[known], static_cast<std::streamsize>(bytes.size() - known));
    bytes.resize(known + static_cast<std::size_t>(stream.gcount()));
  }
  if (stream.bad()) throw Error("cannot read " + in_quotes(path));
  return bytes;
}

/// `sample` is as for a WideDecoder. The limit keeps an endless pipe from filling the disk.
SavedBytes spooled(const std::string& name, const std::function<std::string()>& next_block,
                   std::string_view sample) {
  WideDecoder decoder(sample);
  const auto spool = std::make_shared<Spool>();
  std::string block = next_block();
  const std::uint64_t most_gib = claimed_kind(block) ? 8 : 1;
  for (; !block.empty(); block = next_block()) {
    spool->append(decoder.decode(std::move(block)));
    if (spool->size() <= most_gib << 30) continue;
    throw Error(fmt::format("{} is past the limit of {} GiB", in_quotes(name), most_gib),
                "a report or a shard has no limit in a file that --output wrote");
  }
  return {name,
          [spool](std::uint64_t offset, std::size_t count) { return spool->read(offset, count); }};
}

}  // namespace

std::string required_value(const Invocation& invocation, const Option& option,
                           std::string_view example) {
  if (auto value = invocation.arguments.value(option)) return *value;
  throw Error(fmt::format("{} needs {}", invocation.command.name, option.name),
              fmt::format("for example: {} {}", option.name, example));
}

std::vector<ScenarioResult> play_scenarios(std::span<const Scenario> scenarios, RunRange range,
                                           unsigned threads) {
  ProgressBar progress(range.count * scenarios.size());
  return measure_scenarios(scenarios,
                           simulate(setups_of(scenarios), range, progress.workers(threads)));
}

Grid load_grid(const Invocation& invocation, const Draft& draft, const LoadedDesign& loaded,
               std::vector<Axis> axes) {
  const auto is_policy = [](const Axis& axis) { return fold(axis.path) == "policy"; };
  if (!invocation.options.policies.empty() && std::ranges::any_of(axes, is_policy)) {
    throw Error("--policy would overrule --vary policy", "leave one of them out");
  }
  Grid grid{draft, invocation.options.overrides, std::move(axes),
            {},    invocation.options.scenarios, invocation.options.policies};
  for (const auto& resolved_variant : loaded.resolved_variants)
    grid.variants.push_back(resolved_variant.variant);
  for (const auto& scenario : scenarios_at(grid, 0)) require_odds(invocation, scenario.design());
  return grid;
}

void stop_at(const InvalidPoint& point) {
  print_note("the design has errors at " + point_name(point.values));
  print_errors_or_stop(point.findings);
  throw ExitRequest{ExitCode::problems_found};
}

Job job_of(const Invocation& invocation, const LoadedDesign& loaded, std::vector<Axis> axes) {
  std::vector<Option> of_the_job = invocation.command.options;
  std::erase_if(of_the_job, [](const Option& option) {
    return option.name == shard_option.name || option.name == threads_option.name;
  });
  return {.version = std::string(program_version()),
          .design = loaded.design,
          .seed = invocation.options.seed,
          .runs = invocation.options.runs,
          .axes = std::move(axes),
          .metrics = invocation.options.metrics,
          .all = invocation.arguments.has(all_option),
          .command_words = words_to_repeat(invocation, of_the_job),
          .design_words = design_words(invocation.arguments),
          .lint_faults = loaded.lint_faults};
}

std::optional<ShardNumber> shard_number(const Invocation& invocation) {
  const auto text = invocation.arguments.value(shard_option);
  if (!text) return std::nullopt;
  const auto parts = split(*text, '/');
  const std::uint64_t index = parse_whole_number(parts.front()).value_or(0);
  const std::uint64_t count = parse_whole_number(parts.back()).value_or(0);
  if (parts.size() != 2 || index < 1 || index > count || count > most_shards) {
    throw Error("--shard cannot be " + in_quotes(*text),
                fmt::format("write I/N, as in 1/4: I goes from 1 to N, and N up to {}",
                            with_commas(most_shards)));
  }
  const Format format = invocation.output.format();
  if (format != Format::json &&
      (format != Format::table || invocation.arguments.has(format_option))) {
    throw Error(fmt::format("a shard is JSON, and cannot be written as {}", name_of(format)),
                "write it to a .json file, and give the format to merge");
  }
  return ShardNumber{index, count};
}

void write_run_shard(Invocation& invocation, ShardNumber number, const LoadedDesign& loaded,
                     std::span<const Scenario> scenarios) {
  const Job job = job_of(invocation, loaded);
  const RunRange runs = share_of(job, number).runs;
  ShardWriter writer(job, number, scenarios,
                     [&](auto text) { invocation.output.write_text(text); });
  if (runs.count > 0) {
    ProgressBar progress(runs.count * scenarios.size());
    writer.add(scenarios,
               simulate(setups_of(scenarios), runs, progress.workers(invocation.options.threads)));
  }
  writer.finish();
}

void require_standard_input_once(std::span<const std::string> paths) {
  if (std::ranges::count(paths, "-") < 2) return;
  throw Error(R"(standard input ("-") is named twice, and can be read only once)",
              R"(save what it holds in a file, and name that in place of a "-")");
}

SavedBytes open_bytes(const std::string& path) {
  const auto stream = open_file(path, missing_file_hint);
  if (path == "-" || DiskStorage().kind_of(path) != PathKind::file) {
    return spooled(path, [&] { return read_part(*stream, path, Spool::block_bytes); }, {});
  }
  // It is opened for each part, since a merge may have more shards than a process has open files.
  return {path, [path](std::uint64_t offset, std::size_t count) {
            const auto file = open_file(path, missing_file_hint);
            file->seekg(static_cast<std::streamoff>(offset));
            return read_part(*file, path, count);
          }};
}

SavedBytes without_wide_encoding(SavedBytes bytes) {
  const std::string start = bytes.read(0, WideDecoder::sample_bytes);
  if (WideDecoder(start).decode(start) == start) return bytes;
  std::uint64_t offset = 0;
  const auto next_block = [&] {
    return bytes.read(std::exchange(offset, offset + Spool::block_bytes), Spool::block_bytes);
  };
  return spooled(bytes.name, next_block, start);
}

}  // namespace perksim::cli
