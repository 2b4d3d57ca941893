#include "sim/study/varied_players.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "sim/base/text.hpp"

namespace perksim {
namespace {

bool is_policy_axis(const Axis& axis) { return fold(axis.path) == "policy"; }

/// The positions of the values that stand for an axis: its least and its greatest number, and all
/// that are no number.
std::vector<std::size_t> representative_steps(const Axis& axis) {
  std::vector<std::size_t> steps;
  std::map<double, std::size_t> numbers;
  for (std::size_t step = 0; step < axis.values.size(); ++step) {
    if (const auto number = plain_number(axis.values[step])) {
      numbers.emplace(*number, step);
    } else {
      steps.push_back(step);
    }
  }
  if (!numbers.empty()) steps.push_back(numbers.begin()->second);
  if (numbers.size() > 1) steps.push_back(numbers.rbegin()->second);
  return steps;
}

/// Two points that differ on one axis.
struct PointPair {
  std::size_t axis = 0;
  std::size_t from = 0;
  std::size_t to = 0;

  bool operator<(const PointPair& other) const {
    return std::tie(axis, from, to) < std::tie(other.axis, other.from, other.to);
  }
};

std::size_t point_at_steps(std::span<const Axis> axes, const std::vector<std::size_t>& steps) {
  std::size_t point = 0;
  for (std::size_t axis = 0; axis < axes.size(); ++axis) {
    point = point * axes[axis].values.size() + steps[axis];
  }
  return point;
}

/// One rule may matter only at some values of another, so each is varied from several corners of
/// the grid: the lowest, the highest, and those that differ from these on one axis.
std::set<PointPair> pairs_to_compare(std::span<const Axis> axes) {
  std::vector<std::vector<std::size_t>> representative;
  std::vector<std::size_t> lowest;
  std::vector<std::size_t> highest;
  for (const Axis& axis : axes) {
    representative.push_back(representative_steps(axis));
    lowest.push_back(representative.back().front());
    highest.push_back(representative.back().back());
  }
  std::set<std::vector<std::size_t>> corners;
  for (std::size_t axis = 0; axis < axes.size(); ++axis) {
    for (std::vector<std::size_t> corner : {lowest, highest}) {
      for (const std::size_t step : representative[axis]) {
        corner[axis] = step;
        corners.insert(corner);
      }
    }
  }
  std::set<PointPair> pairs;
  for (std::size_t axis = 0; axis < axes.size(); ++axis) {
    if (is_policy_axis(axes[axis])) continue;
    for (std::vector<std::size_t> corner : corners) {
      corner[axis] = lowest[axis];
      const std::size_t from = point_at_steps(axes, corner);
      for (const std::size_t step : std::span(representative[axis]).subspan(1)) {
        corner[axis] = step;
        pairs.insert({axis, from, point_at_steps(axes, corner)});
      }
    }
  }
  return pairs;
}

bool names_metric_of(const Design& design, const Build& build, std::span<const std::string> globs) {
  if (globs.empty()) return false;
  std::vector<MetricId> ids{{metrics::build_done_rate, build.id},
                            {metrics::build_level_p50, build.id},
                            {metrics::build_level_p90, build.id}};
  for (const auto& label : build.labels) ids.emplace_back(metrics::build_missing, build.id, label);
  for (Level level = 1; level <= design.levels; ++level) {
    ids.emplace_back(metrics::level_build_done_rate, level, build.id);
  }
  return std::ranges::any_of(ids, [&](const MetricId& id) { return is_chosen(id.name(), globs); });
}

/// Gathers what the comparisons of one variant show.
class VariantAudience {
 public:
  VariantAudience(std::optional<std::string> variant, std::span<const std::string> globs)
      : globs_(globs), found_{std::move(variant)} {}

  /// Takes all the scenarios of two points that differ in the rule `path`.
  void compare_points(const std::string& path, std::span<const Scenario> from,
                      std::span<const Scenario> to) {
    // Of the tricks only reroll-banish bears on who feels what, so one scenario a player will do.
    std::map<std::string, std::size_t> by_player;
    const auto has_trick = [&](std::size_t i) {
      return from[i].setup.tricks.reroll_banish || to[i].setup.tricks.reroll_banish;
    };
    for (std::size_t i = 0; i < std::min(from.size(), to.size()); ++i) {
      if (to[i].variant != found_.variant) continue;
      std::size_t& chosen = by_player.emplace(to[i].policy(), i).first->second;
      if (has_trick(i) && !has_trick(chosen)) chosen = i;
    }
    for (const auto& player : by_player) {
      compare(path, from[player.second], to[player.second], !has_trick(player.second));
    }
  }

  /// Takes the scenarios of each point that was looked at.
  VariedPlayers finish(const std::map<std::size_t, std::vector<Scenario>>& points) {
    std::set<std::string> named;
    std::map<std::string, std::size_t> points_with;
    for (const auto& point : points) {
      for (const Scenario& scenario : point.second) {
        if (scenario.variant == found_.variant) add_once(found_.played, scenario.policy());
      }
      const Design& design =
          std::ranges::find(point.second, found_.variant, &Scenario::variant)->design();
      for (const Build& build : design.builds) {
        const std::string policy = player_of_build({metrics::build_done_rate, build.id});
        ++points_with[policy];
        if (names_metric_of(design, build, globs_)) named.insert(policy);
      }
      for (const Player& player : design.players)
        ++points_with[policy_name(Policy::Kind::taste, player.id)];
    }
    const auto comes_and_goes = [&](const std::string& policy) {
      return points_with.contains(policy) && points_with.at(policy) < points.size();
    };
    std::erase_if(found_.others, [&](const AffectedPlayer& other) {
      return std::ranges::count(found_.played, other.policy) > 0 || comes_and_goes(other.policy) ||
             (other.stake == Stake::indirect && !named.contains(other.policy));
    });
    std::erase_if(found_.unfelt, [&](const UnfeltRule& rule) {
      return felt_.contains({rule.policy, rule.edit.path});
    });
    for (UnfeltRule& rule : found_.unfelt) std::erase_if(rule.edit.felt_by, comes_and_goes);
    return std::move(found_);
  }

 private:
  static void add_once(std::vector<std::string>& policies, const std::string& policy) {
    if (std::ranges::count(policies, policy) == 0) policies.push_back(policy);
  }

  void compare(const std::string& path, const Scenario& from, const Scenario& to,
               bool is_trick_off) {
    // The random player feels none of the rules in question, so its answer lists them all.
    const auto as_random = [&](Setup setup) {
      setup.policy = {};
      setup.tricks.reroll_banish |= is_trick_off;
      return setup;
    };
    const AffectedPlayers all = affected_players(as_random(from.setup), as_random(to.setup));
    for (const AffectedPlayer& other : all.others) {
      if (!is_trick_off || other.stake != Stake::rerolls) add_other(other);
    }
    const bool is_as_random = all.unfelt.empty() || to.setup.policy == Policy();
    const auto own = is_as_random ? all.unfelt : affected_players(from.setup, to.setup).unfelt;
    for (const UnfeltEdit& edit : all.unfelt) {
      UnfeltRule rule{to.policy(), edit, is_trick_off && edit.stake == Stake::rerolls};
      if (edit.stake == Stake::value || edit.stake == Stake::taste) rule.edit.path = path;
      rule.lacks_cards = to.design().upgrade_count == 0;
      if (rule.is_trick_off) rule.edit.felt_by.clear();
      if (rule.is_trick_off || std::ranges::count(own, edit.path, &UnfeltEdit::path) > 0) {
        add_unfelt(rule);
      } else {
        felt_.emplace(rule.policy, rule.edit.path);
      }
    }
  }

  void add_other(const AffectedPlayer& other) {
    const auto known = std::ranges::find(found_.others, other.policy, &AffectedPlayer::policy);
    if (known == found_.others.end()) return found_.others.push_back(other);
    known->stake = std::min(known->stake, other.stake);
  }

  void add_unfelt(const UnfeltRule& rule) {
    const auto known = std::ranges::find_if(found_.unfelt, [&](const UnfeltRule& other) {
      return other.policy == rule.policy && other.edit.path == rule.edit.path;
    });
    if (known == found_.unfelt.end()) return found_.unfelt.push_back(rule);
    known->is_trick_off &= rule.is_trick_off;
    for (const std::string& policy : rule.edit.felt_by) add_once(known->edit.felt_by, policy);
  }

  std::span<const std::string> globs_;
  VariedPlayers found_;
  std::set<std::pair<std::string, std::string>> felt_;  ///< a policy, and a rule that it can feel
};

}  // namespace

bool varies_policy(std::span<const Axis> axes) { return std::ranges::any_of(axes, is_policy_axis); }

std::vector<std::size_t> points_to_compare(std::span<const Axis> axes) {
  std::set<std::size_t> points{0};
  for (const PointPair& pair : pairs_to_compare(axes)) points.insert({pair.from, pair.to});
  return {points.begin(), points.end()};
}

std::vector<VariedPlayers> varied_players(std::span<const Axis> axes, const ScenariosAt& at,
                                          std::span<const std::string> globs) {
  std::map<std::size_t, std::vector<Scenario>> points;
  for (const std::size_t point : points_to_compare(axes)) points.emplace(point, at(point));
  const std::set<PointPair> pairs = pairs_to_compare(axes);
  std::vector<VariedPlayers> found;
  for (const Scenario& scenario : points.at(0)) {
    if (std::ranges::count(found, scenario.variant, &VariedPlayers::variant) > 0) continue;
    VariantAudience audience(scenario.variant, globs);
    for (const PointPair& pair : pairs) {
      audience.compare_points(axes[pair.axis].path, points.at(pair.from), points.at(pair.to));
    }
    found.push_back(audience.finish(points));
  }
  return found;
}

std::vector<VariedPlayers> varied_players(const Grid& grid, std::span<const std::string> globs) {
  return varied_players(
      grid.axes, [&](std::size_t point) { return scenarios_at(grid, point); }, globs);
}

bool shows_in(const UnfeltRule& rule, const MetricId& metric) {
  return rule.edit.stake == Stake::value && metric.definition().unit == MetricUnit::value;
}

std::string player_of_build(const MetricId& metric) {
  const bool is_of_build =
      metric.is(metrics::build_done_rate) || metric.is(metrics::build_missing) ||
      metric.is(metrics::level_build_done_rate) || metric.is(metrics::build_level_p50) ||
      metric.is(metrics::build_level_p90);
  return is_of_build ? policy_name(Policy::Kind::build, metric.subject()) : "";
}

}  // namespace perksim
