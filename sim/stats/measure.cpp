#include "sim/stats/measure.hpp"

#include <algorithm>

#include "sim/stats/metric_table.hpp"

namespace perksim {

const Metric* Measurements::find(const MetricId& id) const { return find(id.name()); }

const Metric* Measurements::find(std::string_view name) const {
  const auto found = std::ranges::find(metrics, name, &Metric::name);
  return found != metrics.end() ? &*found : nullptr;
}

std::uint64_t Measurements::count(std::string_view name) const {
  for (const auto& named : counts) {
    if (named.first == name) return named.second;
  }
  return 0;
}

Measurements measure(const Design& design, const Sums& sums) {
  Measurements measured;
  if (sums.runs == 0) return measured;

  Sheet sheet(design, sums);
  for (std::size_t index = 0; index < quantities.size(); ++index) {
    if (quantities[index].count_name.empty()) continue;
    const Int128 total = sheet.total(static_cast<Quantity>(index)).x;
    measured.counts.emplace_back(quantities[index].count_name, static_cast<std::uint64_t>(total));
  }
  write_metrics(sheet);
  measured.metrics = std::move(sheet.metrics);
  if (measured.find(metrics::rare_streak_max) != nullptr) measured.rare_streaks = sums.rare_streaks;
  measured.guaranteed_rares = static_cast<std::uint64_t>(sheet.total(Quantity::guaranteed_rares).x);
  return measured;
}

bool sums_fit(const Design& design, const Sums& sums) {
  if (sums.runs == 0 && sums.cells.empty()) return sums.peaks.empty() && sums.rare_streaks.empty();
  return sums.cells.size() == Layout(design).size() && sums.peaks.size() == quantities.size() &&
         std::ssize(sums.rare_streaks) <= design.levels + 1;
}

}  // namespace perksim
