#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "sim/base/int128.hpp"
#include "sim/design/design.hpp"
#include "sim/stats/metric.hpp"
#include "sim/stats/sums.hpp"

namespace perksim {

struct Measurements {
  std::vector<std::pair<std::string, std::uint64_t>> counts;  ///< exact totals, `runs` first
  std::vector<Metric> metrics;                                ///< the headline ones first
  std::vector<std::uint64_t> rare_streaks;
  /// Rare cards in offers that the guarantee forced; 0 without one.
  std::uint64_t guaranteed_rares = 0;

  /// By linear search; null for a metric that was left out.
  const Metric* find(const MetricId& id) const;
  const Metric* find(std::string_view name) const;
  std::uint64_t count(std::string_view name) const;
};

Measurements measure(const Design& design, const Sums& sums);

/// "upgrade.ember.seen_rate" for the upgrade ember and "seen_rate".
inline std::string metric_of(const Entry& entry, std::string_view which) {
  return (entry.is_skill ? "skill." : "upgrade.") + entry.id + "." + std::string(which);
}

/// Whether sums from outside, such as a shard's, have the sizes that this design gives them.
bool sums_fit(const Design& design, const Sums& sums);

}  // namespace perksim
