#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sim/design/design.hpp"
#include "sim/stats/layout.hpp"
#include "sim/stats/metric.hpp"
#include "sim/stats/sums.hpp"

namespace perksim {

/// A design's sums, and the metrics written so far. A rate whose denominator is 0 is left out.
class Sheet {
 public:
  Sheet(const Design& measured, const Sums& added_up)
      : design(measured), sums(added_up), layout(measured) {}

  Moments<Int128> moments(std::size_t cell) const {
    return {sums.cells[cell], sums.cells[cell + 1], sums.cells[cell + 2]};
  }
  Moments<Int128> total(Quantity quantity) const { return moments(Layout::total(quantity)); }

  void add_rate(MetricId id, const Moments<Int128>& x, const Moments<Int128>& y);
  /// The share of `among` runs that `count` of them make up.
  void add_share_of_runs(MetricId id, Int128 count, Int128 among);
  /// A quantity over its denominator: a mean if that is the run, and otherwise a rate.
  void add_quantity(MetricId id, Quantity quantity);

  const Design& design;
  const Sums& sums;
  const Layout layout;
  std::vector<Metric> metrics;
};

}  // namespace perksim
