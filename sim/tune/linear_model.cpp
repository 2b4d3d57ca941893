#include "sim/tune/linear_model.hpp"

#include <algorithm>
#include <cmath>

#include "sim/tune/least_squares.hpp"
#include "sim/tune/target_search.hpp"

namespace perksim {
namespace {

/// The size of the largest edit that one step may make to a rule.
constexpr double largest_step = 3;
/// So small that nearness only chooses among the settings that meet the targets equally well.
constexpr double nearness_weight = 3e-4;
/// A difference between two trials is a slope if it is this many times the noise of one.
constexpr double clear_difference = 3.5;

}  // namespace

LinearModel::LinearModel(std::span<const TunableRule> rules, JointTrial centre,
                         std::optional<std::size_t> fixed, const JointProbe& probe,
                         std::uint64_t runs)
    : rules_(rules),
      centre_(std::move(centre)),
      fixed_(fixed),
      slopes_(centre_.standings.size(), std::vector<double>(rules.size())) {
  // A weak rule, or a metric that moves in steps, shows its slope only over a longer stretch.
  for (const double size : {0.25, 1.5, 10.0}) measure_slopes(size, probe, runs);
}

/// Whether nothing is known to respond to the rule, or a missed target to any rule.
bool LinearModel::lacks_slopes(std::size_t rule) const {
  bool moves_any = false;
  for (std::size_t target = 0; target < slopes_.size(); ++target) {
    const bool is_stuck = std::ranges::count(slopes_[target], 0.0) == std::ssize(rules_);
    if (is_stuck && !centre_.standings[target].is_met) return true;
    moves_any = moves_any || slopes_[target][rule] != 0;
  }
  return !moves_any;
}

void LinearModel::measure_slopes(double size, const JointProbe& probe, std::uint64_t runs) {
  std::vector<std::size_t> moved;
  std::vector<Setting> settings;
  for (std::size_t rule = 0; rule < rules_.size(); ++rule) {
    if (rule == fixed_ || !lacks_slopes(rule)) continue;
    moved.push_back(rule);
    for (const double signed_size : {-size, size}) {
      settings.push_back(centre_.setting);
      settings.back()[rule] = rules_[rule].from(centre_.setting[rule]).value_at(signed_size);
    }
  }
  std::vector<Standings> measured = probe(settings, runs);
  for (std::size_t side = 0; side < measured.size(); ++side) {
    if (!measured[side].empty()) continue;
    settings[side] = centre_.setting;
    measured[side] = centre_.standings;
  }
  for (std::size_t i = 0; i < moved.size(); ++i) {
    const double width = settings[2 * i + 1][moved[i]] - settings[2 * i][moved[i]];
    for (std::size_t target = 0; target < slopes_.size() && width > 0; ++target) {
      const Standing& below = measured[2 * i][target];
      const Standing& above = measured[2 * i + 1][target];
      const double rise = above.position - below.position;
      double& slope = slopes_[target][moved[i]];
      if (slope == 0 && std::abs(rise) > clear_difference * (below.noise + above.noise) / 2)
        slope = rise / width;
    }
  }
}

double LinearModel::scale_of(std::size_t rule) const {
  return std::max(std::abs(centre_.setting[rule]), rules_[rule].unit);
}

/// The unknowns are each rule's move, as a share of its scale, and then for each target the place
/// within its aim at which the metric should land.
Setting LinearModel::solve(const Setting& preferred, const Standings& start) const {
  const Setting& now = centre_.setting;
  const std::size_t unknowns = rules_.size() + slopes_.size();
  std::vector<LinearEquation> equations(unknowns, {std::vector<double>(unknowns)});
  std::vector<Limits> bounds(unknowns);
  for (std::size_t i = 0; i < rules_.size(); ++i) {
    const TunableRule local = rules_[i].from(now[i]);
    if (i != fixed_) {
      bounds[i] = {(local.value_at(-largest_step) - now[i]) / scale_of(i),
                   (local.value_at(largest_step) - now[i]) / scale_of(i)};
    }
    const double smaller = std::min(std::abs(now[i]), std::abs(preferred[i]));
    const double weight = nearness_weight / std::max(smaller, local.unit);
    equations[i].factors[i] = weight * scale_of(i);
    equations[i].value = weight * (preferred[i] - now[i]);
  }
  for (std::size_t target = 0; target < slopes_.size(); ++target) {
    const std::size_t own = rules_.size() + target;
    const Standing& standing = centre_.standings[target];
    const double scale = miss_scale(start[target]);
    for (std::size_t i = 0; i < rules_.size(); ++i)
      equations[own].factors[i] = slopes_[target][i] * scale_of(i) / scale;
    equations[own].factors[own] = -1;
    bounds[own] = {(standing.aim_low - standing.position) / scale,
                   (standing.aim_high - standing.position) / scale};
  }
  // Each whole number is rounded in turn, and the other rules make up for that.
  std::vector<double> moves = least_squares(equations, bounds);
  for (std::size_t i = 0; i < rules_.size(); ++i) {
    if (!rules_[i].is_whole) continue;
    bounds[i].low = bounds[i].high = std::round(moves[i] * scale_of(i)) / scale_of(i);
    moves = least_squares(equations, bounds);
  }
  Setting goal = now;
  for (std::size_t i = 0; i < rules_.size(); ++i) goal[i] += moves[i] * scale_of(i);
  return goal;
}

Setting LinearModel::on_the_way(const Setting& goal, double share) const {
  Setting setting = centre_.setting;
  for (std::size_t i = 0; i < rules_.size(); ++i) {
    const TunableRule& rule = rules_[i];
    double slack = scale_of(i) / 30;
    for (std::size_t target = 0; target < slopes_.size(); ++target) {
      if (slopes_[target][i] == 0) continue;
      const double tolerance = centre_.standings[target].tolerance;
      slack = std::min(
          slack, tolerance > 0 ? tolerance / std::abs(slopes_[target][i]) / 2 : scale_of(i) / 1000);
    }
    const double exact = setting[i] + share * (goal[i] - setting[i]);
    if (std::abs(exact - setting[i]) <= slack) continue;
    const bool can_stay = std::abs(exact - rule.present) <= slack;
    setting[i] = std::clamp(can_stay ? rule.present : roundest(exact, slack, rule.is_whole),
                            rule.low, rule.high);
  }
  return setting;
}

}  // namespace perksim
