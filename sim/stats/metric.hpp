#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "sim/stats/distribution.hpp"
#include "sim/stats/metric_id.hpp"

namespace perksim {

/// One measured figure of a report, with its uncertainty.
struct Metric {
  MetricId id;
  double value = 0;
  double se = 0;     ///< the standard error, taken over runs
  double low = 0;    ///< the lower end of the 95% interval
  double high = 0;   ///< the upper end of the 95% interval
  double range = 1;  ///< how far apart two runs' values can be
  /// The first run, from 1, that reached a minimum or a maximum or, for the rate of a fault such as
  /// a dead card, that showed one.
  std::optional<std::uint64_t> run;
  /// In some of its runs the player's search for a path ran out of steps.
  bool is_cut_short = false;
  /// The total that it is a share or an average of, such as all cards or all runs. It is 0 for a
  /// percentile, and in a metric that was read from a report.
  double denominator = 0;
  /// For a percentile, a minimum or a maximum, all the runs that it was read from.
  std::shared_ptr<const Distribution> distribution;

  const std::string& name() const { return id.name(); }
  MetricKind kind() const { return id.definition().kind; }
  bool has_interval() const { return id.definition().has_interval(); }
  /// Whether a number, such as its `high`, stands for a build that is not done by the last level.
  bool means_never(double level) const {
    return id.definition().unit == MetricUnit::level && distribution &&
           level >= distribution->possible().most;
  }
};

}  // namespace perksim
