#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "sim/study/sweep.hpp"

// Decides which metrics of a sweep are worth showing, and in which order.

namespace perksim::cli {

/// How one metric moves over the points of one scenario.
struct MetricTrend {
  MetricId id;
  std::size_t scenario = 0;
  MetricRange range;
  bool is_aim = false;  ///< it is the done rate of the build that the scenario's player aims for

  /// How far it moves, as a share of its size.
  double relative_range() const;
  /// Its lowest and highest value: "14.9% to 34.8%".
  std::string range_text() const;
};

MetricTrend trend_of(const Sweep& sweep, std::size_t scenario, const MetricId& id);

/// The metrics that one scenario has.
struct ScenarioTrends {
  /// Those that the user chose, or else those that move by more than luck explains. The first is
  /// the one to draw if only one can be drawn; for a build's player, that build's done rate.
  std::vector<MetricTrend> featured;
  /// The rest, except those that are always 0.
  std::vector<MetricTrend> steady;
};

/// One for each scenario. `chosen` says that the user picked the sweep's metrics.
std::vector<ScenarioTrends> rank_trends(const Sweep& sweep, bool chosen);

}  // namespace perksim::cli
