#pragma once

#include <vector>

#include "sim/design/design.hpp"
#include "sim/stats/metric.hpp"
#include "sim/stats/series.hpp"

namespace perksim {

/// What the rows of the metric table work with: it reads a design's sums, and collects the metrics
/// that are computed from them. A rate whose denominator is 0 is left out.
class MetricBuilder {
 public:
  /// Thrown on reading a series that the sums lack, as those of an older shard may.
  struct MissingSeries {};

  MetricBuilder(const Design& measured, const Sums& sums)
      : design(measured), sums_(sums), value_bounds_(bounds_of(measured, Quantity::value)) {}

  std::uint64_t runs() const { return sums_.runs; }
  Bounds value_bounds() const { return value_bounds_; }
  template <class Item>
  const std::vector<Item>& read(Series<Item> series) const {
    const std::vector<Item>* items = sums_.find(series);
    if (items == nullptr) throw MissingSeries();
    return *items;
  }
  const Moments<Int128>& total(Quantity quantity) const { return read(series::total(quantity))[0]; }

  /// Adds the rate x / y.
  void add_rate(MetricId id, const Moments<Int128>& x, const Moments<Int128>& y);
  /// The same, but with nothing to divide by it goes among the `unmeasured`.
  void add_expected_rate(MetricId id, const Moments<Int128>& x, const Moments<Int128>& y);
  /// Adds the share that `count` runs make up of `among` runs.
  void add_share_of_runs(MetricId id, Int128 count, Int128 among);
  /// Adds a quantity over its denominator: a mean if that is the run, and otherwise a rate.
  void add_quantity(MetricId id, Quantity quantity);

  const Design& design;
  std::vector<Metric> metrics;
  std::vector<Metric> unreached;  ///< this and the next are as in Measurements
  std::vector<Metric> unmeasured;

 private:
  const Sums& sums_;
  Bounds value_bounds_;
};

}  // namespace perksim
