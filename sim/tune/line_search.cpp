#include "sim/tune/line_search.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "sim/tune/target_search.hpp"

namespace perksim {
namespace {

constexpr int most_screening_trials = 4;
constexpr int most_settling_trials = 12;
/// An edge, where a metric steps or reaches its end, is located to this share of the edit.
constexpr double edge_precision = 0.1;
/// An edit goes this many times as far as the edge past which something was no longer seen.
constexpr double beyond_the_edge = 1.25;

}  // namespace

LineSearch::LineSearch(TunableRule rule, bool upward, Standings present, const Standings& screened,
                       LineProbe probe)
    : rule_(std::move(rule)),
      end_(upward ? rule_.high : rule_.low),
      present_(std::move(present)),
      probe_(std::move(probe)),
      start_(point_of({rule_.present, screened.empty() ? present_ : screened})),
      last_(start_),
      guess_(rule_.present) {}

LineSearch::Point LineSearch::point_of(LineTrial trial) const {
  Point point{std::move(trial), -std::numeric_limits<double>::infinity()};
  point.has_arrived = true;
  for (std::size_t i = 0; i < present_.size(); ++i) {
    if (present_[i].is_met) continue;
    const Standing& standing = point.trial.standings[i];
    const double way = present_[i].offset() != 0 ? std::abs(present_[i].offset()) : 1;
    const double left = present_[i].offset() > 0 ? standing.position - standing.aim_high
                                                 : standing.aim_low - standing.position;
    point.has_arrived = point.has_arrived && (standing.is_met || left <= 0);
    if (left / way < point.remaining) continue;
    point.remaining = left / way;
    point.noise = standing.noise / way;
    point.tolerance = standing.tolerance / way;
  }
  return point;
}

std::optional<LineSearch::Point> LineSearch::measure(double value, std::uint64_t runs) {
  Standings standings = probe_(value, runs);
  if (standings.empty()) return std::nullopt;
  Point point = point_of({value, std::move(standings)});
  const double covered = last_.remaining - point.remaining;
  const double moved = value - last_.trial.value;
  if (std::abs(covered) > 3 * std::max(point.noise, last_.noise) &&
      moved * covered * (end_ - rule_.present) > 0) {
    slope_ = moved / covered;
    last_ = point;
  }
  return point;
}

bool LineSearch::gains(const Point& point) const {
  const double gain = start_.remaining - point.remaining;
  return gain > 2 * std::max(point.noise, start_.noise) ||
         (gain > 0 && point.has_arrived && !start_.has_arrived);
}

/// Most rules do nothing for most metrics, which the last step and one on the way show.
bool LineSearch::is_worth_walking(const std::vector<double>& steps, std::uint64_t runs) {
  if (steps.size() < 3) return true;
  return std::ranges::any_of(std::array{steps.back(), steps[1]}, [&](double value) {
    Standings standings = probe_(value, runs);
    return standings.empty() || gains(point_of({value, std::move(standings)}));
  });
}

std::optional<LineTrial> LineSearch::screen(std::uint64_t runs) {
  const std::vector<double> steps = rule_.steps(end_ > rule_.present);
  if (end_ == rule_.present || !is_worth_walking(steps, runs)) return std::nullopt;
  std::optional<Point> best;
  Point before = start_;
  for (double value : steps) {
    std::optional<Point> point = measure(value, runs);
    // The range ends where the design can no longer be played.
    for (int halving = 0; !point && halving < most_screening_trials; ++halving) {
      const auto nearer = between(value, before.trial.value, value, 0);
      end_ = before.trial.value;
      if (!nearer) break;
      point = measure(value = *nearer, runs);
      if (point) end_ = value;
    }
    if (!point) break;
    if (gains(*point) &&
        (!best || point->remaining < best->remaining - point->noise || point->has_arrived))
      best = point;
    if ((best && best->has_arrived) || value == end_) break;
    before = *point;
  }
  if (!best) return std::nullopt;
  guess_ = best->trial.value;
  is_promising_ = best->has_arrived || best->remaining <= 2 * best->noise;
  if (slope_ == 0) slope_ = guess_ - rule_.present;
  if (best->has_arrived) close_in(runs, most_screening_trials);
  return best->trial;
}

std::optional<LineTrial> LineSearch::settle(std::uint64_t runs) {
  std::optional<LineTrial> found = close_in(runs, most_settling_trials);
  const bool is_at_an_edge = std::ranges::any_of(
      present_, [](const Standing& standing) { return standing.is_absolute && !standing.is_met; });
  if (!found || !is_at_an_edge || rule_.is_whole || !all_met(found->standings)) return found;
  const double sign = end_ > rule_.present ? 1 : -1;
  const double safer = rule_.value_at(sign * beyond_the_edge * rule_.edit_size(found->value));
  Standings standings = probe_(safer, runs);
  return all_met(standings) ? LineTrial{safer, std::move(standings)} : found;
}

std::optional<double> LineSearch::between(double guess, double near, double far,
                                          double slack) const {
  const double low = std::min(near, far);
  const double high = std::max(near, far);
  const bool is_inside = low < guess && guess < high;
  double value = is_inside ? guess : (low + high) / 2;
  if (!is_inside) slack = (high - low) / 5;
  value = roundest(value, std::min({slack, (value - low) / 2, (high - value) / 2}), rule_.is_whole);
  if (rule_.is_whole && high - low >= 2) value = std::clamp(value, low + 1, high - 1);
  return low < value && value < high ? std::optional(value) : std::nullopt;
}

std::optional<double> LineSearch::next_guess(const Point& last, const Bracket& bracket,
                                             double stride, bool must_bisect) const {
  const double near = bracket.near ? bracket.near->trial.value : rule_.present;
  const double far = bracket.far ? bracket.far->trial.value : end_;
  const double precision = edge_precision * std::abs(guess_ - rule_.present);
  const bool is_edge = bracket.far && bracket.far->tolerance == 0 && !rule_.is_whole;
  if (is_edge && std::abs(far - near) <= precision) return std::nullopt;
  if (!bracket.far && guess_ == end_) return std::nullopt;

  double least_step = last.tolerance == 0 ? precision / 2 : 0;
  if (rule_.is_whole) least_step = 1;
  const double step = stride * std::max(std::abs(last.remaining * slope_), least_step);
  const double direction = end_ > rule_.present ? 1 : -1;
  double next = guess_ + (is_past(last) ? -step : step) * direction;
  if (bracket.near && bracket.far && (must_bisect || last.tolerance == 0)) next = far;
  if (!bracket.far && (next - end_) * direction >= 0) return end_;
  const double slack = std::max(last.tolerance * std::abs(slope_), least_step) / 2;
  const auto chosen = between(next, near, far, rule_.is_whole ? 0 : slack);
  return chosen || bracket.far ? chosen : end_;
}

bool LineSearch::is_past(const Point& point) const {
  return point.has_arrived && (rule_.is_whole || point.remaining <= 0);
}

std::optional<LineTrial> LineSearch::close_in(std::uint64_t runs, int most_trials) {
  Bracket bracket;
  auto& near = bracket.near;
  auto& far = bracket.far;
  double stride = 0.5;
  for (int trial = 0; trial < most_trials; ++trial) {
    const std::optional<Point> point = measure(guess_, runs);
    if (!point) break;
    const bool is_on_aim = point->tolerance > 0 && std::abs(point->remaining) <= point->tolerance;
    if (!rule_.is_whole && point->has_arrived && is_on_aim) return point->trial;
    (is_past(*point) ? far : near) = point;
    // Until the answer lies between two trials, each step is bolder than the last.
    stride = near && far ? 1 : 2 * stride;
    const auto next = next_guess(*point, bracket, stride, trial >= most_screening_trials);
    if (!next) break;
    guess_ = *next;
  }
  if (!near && !far) return std::nullopt;
  const auto rank = [&](const Point& point) {
    return std::pair(!all_met(point.trial.standings), misfit(point.trial.standings, present_));
  };
  const Point& best = far && (!near || rank(*far) <= rank(*near)) ? *far : *near;
  if (most_trials == most_settling_trials || rule_.is_whole) guess_ = best.trial.value;
  return best.trial;
}

}  // namespace perksim
