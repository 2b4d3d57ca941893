#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cli/app/invocation.hpp"
#include "cli/app/load.hpp"
#include "sim/run/grid.hpp"
#include "sim/run/report.hpp"
#include "sim/saved/shard.hpp"

// What the commands that simulate many runs share: playing scenarios, and turning --vary and
// --shard into the grids, jobs and shards of sim/.

namespace perksim::cli {

inline constexpr Option vary_option{"--vary", "PATH=VALUES",
                                    "a rule and its values: 1,2,3 or 0..5:0.5", true};
inline constexpr Option shard_option{"--shard", "I/N",
                                     "play only part I of N, and write its sums for merge"};

/// The value of an option that the command cannot do without; `example` goes into the Error.
std::string required_value(const Invocation& invocation, const Option& option,
                           std::string_view example);

/// Simulates and measures the scenarios, with a progress bar.
std::vector<ScenarioResult> play_scenarios(std::span<const Scenario> scenarios, RunRange range,
                                           unsigned threads);

/// The grid of settings to play. Throws an Error, as `require_odds` does, if its first point has no
/// odds.
Grid load_grid(const Invocation& invocation, const Draft& draft, const LoadedDesign& loaded,
               std::vector<Axis> axes);
/// Prints the lint errors of a point of a grid, and ends the command.
[[noreturn]] void stop_at(const InvalidPoint& point);

/// Describes the whole job, as its shards record it.
Job job_of(const Invocation& invocation, const LoadedDesign& loaded, std::vector<Axis> axes = {});
/// Empty without --shard. Throws an Error if it is faulty, or a format other than JSON is wanted.
std::optional<ShardNumber> shard_number(const Invocation& invocation);
/// Plays a shard of `run` and writes it.
void write_run_shard(Invocation& invocation, ShardNumber number, const LoadedDesign& loaded,
                     std::span<const Scenario> scenarios);

/// Throws an Error if "-" is among the paths twice, since the second would seem to be empty.
void require_standard_input_once(std::span<const std::string> paths);
/// Opens what may be a report or a shard; "-" is standard input. A pipe can be read only once, so
/// it is copied to a Spool.
SavedBytes open_bytes(const std::string& path);
/// Decodes UTF-16 and UTF-32 into a Spool, as sim/saved needs them. Other bytes stay where they
/// are.
SavedBytes without_wide_encoding(SavedBytes bytes);

}  // namespace perksim::cli
