#include "sim/diff/metric_change.hpp"

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <limits>

#include "sim/study/margin.hpp"

namespace perksim {
namespace {

/// The floor for the share of runs in the tail of a histogram.
constexpr double tail_floor = 0.001;
/// The floor for what a run has about one chance to show.
constexpr double single_level_floor = 0.005;
/// The floor for the value up to a level, as a share of a whole run's.
constexpr double level_value_floor = 0.002;

double just_below(double value) {
  return std::nextafter(value, std::numeric_limits<double>::lowest());
}

/// The margin of a difference, given the error that paired runs measured for it, if any.
double margin_of_difference(const Metric& before, const Metric& after,
                            const ChangeEvidence& evidence, double paired_error, double z) {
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
  ChangeJudge(const Metric& before, const Metric& after, const ChangeEvidence& evidence,
              const Standard& standard)
      : change_{before, after}, evidence_(evidence), standard_(standard) {
    change_.is_played = evidence.paired != nullptr;
    change_.tolerance =
        standard.min_change * std::max(std::abs(before.value), std::abs(after.value));
  }

  MetricChange judge() && {
    const bool is_large = gap() >= change_.tolerance;
    const bool is_same = change_.after.kind() != MetricKind::observed ? judge_estimate()
                         : change_.is_extreme()                       ? judge_extreme()
                                                                      : judge_percentile();
    if (is_same) change_.kind = MetricChange::Kind::same;
    const bool is_tiny = !change_.is_extreme() && gap() < change_.tolerance;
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
    Metric before = change_.before;
    Metric after = change_.after;
    const MetricId& id = change_.after.id;
    // The range of a rate is the number of runs for each that has a part in it.
    const double sparseness =
        change_.after.kind() == MetricKind::rate ? std::max(before.range, after.range) : 1;
    const double least_change = change_.tolerance;
    const double floor = id.is(metrics::level_value_mean)
                             ? level_value_floor * std::abs(evidence_.value_per_run)
                             : floor_of(id);
    change_.tolerance = std::max(least_change, floor * sparseness);
    if (change_.after.kind() == MetricKind::mean && !id.is(metrics::value_per_run)) {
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

  bool judge_extreme() {
    const bool is_lowest = change_.after.id.definition().percentile == 0;
    const double inner = is_lowest ? std::max(change_.before.value, change_.after.value)
                                   : std::min(change_.before.value, change_.after.value);
    // Value is not counted in whole steps, so many runs can lie beyond by too little to matter.
    const double leeway =
        change_.after.id.definition().unit == MetricUnit::value ? change_.tolerance : 0;
    const TailChange tail = tail_beyond(is_lowest ? just_below(inner - leeway) : inner + leeway);
    change_.share_beyond = tail.gap;
    change_.margin = tail.margin_changed;
    change_.could_be = tail.gap + tail.margin_same;
    change_.tolerance = tail_floor;
    change_.is_real = tail.gap > tail.margin_changed;
    return change_.could_be <= tail_floor;
  }

  bool judge_percentile() {
    const auto intervals = [&](double z) {
      return std::pair(percentile_interval(change_.before, z),
                       percentile_interval(change_.after, z));
    };
    const auto [old_wide, new_wide] = intervals(standard_.z_changed);
    const double apart = std::max(new_wide.least - old_wide.most, old_wide.least - new_wide.most);
    change_.margin = gap() - apart;
    change_.is_real = apart > 0;
    const auto [old_one, new_one] = intervals(standard_.z_same);
    change_.could_be = std::max(new_one.most - old_one.least, old_one.most - new_one.least);
    return change_.could_be <= change_.tolerance || has_steady_shares();
  }

  /// A percentile on the edge between two values never settles. It is the same if the shares of
  /// runs on either side of it are, on both sides and at every value between.
  bool has_steady_shares() const {
    const int percent = change_.after.id.definition().percentile;
    const double tail = std::min(percent, 100 - percent) / 100.0;
    const double floor = std::max(standard_.min_change * tail, floor_of(change_.after.id));
    const auto is_steady = [&](double value) {
      const TailChange change = tail_beyond(value);
      return change.gap + change.margin_same <= floor;
    };
    const double least = std::min(change_.before.value, change_.after.value);
    const double most = std::max(change_.before.value, change_.after.value);
    const auto is_steady_at = [&](const Distribution::Bin& bin) {
      return bin.value < least || bin.value > most || is_steady(bin.value);
    };
    return is_steady(just_below(least)) &&
           std::ranges::all_of(change_.before.distribution->bins(), is_steady_at) &&
           std::ranges::all_of(change_.after.distribution->bins(), is_steady_at);
  }

  TailChange tail_beyond(double value) const {
    const auto share_beyond = [&](const Metric& metric, std::uint64_t runs) {
      const auto beyond = static_cast<double>(metric.distribution->runs_beyond(value));
      return share_of_runs(beyond / static_cast<double>(runs), runs);
    };
    const Metric before = share_beyond(change_.before, evidence_.old_runs);
    const Metric after = share_beyond(change_.after, evidence_.new_runs);
    const double error = evidence_.paired != nullptr
                             ? evidence_.paired->error_of_share_beyond(change_.after, value)
                             : 0;
    return {std::abs(after.value - before.value),
            margin_of_difference(before, after, evidence_, error, standard_.z_changed),
            margin_of_difference(before, after, evidence_, error, standard_.z_same)};
  }

  MetricChange change_;
  const ChangeEvidence& evidence_;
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

MetricChange judge_change(const Metric& before, const Metric& after, const ChangeEvidence& evidence,
                          const Standard& standard) {
  return ChangeJudge(before, after, evidence, standard).judge();
}

/// The fewer chances a run has to show something, the more runs a small floor would cost.
double floor_of(const MetricId& id) {
  const MetricDefinition& definition = id.definition();
  if (definition.kind == MetricKind::observed) {
    return definition.has_interval() ? single_level_floor : tail_floor;
  }
  if (definition.unit == MetricUnit::value) return 0;  // its unit is the designer's own
  if (definition.kind == MetricKind::mean) return 0.01;
  const auto is_one_of = [&](std::initializer_list<const MetricDefinition*> families) {
    return std::ranges::count(families, &definition) > 0;
  };
  if (id.level() > 0 || is_one_of({&metrics::upgrade_pick_rate, &metrics::source_rare_offer_rate,
                                   &metrics::source_short_offer_rate, &metrics::source_empty_rate,
                                   &metrics::source_rarity_share})) {
    return single_level_floor;
  }
  const bool is_share_of_runs = is_one_of(
      {&metrics::upgrade_seen_rate, &metrics::upgrade_taken_rate, &metrics::skill_taken_rate,
       &metrics::build_done_rate, &metrics::build_missing, &metrics::run_overlap});
  return is_share_of_runs ? 0.002 : 0.0005;
}

}  // namespace perksim
