#include "sim/stats/metric_builder.hpp"

#include <utility>

#include "sim/stats/estimate.hpp"

namespace perksim {

void MetricBuilder::add_rate(MetricId id, const Moments<Int128>& x, const Moments<Int128>& y) {
  if (y.x == 0) return;
  metrics.push_back(estimate_rate(std::move(id), x, y, runs()));
}

void MetricBuilder::add_expected_rate(MetricId id, const Moments<Int128>& x,
                                      const Moments<Int128>& y) {
  if (y.x > 0) return add_rate(std::move(id), x, y);
  unmeasured.push_back({.id = std::move(id), .high = 1, .range = static_cast<double>(runs())});
}

void MetricBuilder::add_share_of_runs(MetricId id, Int128 count, Int128 among) {
  add_rate(std::move(id), {count, count, count}, {among, among, among});
}

void MetricBuilder::add_quantity(MetricId id, Quantity quantity) {
  const QuantityInfo& info = info_of(quantity);
  if (info.per == Quantity::runs) {
    const bool is_value = quantity == Quantity::value;
    metrics.push_back(estimate_mean(std::move(id), total(quantity), runs(),
                                    is_value ? millionths_per_unit : 1,
                                    is_value ? value_bounds_ : bounds_of(design, quantity)));
    return;
  }
  add_rate(std::move(id), total(quantity), total(info.per));
  if (info.is_fault && total(quantity).x > 0 && total(info.per).x > 0) {
    metrics.back().run = read(series::first_run(quantity))[0].run;
  }
}

}  // namespace perksim
