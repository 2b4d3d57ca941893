#pragma once

#include <cstdint>
#include <vector>

#include "sim/study/expectation.hpp"

// Where a measured figure stands against its target. Rates, means, percentiles and maxima all come
// out in one form, so that the searches need not know the kinds of metric.

namespace perksim {

/// How many runs a trial plays at each stage of a search.
struct SearchRuns {
  std::uint64_t screening = 0;  ///< enough to tell which way to go
  std::uint64_t full = 0;       ///< enough to settle on a value
};

struct Target {
  Expectation wanted;
  /// An exact target may be missed by this much more than luck explains, since a whole number
  /// seldom lands on it.
  double leeway = 0;
};

struct Standing {
  Metric metric;
  double number = 0;  ///< the target's
  /// The metric's value. For a percentile it also has a fraction, which says how near the next step
  /// is, so that a search sees it move between the steps.
  double position = 0;
  double noise = 0;      ///< the standard error of `position`
  double tolerance = 0;  ///< coming nearer to the aim than this would only fit the noise
  /// The positions to aim for. They stay clear of a bound, so that other runs meet it too.
  double aim_low = 0;
  double aim_high = 0;
  /// A search may stop here. With fewer runs than the user's, this only says that it may be so.
  bool is_met = false;
  /// These runs agree with the target. It asks less than `is_met`, and is the test for fresh runs.
  bool holds = false;
  /// The target is that something never happens, or always. Runs cannot show how safely that holds.
  bool is_absolute = false;

  /// How far the position is above the aim or, if negative, below it.
  double offset() const;
  /// Whether a figure that is well off an exact target would pass for it.
  bool is_rough() const;
};

/// One for each target. It is empty where the design cannot be played, or lacks one of the metrics.
using Standings = std::vector<Standing>;

/// Finds a metric, also the level of a build that too few runs finish. Null if there is none.
const Metric* figure_in(const Measurements& measured, const MetricId& id);

/// The metric is from `runs` runs. Luck's part in the target is that of `user_runs`.
Standing standing_of(const Target& target, const Metric& metric, std::uint64_t runs,
                     std::uint64_t user_runs);

/// Both are false for no standings.
bool all_met(const Standings& standings);
bool all_hold(const Standings& standings);

/// The sum of the squared misses, each less its tolerance and as a share of its `miss_scale`. It is
/// infinite for no standings. `start` has the standings from which the search set out.
double misfit(const Standings& standings, const Standings& start);
/// What a miss is a share of: the target's number or, if that is 0, the figure at the start.
double miss_scale(const Standing& start);

/// The leeway of a target that whole numbers have to meet: 1% of it, and at most a tenth of the way
/// from the present figure.
double whole_number_leeway(const Standing& present);

}  // namespace perksim
