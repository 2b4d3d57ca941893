#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sim/saved/shard.hpp"

namespace perksim {

/// Adds up shards as they come, in any order, holding one Sums a scenario.
class Merger {
 public:
  /// Throws an Error that names both files if the shard is repeated or belongs to another job.
  void add(Shard shard);

  /// The files so far, by their shard's index. What follows needs at least one.
  const std::map<std::size_t, std::string>& names() const { return names_; }
  int format() const { return first_->format; }
  std::size_t shard_count() const { return first_->number.count; }
  /// Indices, ascending.
  std::vector<std::size_t> missing() const;
  /// With the words of the lowest shard, so that the order of the files cannot matter.
  const Job& job() const { return job_; }

  /// Hands over all scenarios as `play_grid` would have. Nothing may be missing.
  void replay(unsigned threads, const BatchSink& sink) const;
  /// The series that this release counts and that the shards, being older, lack. The metrics that
  /// need them are left out. No shard may be missing.
  std::vector<std::string> uncounted_series() const;

 private:
  void require_same_job(const Shard& shard) const;
  std::vector<Scenario> scenarios_of(std::size_t point) const;
  Sums sums_of(const ShardPiece& piece, const Design& design) const;

  std::optional<Shard> first_;  ///< without its pieces
  Job job_;
  std::map<std::size_t, std::string> names_;
  std::vector<ShardPiece> pieces_;  ///< for each point, one for each of its scenarios
};

}  // namespace perksim
