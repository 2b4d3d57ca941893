#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "sim/base/wide.hpp"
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

/// A metric, or a family of them such as `upgrade.ID.share`.
struct MetricDefinition {
  std::string_view pattern;  ///< capitals stand for the design's own names
  Metric::Kind kind;
  std::string_view label;  ///< for a table's row
  std::string_view definition;
};

/// In the order of a report.
std::span<const MetricDefinition> metric_definitions();

}  // namespace perksim
