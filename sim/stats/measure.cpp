#include "sim/stats/measure.hpp"

#include <algorithm>

#include "sim/stats/metric_table.hpp"

namespace perksim {

const Metric* Measurements::find(const MetricId& id) const { return find(id.name()); }

const Metric* Measurements::find(std::string_view name) const {
  const auto found = std::ranges::find(metrics, name, &Metric::name);
  return found != metrics.end() ? &*found : nullptr;
}

std::uint64_t Measurements::count(Quantity quantity) const {
  for (const auto& total : counts) {
    if (total.first == quantity) return total.second;
  }
  return 0;
}

Measurements measure(const Design& design, const Sums& sums) {
  if (sums.runs == 0) return {};
  MetricBuilder builder(design, sums);
  add_all_metrics(builder);
  Measurements measured{.metrics = std::move(builder.metrics),
                        .unreached = std::move(builder.unreached),
                        .unmeasured = std::move(builder.unmeasured)};
  for (std::size_t index = 0; index <= index_of(last_listed_count); ++index) {
    const auto quantity = static_cast<Quantity>(index);
    if (const auto* total = sums.find(series::total(quantity))) {
      measured.counts.emplace_back(quantity, static_cast<std::uint64_t>(total->front().x));
    }
  }
  if (measured.find(metrics::rare_streak_max) != nullptr) {
    measured.rare_streaks = *sums.find(series::streak_lengths);
  }
  if (measured.find(metrics::rare_gap_max) != nullptr) {
    measured.rare_gaps = *sums.find(series::gap_lengths);
  }
  if (sums.find(series::gap_lengths) == nullptr) measured.revision = 1;
  if (const auto* cut_short = sums.find(series::cut_short_runs)) {
    measured.cut_short_runs = static_cast<std::uint64_t>(cut_short->front());
    for (auto* list : {&measured.metrics, &measured.unreached}) {
      for (Metric& metric : *list) metric.is_cut_short = measured.cut_short_runs > 0;
    }
  }
  return measured;
}

}  // namespace perksim
