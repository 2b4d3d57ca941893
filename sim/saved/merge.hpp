#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sim/saved/shard.hpp"

namespace perksim {

/// Joins the shards of one job, for `perksim merge`. It adds them up as they come, in any order,
/// and holds one Sums for each scenario.
class Merger {
 public:
  /// Throws an Error that names both files if the shard is repeated, belongs to another job or is
  /// of another format.
  void add(Shard shard);

  /// The files so far, by their shard's index. The functions below need at least one.
  const std::map<std::size_t, std::string>& names() const { return names_; }
  int format() const { return first_->format; }
  std::size_t shard_count() const { return first_->number.count; }
  /// The indices of the shards that have not been added, ascending.
  std::vector<std::size_t> missing() const;
  /// Its command line is that of the lowest shard, so that the order of the files cannot matter.
  const Job& job() const { return job_; }

  /// Hands over all scenarios as `play_grid` would have. No shard may be missing.
  void for_each_batch(unsigned threads, const BatchSink& sink) const;
  /// The series that this release counts and that the shards, being older, lack. The metrics that
  /// need them are left out. No shard may be missing.
  std::vector<std::string> uncounted_series() const;

 private:
  void require_same_job(const Shard& shard) const;
  std::vector<Scenario> scenarios_of(std::size_t point) const;
  Sums sums_of(const ShardScenario& saved_scenario, const Design& design) const;

  std::optional<Shard> first_;  ///< the first shard added, without its scenarios
  Job job_;
  std::map<std::size_t, std::string> names_;
  std::vector<ShardScenario> totals_;  ///< for each point, one for each of its scenarios
};

}  // namespace perksim
