#include "sim/stats/percentile_metrics.hpp"

#include <algorithm>
#include <memory>
#include <utility>

#include "sim/stats/estimate.hpp"

namespace perksim {
namespace {

void add_percentile(MetricBuilder& out, MetricId id, Distribution distribution) {
  Metric metric = estimate_percentile(
      std::move(id), std::make_shared<const Distribution>(std::move(distribution)));
  (metric.means_never(metric.value) ? out.unreached : out.metrics).push_back(std::move(metric));
}

void add_drought_percentile(MetricBuilder& out, const MetricDefinition& metric,
                            HistogramSeries lengths, PeakSeries worst) {
  add_percentile(out, metric, drought_distribution(out.read(lengths)));
  if (metric.is_extreme()) out.metrics.back().run = out.read(worst)[0].run;
}

/// The lowest and the highest value of any run at a level, as far as the sums know them: at the
/// last level, and where all runs agree.
Bounds value_extremes(const MetricBuilder& out, Level level) {
  if (level == out.design.levels) {
    return {from_millionths(-out.read(series::lowest_value)[0].height),
            from_millionths(out.read(series::highest_value)[0].height)};
  }
  const Moments<Int128>& moments = out.read(series::level_value)[level - 1];
  const Int128 mean = moments.x / out.runs();
  if (mean * out.runs() != moments.x || mean * moments.x != moments.xx) return out.value_bounds();
  const double value = from_millionths(static_cast<std::int64_t>(mean));
  return {value, value};
}

Distribution value_distribution(const MetricBuilder& out, Level level) {
  const Bounds extremes = value_extremes(out, level);
  const auto& frequencies = out.read(series::value_frequencies);
  Distribution distribution(out.value_bounds());
  for (auto item = std::ranges::lower_bound(frequencies, level, {}, &Frequency::level);
       item != frequencies.end() && item->level == level; ++item) {
    Distribution::Bin bin = bin_around(from_millionths(item->value), item->runs);
    for (double* number : {&bin.value, &bin.ends.least, &bin.ends.most}) {
      if (bin.ends.least < bin.ends.most)
        *number = std::min(std::max(*number, extremes.least), extremes.most);
    }
    distribution.add(bin);
  }
  return distribution;
}

}  // namespace

void add_streak_percentile(MetricBuilder& out, const MetricDefinition& metric) {
  add_drought_percentile(out, metric, series::streak_lengths, series::worst_streak);
}

void add_gap_percentile(MetricBuilder& out, const MetricDefinition& metric) {
  add_drought_percentile(out, metric, series::gap_lengths, series::worst_gap);
}

void add_value_percentile(MetricBuilder& out, const MetricDefinition& metric) {
  add_percentile(out, metric, value_distribution(out, out.design.levels));
  if (!metric.is_extreme()) return;
  const bool is_highest = metric.percentile == 100;
  const Peak& peak = out.read(is_highest ? series::highest_value : series::lowest_value)[0];
  Metric& added = out.metrics.back();
  added.low = added.high = added.value = from_millionths(is_highest ? peak.height : -peak.height);
  added.run = peak.run;
}

void add_level_value_percentiles(MetricBuilder& out, const MetricDefinition& metric) {
  for (const Level level : spread_levels(out.design)) {
    add_percentile(out, {metric, level}, value_distribution(out, level));
  }
}

void add_build_percentiles(MetricBuilder& out, const MetricDefinition& metric) {
  const double never = out.design.levels + 1;
  auto by_level = out.read(series::build_done_runs).begin();
  for (const Build& build : out.design.builds) {
    Distribution levels({1, never});
    for (Level level = 1; level <= out.design.levels; ++level) {
      levels.add(level, static_cast<std::uint64_t>(*by_level++));
    }
    levels.add(never, out.runs() - levels.runs());
    add_percentile(out, {metric, build.id}, std::move(levels));
  }
}

Distribution drought_distribution(const Histogram& lengths) {
  const double ceiling =
      limits::levels * (2 * lengths.size() < limits::levels ? 1 : limits::choices);
  return {lengths, {0, ceiling}};
}

}  // namespace perksim
