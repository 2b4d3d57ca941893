#pragma once

#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

#include "sim/design/design.hpp"
#include "sim/stats/metric.hpp"
#include "sim/stats/series.hpp"

// sim/stats turns what many runs add up to into the figures of a report. The sums (sums.hpp) are
// whole numbers in named series (series.hpp), so threads and shards add up exactly and in any
// order. A metric (metric_definitions.hpp) is computed from them only at the end, by its row in
// metric_table.cpp. Reports must have the same bytes on every machine, so nothing here calls a
// mathematical function whose last digit depends on the library.

namespace perksim {

/// All that was measured in one scenario.
struct Measurements {
  std::vector<std::pair<Quantity, std::uint64_t>> counts;  ///< the exact totals that reports list
  std::vector<Metric> metrics;                             ///< the headline ones first
  /// The percentiles of a build's level that too few runs reach. Reports leave them out, but they
  /// fail an expectation.
  std::vector<Metric> unreached;
  /// The rates of an upgrade or a source that never came, so that they could be anything.
  std::vector<Metric> unmeasured;
  /// Item i is the number of runs whose longest streak without a rare card was i choices.
  Histogram rare_streaks;
  Histogram rare_gaps;  ///< the same for `rare_gap`
  /// The `results_revision` of the release that played the runs, as far as their sums show it.
  int revision = results_revision;
  /// The runs in which the player's search for a path ran out of steps. Its figures may be too low.
  std::uint64_t cut_short_runs = 0;

  /// Finds a metric by linear search. Null if it was left out.
  const Metric* find(const MetricId& id) const;
  const Metric* find(std::string_view name) const;
  /// One of `counts`, or 0 if it is not among them.
  std::uint64_t count(Quantity quantity) const;
};

Measurements measure(const Design& design, const Sums& sums);

}  // namespace perksim
