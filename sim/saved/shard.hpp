#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/run/grid.hpp"
#include "sim/saved/format_1_sums.hpp"
#include "sim/saved/json_stream.hpp"
#include "sim/saved/saved_file.hpp"

// A shard is one machine's part of a run or a sweep (--shard I/N). Its file holds the job, the
// designs and the exact sums of the runs that it played, and ends with a checksum. merge.hpp adds
// shards up.

namespace perksim {

inline constexpr int shard_format = 2;
inline constexpr std::size_t most_shards = 100'000;

struct ShardNumber {
  std::size_t index = 1;  ///< from 1
  std::size_t count = 1;
};

/// All that the output of the unsharded command depends on, besides its scenarios and their sums.
struct Job {
  std::string version;
  std::shared_ptr<const Design> design;  ///< as in a Report
  std::uint64_t seed = 1;
  std::uint64_t runs = 0;
  std::vector<Axis> axes;            ///< none for `run`
  std::vector<std::string> metrics;  ///< globs
  bool all = false;
  std::vector<WrittenExpectation> expectations;  ///< those of a sweep's --expect
  /// The ids of the scenarios that a sweep's page plays only for an expectation. A shard has none.
  std::vector<std::string> added_scenarios;
  // Shards may disagree on these three, as when each machine keeps the design in another folder.
  std::vector<std::string> command_words;  ///< the command line, without --shard and --output
  std::vector<std::string> design_words;   ///< the words of it that name the design
  std::string lint_faults;                 ///< such as "2 warnings"
};

/// The work of one shard. Together the shares of all shards hold each run of each point once.
WorkShare share_of(const Job& job, ShardNumber number);

/// Writes a shard in the current format, a few scenarios at a time.
class ShardWriter {
 public:
  /// `first_point` has the scenarios of the job's first point, whether or not this shard plays it.
  ShardWriter(const Job& job, ShardNumber number, std::span<const Scenario> first_point,
              TextSink sink);

  /// Writes the next scenarios of its share.
  void add(std::span<const Scenario> scenarios, std::span<const Sums> sums);
  void finish();

 private:
  ShardWriter(const JsonValue& head, std::shared_ptr<const Design> design, TextSink sink);

  JsonStream stream_;
  std::string checksum_;
  std::shared_ptr<const Design> last_design_;
};

/// A scenario as a shard holds it.
struct ShardScenario {
  Scenario scenario;  ///< without its setup's design and policy
  std::string policy;
  Sums sums;                  ///< in format 1, only the number of runs
  Format1Sums format_1_sums;  ///< empty in later formats
  std::string design;         ///< as text; empty unless it differs from that of the one before
};

/// The scenarios of a shard, which stay in its file. Any thread may read one.
struct ShardScenarios {
  ScenarioList list;
  int format = shard_format;
  std::vector<std::size_t> with_design;  ///< those that have one of their own, ascending

  ShardScenario read(std::size_t index) const;
  /// The text of the design that a scenario plays; empty for the job's own.
  std::string design_at(std::size_t index) const;
};

/// A shard file that has been checked.
struct Shard {
  std::string name;  ///< of the file
  ShardNumber number;
  Job job;             ///< without its design, which `identity` holds
  JsonValue identity;  ///< equal in all shards of a job
  std::size_t scenarios_per_point = 0;
  ShardScenarios scenarios;
};

/// Throws an Error that names the file if it is cut off, edited, not a shard or of a newer format.
Shard read_shard(SavedBytes bytes, unsigned threads = 1);

}  // namespace perksim
