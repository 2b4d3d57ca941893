#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "sim/run/grid.hpp"

// sim/study answers questions that take several simulations: how metrics move over a grid of
// settings (sweep.hpp), and whether a design meets its expectations (check.hpp). sim/diff and
// sim/tune build on it. Each must tell a real difference from luck, and errs no more often than
// docs/statistics.md promises. A verdict must be the same on every machine, so none depends on a
// clock or on a maths library.

namespace perksim {

/// What a sweep found, cut down to the metrics that are to be shown. Every point has the
/// same scenarios.
struct Sweep {
  std::shared_ptr<const Design> design;  ///< as in a Report
  std::uint64_t seed = 1;
  std::uint64_t runs = 0;
  std::vector<Axis> axes;
  std::vector<Scenario> scenarios;        ///< as they are at the first point
  std::vector<std::vector<Metric>> rows;  ///< for each point, one for each scenario

  /// Null where the metric was left out.
  const Metric* find(std::size_t point, std::size_t scenario, const MetricId& id) const;
  /// The metrics of all rows, each once, in the order of their first appearance.
  std::vector<MetricId> metric_ids() const;
};

/// The lowest and the highest that a metric is over a sweep, in one scenario. Both are null if no
/// point has the metric.
struct MetricRange {
  const Metric* lowest = nullptr;
  const Metric* highest = nullptr;

  /// Whether the two differ by more than luck explains.
  bool moves() const;
  /// Where a value lies, from 0 at the lowest to 1 at the highest. Noise alone is not stretched
  /// into a shape: if the metric does not move, every value is in the middle.
  double position(double value) const;
};

MetricRange range_over_sweep(const Sweep& sweep, std::size_t scenario, const MetricId& id);

/// Plays some of the runs at a few evenly spaced points, until `is_enough` says so of a point's
/// results.
void try_points(const Grid& grid, RunRange runs, unsigned threads,
                const std::function<bool(const std::vector<ScenarioResult>&)>& is_enough);
/// Throws an Error for a glob that matches no metric in a short trial of a few points, so that a
/// typo is found before the long wait.
void try_metric_globs(const Grid& grid, std::span<const std::string> globs, RunRange runs,
                      unsigned threads);

}  // namespace perksim
