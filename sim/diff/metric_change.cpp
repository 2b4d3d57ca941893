#include "sim/diff/metric_change.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "sim/study/margin.hpp"

namespace perksim {
namespace {

/// The floor for the share of runs in the tail of a histogram.
constexpr double tail_floor = 0.001;

/// The margin of a difference, given the error that paired runs measured for it, if any.
double margin_of_difference(const Metric& before, const Metric& after, const Evidence& evidence,
                            double paired_error, double z) {
  constexpr double fewest_degrees_of_freedom = 15;
  if (evidence.paired != nullptr &&
      evidence.paired->degrees_of_freedom() >= fewest_degrees_of_freedom) {
    const double range = std::max(before.range, after.range);
    return margin_with_unseen(t_for(z, evidence.paired->degrees_of_freedom()) * paired_error,
                              z * z * range / static_cast<double>(evidence.new_runs));
  }
  const double old_margin = margin(before, evidence.old_runs, z);
  const double new_margin = margin(after, evidence.new_runs, z);
  // Errors that may be correlated, in either direction, can at worst add up.
  return evidence.may_share_luck ? old_margin + new_margin
                                 : std::sqrt(old_margin * old_margin + new_margin * new_margin);
}

Metric share_of_runs(double share, std::uint64_t runs) {
  const double variance = std::max(share * (1 - share), 0.0);
  return {.value = share, .se = std::sqrt(variance / static_cast<double>(runs))};
}

class ChangeJudge {
 public:
  ChangeJudge(const Metric& before, const Metric& after, const Evidence& evidence,
              const Standard& standard)
      : change_{before, after}, evidence_(evidence), standard_(standard) {
    change_.is_played = evidence.paired != nullptr;
    change_.tolerance =
        standard.min_change * std::max(std::abs(before.value), std::abs(after.value));
  }

  MetricChange judge() && {
    const bool is_large = gap() >= change_.tolerance;
    const bool is_same = change_.after.kind() != MetricKind::observed ? judge_estimate()
                         : change_.is_maximum()                       ? judge_maximum()
                                                                      : judge_percentile();
    if (is_same) change_.kind = MetricChange::Kind::same;
    const bool is_tiny = !change_.is_maximum() && gap() < change_.tolerance;
    if (change_.is_real && is_large && !(is_tiny && standard_.ignores_tiny_changes))
      change_.kind = MetricChange::Kind::changed;
    return std::move(change_);
  }

 private:
  /// How the share of runs beyond one value differs between the sides.
  struct TailChange {
    double gap = 0;
    double margin_changed = 0;
    double margin_same = 0;
  };

  double gap() const { return std::abs(change_.difference()); }

  // Each of the next three sets `is_real` and the margins, and returns whether `same` is proved.

  bool judge_estimate() {
    Metric before{.se = change_.before.se, .range = change_.before.range};
    Metric after{.se = change_.after.se, .range = change_.after.range};
    const MetricId& id = change_.after.id;
    // The range of a rate is the number of runs for each that has a part in it.
    const double sparseness =
        change_.after.kind() == MetricKind::rate ? std::max(before.range, after.range) : 1;
    const double least_change = change_.tolerance;
    change_.tolerance = std::max(least_change, floor_of(id) * sparseness);
    if (change_.after.kind() == MetricKind::mean && floor_of(id) > 0) {
      // A count could in theory be huge in an unseen run. As in a tail, so few runs do not matter.
      for (Metric* side : {&before, &after}) {
        side->range = std::min(side->range, change_.tolerance / tail_floor);
      }
    }
    const double error = evidence_.paired != nullptr
                             ? evidence_.paired->error_of_difference(change_.before, change_.after)
                             : 0;
    change_.margin = margin_of_difference(before, after, evidence_, error, standard_.z_changed);
    change_.could_be =
        gap() + margin_of_difference(before, after, evidence_, error, standard_.z_same);
    change_.is_real = gap() > change_.margin;
    // A figure of the whole run that is about to prove a change is not let off by the floor.
    const bool is_emerging = gap() >= least_change && gap() > change_.could_be - gap() &&
                             id.level() == 0 && id.subject().empty() &&
                             !standard_.ignores_tiny_changes;
    return change_.could_be <= change_.tolerance && !is_emerging;
  }

  bool judge_maximum() {
    const TailChange tail = tail_beyond(std::min(change_.before.value, change_.after.value));
    change_.share_beyond = tail.gap;
    change_.margin = tail.margin_changed;
    change_.could_be = tail.gap + tail.margin_same;
    change_.tolerance = tail_floor;
    change_.is_real = tail.gap > tail.margin_changed;
    return change_.could_be <= tail_floor;
  }

  bool judge_percentile() {
    const auto intervals = [&](double z) {
      return std::pair(interval_of(change_.before, evidence_.old_runs, z),
                       interval_of(change_.after, evidence_.new_runs, z));
    };
    const auto [old_wide, new_wide] = intervals(standard_.z_changed);
    const double apart = std::max(new_wide.low - old_wide.high, old_wide.low - new_wide.high);
    change_.margin = gap() - apart;
    change_.is_real = apart > 0;
    const auto [old_one, new_one] = intervals(standard_.z_same);
    change_.could_be = std::max(new_one.high - old_one.low, old_one.high - new_one.low);
    if (change_.could_be <= change_.tolerance) return true;
    // A percentile on the edge between two values never settles. It is the same if the shares of
    // runs on either side of it are.
    const double share = 1 - change_.after.id.definition().percentile / 100.0;
    const auto is_steady = [&](double value) {
      const TailChange tail = tail_beyond(value);
      return tail.gap + tail.margin_same <= std::max(standard_.min_change * share, tail_floor);
    };
    const double value = change_.after.value;
    return gap() == 0 && is_steady(value) && (value < 1 || is_steady(value - 1));
  }

  TailChange tail_beyond(double value) const {
    const auto share_beyond = [&](const Metric& metric, std::uint64_t runs) {
      const Histogram& histogram = *metric.histogram;
      const double first = std::clamp(value + 1, 0.0, static_cast<double>(histogram.size()));
      const double beyond = std::accumulate(
          histogram.begin() + static_cast<std::ptrdiff_t>(first), histogram.end(), 0.0,
          [](double sum, std::uint64_t count) { return sum + static_cast<double>(count); });
      return share_of_runs(beyond / static_cast<double>(runs), runs);
    };
    const Metric before = share_beyond(change_.before, evidence_.old_runs);
    const Metric after = share_beyond(change_.after, evidence_.new_runs);
    const double error = evidence_.paired != nullptr
                             ? evidence_.paired->error_of_share_beyond(
                                   change_.after, static_cast<std::size_t>(value))
                             : 0;
    return {std::abs(after.value - before.value),
            margin_of_difference(before, after, evidence_, error, standard_.z_changed),
            margin_of_difference(before, after, evidence_, error, standard_.z_same)};
  }

  struct Interval {
    double low;
    double high;
  };

  /// The values between which the true percentile lies. With too few runs to bound it from above,
  /// `high` is far beyond any streak of either side.
  Interval interval_of(const Metric& percentile, std::uint64_t runs, double z) const {
    const std::size_t longest =
        std::max(change_.before.histogram->size(), change_.after.histogram->size());
    const double ceiling = limits::levels * (2 * longest < limits::levels ? 1 : limits::choices);
    const double share = percentile.id.definition().percentile / 100.0;
    const double slack = margin(share_of_runs(share, runs), runs, z);
    const auto value_at = [&](double wanted_share) {
      const Histogram& histogram = *percentile.histogram;
      double within = 0;
      std::size_t value = 0;
      for (; value < histogram.size(); ++value) {
        within += static_cast<double>(histogram[value]);
        if (within >= wanted_share * static_cast<double>(runs)) break;
      }
      return static_cast<double>(value);
    };
    return {value_at(share - slack), share + slack > 1 ? ceiling : value_at(share + slack)};
  }

  MetricChange change_;
  const Evidence& evidence_;
  const Standard& standard_;
};

}  // namespace

/// A false alarm can come from any metric, but "no change" is wrong only if the one that changed is
/// called `same`. So only the first risk is split over the metrics. The second is one-sided.
Standard standard_for(double min_change, std::size_t metrics, int looks) {
  constexpr double risk = 0.01;
  const double tests = static_cast<double>(std::max<std::size_t>(metrics, 1)) * looks;
  return {min_change, z_for_risk(risk / tests), z_for_risk(2 * risk / looks)};
}

MetricChange judge_change(const Metric& before, const Metric& after, const Evidence& evidence,
                          const Standard& standard) {
  return ChangeJudge(before, after, evidence, standard).judge();
}

/// The fewer chances a run has to show something, the more runs a small floor would cost.
double floor_of(const MetricId& id) {
  if (id.is(metrics::value_per_run)) return 0;  // its unit is the designer's own
  if (id.definition().kind == MetricKind::mean) return 0.01;
  if (id.level() > 0) return 0.005;
  const bool is_share_of_runs = id.is(metrics::upgrade_seen_rate) ||
                                id.is(metrics::upgrade_taken_rate) ||
                                id.is(metrics::skill_taken_rate) ||
                                id.is(metrics::build_done_rate) || id.is(metrics::build_missing);
  return is_share_of_runs ? 0.002 : 0.0005;
}

}  // namespace perksim
