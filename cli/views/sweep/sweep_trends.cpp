#include "cli/views/sweep/sweep_trends.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "cli/views/common/numbers.hpp"

namespace perksim::cli {
namespace {

/// Moves to the front the first metric whose range is at least a quarter of the widest. So a
/// headline metric comes first unless another moves far more.
void move_leader_to_front(std::vector<MetricTrend>& trends) {
  if (trends.empty()) return;
  const double widest = std::ranges::max(trends, {}, &MetricTrend::relative_range).relative_range();
  const auto leader = std::ranges::find_if(
      trends, [&](const MetricTrend& trend) { return trend.relative_range() >= widest / 4; });
  std::rotate(trends.begin(), leader, leader + 1);
}

}  // namespace

double MetricTrend::relative_range() const {
  if (extent.lowest == nullptr) return 0;
  const double size = std::max(std::abs(extent.lowest->value), std::abs(extent.highest->value));
  return size > 0 ? (extent.highest->value - extent.lowest->value) / size : 0;
}

std::string MetricTrend::range_text() const {
  const auto both = show_alike(std::array{extent.lowest, extent.highest});
  return both[0] == both[1] ? both[0] : both[0] + " to " + both[1];
}

MetricTrend trend_of(const Sweep& sweep, std::size_t series, const MetricId& id) {
  return {id, series, extent_of(sweep, series, id.name())};
}

std::vector<SeriesTrends> rank_trends(const Sweep& sweep, bool chosen) {
  std::vector<SeriesTrends> all(sweep.series.size());
  for (const auto& name : sweep.metric_names()) {
    const MetricId id = MetricId::parse(name);
    for (std::size_t series = 0; series < all.size(); ++series) {
      const MetricTrend trend = trend_of(sweep, series, id);
      if (trend.extent.lowest == nullptr) continue;
      if (chosen || trend.extent.moves()) {
        all[series].featured.push_back(trend);
      } else if (trend.extent.highest->value != 0) {
        all[series].steady.push_back(trend);
      }
    }
  }
  for (SeriesTrends& trends : all) {
    if (!chosen) move_leader_to_front(trends.featured);
  }
  return all;
}

}  // namespace perksim::cli
