#include "sim/tune/target_search.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "sim/base/error.hpp"
#include "sim/run/axis.hpp"

namespace perksim {
namespace {

constexpr int scan_steps = 10;
/// Up to this many steps, a whole-number rule is tried at every value.
constexpr int whole_scan_steps = 24;
constexpr int most_halvings = 40;
/// A jump is located to this share of the value, so that the answer has few digits.
constexpr double finest_step = 5e-7;
constexpr int most_zooms = 3;
/// How many times a value is divided by ten on the way to a 0 that is left out.
constexpr int most_descents = 9;
/// Nearer than this many standard errors, another digit would only be fitted to the noise.
constexpr double near_enough = 0.5;

Trend trend_of(std::span<const Trial> scan) {
  bool rises = false;
  bool falls = false;
  for (std::size_t later = 1; later < scan.size(); ++later) {
    for (const auto& earlier : scan.first(later)) {
      if (!differ(earlier.metric, scan[later].metric)) continue;
      (scan[later].metric.value > earlier.metric.value ? rises : falls) = true;
    }
  }
  if (rises) return falls ? Trend::mixed : Trend::rising;
  return falls ? Trend::falling : Trend::flat;
}

class Searcher {
 public:
  Searcher(const SearchGoal& goal, const Probe& probe) : goal_(goal), probe_(probe) {}

  SearchResult run() const {
    SearchResult result;
    result.scan = scan(goal_.low, goal_.high);
    if (goal_.leaves_out_zero && crossings_of(result.scan).empty()) descend(result.scan);
    result.trend = trend_of(result.scan);
    const auto trials = result.trend == Trend::mixed ? zoom(result.scan) : result.scan;
    result.best = trials[nearest_of(trials)];
    result.crossings = crossings_of(trials);
    if (result.crossings.empty()) return result;
    put_best_first(result.crossings);
    if (result.trend != Trend::mixed) result.crossings.resize(1);
    // Where every crossing is a jump, the metric may still touch the target somewhere else.
    const Trial& crossed = nearer_end(result.crossings.front());
    if (is_met(crossed) || !is_met(result.best)) result.best = crossed;
    return result;
  }

 private:
  double offset(const Trial& trial) const { return trial.metric.value - goal_.target; }
  double miss(const Trial& trial) const { return std::abs(offset(trial)); }
  bool hits(const Trial& trial) const { return miss(trial) <= near_enough * trial.metric.se; }
  bool is_met(const Trial& trial) const { return meets(trial.metric, goal_.target); }
  const Trial& nearer_end(const Crossing& crossing) const {
    return miss(crossing.after) < miss(crossing.before) ? crossing.after : crossing.before;
  }
  Trial trial_at(double value) const { return {value, probe_({&value, 1}).front()}; }
  /// Near 0 a metric may have nothing left to count.
  std::optional<Trial> trial_if_measurable(double value) const try {
    return trial_at(value);
  } catch (const Error&) {
    return std::nullopt;
  }
  static double tenth_of(double value) { return roundest(value / 10, value / 200, false); }

  std::vector<Trial> scan(double low, double high) const {
    const bool every_value = goal_.whole && high - low <= whole_scan_steps;
    const int steps = every_value ? static_cast<int>(high - low) : scan_steps;
    std::vector<double> values{low};
    for (int step = 1; step < steps; ++step) {
      const double stride = (high - low) / steps;
      values.push_back(roundest(low + step * stride, stride / 20, goal_.whole));
    }
    if (high > low) values.push_back(high);
    if (goal_.leaves_out_zero && low == 0) values.front() = tenth_of(values.at(1));
    const auto metrics = probe_(values);
    std::vector<Trial> trials;
    for (std::size_t i = 0; i < values.size(); ++i) trials.push_back({values[i], metrics[i]});
    return trials;
  }

  /// Looks for the target between 0 and the first trial. It adds the trials down to the one that
  /// passes it or, if none does, as far as the metric still moves.
  void descend(std::vector<Trial>& trials) const {
    std::vector<Trial> lower{trials.front()};
    std::size_t kept = 1;
    for (int descent = 0; descent < most_descents; ++descent) {
      const std::optional<Trial> measured = trial_if_measurable(tenth_of(lower.back().value));
      if (!measured) break;
      const Trial& trial = *measured;
      const bool is_on_target = offset(trial) == 0;
      // A share that is exactly 0 or 1 at so small a value is the thing switched off in all but
      // name.
      if (is_on_target && trial.metric.kind() != MetricKind::observed && trial.metric.se == 0)
        break;
      const bool passes = is_on_target || (offset(trial) < 0) != (offset(lower.back()) < 0);
      if (passes || differ(trial.metric, lower[kept - 1].metric)) kept = lower.size() + 1;
      lower.push_back(trial);
      if (passes) break;
    }
    lower.resize(kept);
    trials.insert(trials.begin(), lower.rbegin(), lower.rend() - 1);
  }

  /// Narrows the crossings in turn until one meets the target, and moves that one, or else the one
  /// that comes nearest, to the front. The others keep the ends that the scan gave them.
  void put_best_first(std::vector<Crossing>& crossings) const {
    auto chosen = crossings.begin();
    Crossing best = *chosen;
    for (auto crossing = crossings.begin(); crossing != crossings.end(); ++crossing) {
      Crossing narrowed = *crossing;
      narrow(narrowed);
      const Trial& end = nearer_end(narrowed);
      crossing->is_jump = narrowed.is_jump = !is_met(end);
      if (crossing == crossings.begin() || is_met(end) || miss(end) < miss(nearer_end(best))) {
        chosen = crossing;
        best = narrowed;
      }
      if (!narrowed.is_jump) break;
    }
    *chosen = best;
    std::rotate(crossings.begin(), chosen, chosen + 1);
  }

  std::size_t nearest_of(std::span<const Trial> trials) const {
    std::size_t best = 0;
    for (std::size_t i = 1; i < trials.size(); ++i) {
      if (miss(trials[i]) < miss(trials[best])) best = i;
    }
    return best;
  }

  /// A trial exactly on the target ends one crossing and does not start another.
  std::vector<Crossing> crossings_of(std::span<const Trial> trials) const {
    std::vector<Crossing> crossings;
    for (std::size_t i = 1; i < trials.size(); ++i) {
      const double before = offset(trials[i - 1]);
      const double after = offset(trials[i]);
      if (before == 0 ? i == 1 : after == 0 || (before < 0) != (after < 0)) {
        crossings.push_back({trials[i - 1], trials[i]});
      }
    }
    return crossings;
  }

  /// A peak that reaches the target may hide between two trials, so look closer at the nearest.
  std::vector<Trial> zoom(std::vector<Trial> trials) const {
    for (int round = 0; round < most_zooms && crossings_of(trials).empty(); ++round) {
      const std::size_t best = nearest_of(trials);
      const Trial& before = trials[best == 0 ? 0 : best - 1];
      const Trial& after = trials[std::min(best + 1, trials.size() - 1)];
      auto closer = scan(before.value, after.value);
      const bool gains = miss(closer[nearest_of(closer)]) < miss(trials[best]);
      if (!gains && crossings_of(closer).empty()) break;
      trials = std::move(closer);
    }
    return trials;
  }

  void narrow(Crossing& crossing) const {
    for (int halving = 0; halving < most_halvings; ++halving) {
      if (hits(crossing.before) || hits(crossing.after)) return;
      const double width = crossing.after.value - crossing.before.value;
      if (width < std::abs(crossing.after.value) * finest_step && !goal_.whole) return;
      const double value = roundest(crossing.before.value + width / 2, width / 5, goal_.whole);
      if (value <= crossing.before.value || value >= crossing.after.value) return;
      const Trial trial = trial_at(value);
      const bool same_side = (offset(trial) < 0) == (offset(crossing.before) < 0);
      (same_side ? crossing.before : crossing.after) = trial;
    }
  }

  const SearchGoal& goal_;
  const Probe& probe_;
};

}  // namespace

double roundest(double middle, double slack, bool whole) {
  double unit = 1;
  while (unit < slack) unit *= 10;
  for (; unit >= 1; unit /= 10) {
    const double rounded = std::round(middle / unit) * unit;
    if (std::abs(rounded - middle) <= slack) return rounded + 0.0;  // adding 0 turns -0 into 0
  }
  if (whole) return std::round(middle) + 0.0;
  for (int decimals = 1; decimals <= 17; ++decimals) {
    const double rounded = plain_number(decimal_text(middle, decimals)).value_or(middle);
    if (std::abs(rounded - middle) <= slack) return rounded;
  }
  return middle;
}

bool meets(const Metric& metric, double target) {
  constexpr double leeway = 0.01;
  if (is_constant_rate(metric) && std::abs(metric.value - target) > leeway * target) return false;
  return metric.low <= target && target <= metric.high;
}

bool is_constant_rate(const Metric& metric) {
  return metric.kind() == MetricKind::rate && metric.se == 0 && metric.low < metric.high &&
         metric.value > 0 && metric.value < 1;
}

SearchResult search(const SearchGoal& goal, const Probe& probe) {
  return Searcher(goal, probe).run();
}

}  // namespace perksim
