#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "sim/study/sweep.hpp"

// Decides which metrics of a sweep are worth showing, and in which order. A series is one of the
// scenarios that every point of the sweep has.

namespace perksim::cli {

/// How one metric moves over the points of one series.
struct MetricTrend {
  MetricId id;
  std::size_t series = 0;
  Extent extent;

  /// How far it moves, as a share of its size.
  double relative_range() const;
  /// Its lowest and highest value: "14.9% to 34.8%".
  std::string range_text() const;
};

MetricTrend trend_of(const Sweep& sweep, std::size_t series, const MetricId& id);

/// The metrics that one series has.
struct SeriesTrends {
  /// Those that the user chose, or else those that move by more than luck explains. The first is
  /// the one to draw if only one can be drawn.
  std::vector<MetricTrend> featured;
  /// The rest, except those that are always 0.
  std::vector<MetricTrend> steady;
};

/// One for each series. `chosen` says that the user picked the sweep's metrics.
std::vector<SeriesTrends> rank_trends(const Sweep& sweep, bool chosen);

}  // namespace perksim::cli
