#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "sim/saved/shard.hpp"

namespace perksim {

/// Joins the shards of one job, for `perksim merge`. It takes them in any order, and adds their
/// sums up a few points at a time.
class Merger {
 public:
  /// Throws an Error that names both files if the shard is repeated, belongs to another job or is
  /// of another format.
  void add(Shard shard);

  /// The files so far, by their shard's index. The functions below need at least one.
  const std::map<std::size_t, std::string>& names() const { return names_; }
  int format() const { return format_; }
  std::size_t shard_count() const { return shard_count_; }
  std::size_t scenarios_per_point() const { return scenarios_per_point_; }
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
  struct Part {
    WorkShare share;
    ShardScenarios scenarios;
  };
  /// The scenarios of one point, and one Sums for each.
  struct Point {
    std::vector<Scenario> scenarios;
    std::vector<Sums> sums;
  };

  void require_same_job(const Shard& shard) const;
  Error unusable(const std::string& name) const;
  std::shared_ptr<Design> design_of(const std::string& text) const;
  std::vector<ShardScenario> totals_of(std::size_t point, std::size_t most_parts) const;
  Point resolve_point(std::vector<ShardScenario> totals) const;

  // These are from the first shard that was added.
  std::string first_name_;
  JsonValue identity_;
  int format_ = shard_format;
  std::size_t shard_count_ = 0;
  std::size_t scenarios_per_point_ = 0;

  Job job_;
  std::map<std::size_t, std::string> names_;
  std::vector<Part> parts_;  ///< the shards that have any scenario
};

}  // namespace perksim
