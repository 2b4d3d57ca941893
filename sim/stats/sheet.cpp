#include "sim/stats/sheet.hpp"

#include <utility>

#include "sim/stats/estimate.hpp"

namespace perksim {

void Sheet::add_rate(std::string name, const Moments<Wide>& x, const Moments<Wide>& y) {
  if (y.x == 0) return;
  metrics.push_back(estimate_rate(x, y, sums.runs));
  metrics.back().name = std::move(name);
}

void Sheet::add_share_of_runs(std::string name, Wide count, Wide among) {
  add_rate(std::move(name), {count, count, count}, {among, among, among});
}

void Sheet::add_quantity(std::string_view name, Quantity quantity) {
  const QuantityInfo& info = quantities[index_of(quantity)];
  if (info.per == Quantity::runs) {
    const double scale = quantity == Quantity::value ? millionths_a_unit : 1;
    metrics.push_back(
        estimate_mean(total(quantity), sums.runs, scale, bounds_of(design, quantity)));
    metrics.back().name = name;
    return;
  }
  add_rate(std::string(name), total(quantity), total(info.per));
  if (info.is_fault && total(quantity).x > 0 && total(info.per).x > 0) {
    metrics.back().run = Peak::unpack(sums.peaks[index_of(quantity)]).run;
  }
}

}  // namespace perksim
