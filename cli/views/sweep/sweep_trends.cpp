#include "cli/views/sweep/sweep_trends.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>

#include "cli/views/common/numbers.hpp"
#include "sim/stats/droughts.hpp"
#include "sim/study/varied_players.hpp"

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
  // A streak must not lead where its gap is on show, as that is the longer of the two.
  const auto gap = std::ranges::find(trends, gap_matching(trends.front().id), &MetricTrend::id);
  if (gap != trends.end()) std::rotate(trends.begin(), gap, gap + 1);
}

/// The done rate of the player's build leads the rest, whether or not it moves.
void move_aim_to_front(ScenarioTrends& trends) {
  for (auto* group : {&trends.featured, &trends.steady}) {
    const auto found = std::ranges::find_if(*group, &MetricTrend::is_aim);
    if (found == group->end()) continue;
    auto& shown = trends.featured.empty() ? trends.steady : trends.featured;
    const MetricTrend aim = *found;
    group->erase(found);
    shown.insert(shown.begin(), aim);
    return;
  }
}

/// Among the metrics of builds, puts those of this player's build first. The others stay in place.
void put_build_first(std::vector<MetricTrend>& trends, const std::string& policy) {
  const auto is_of_build = [](const MetricTrend& trend) {
    return !player_of_build(trend.id).empty();
  };
  std::vector<MetricTrend> of_builds;
  std::ranges::copy_if(trends, std::back_inserter(of_builds), is_of_build);
  std::stable_partition(of_builds.begin(), of_builds.end(), [&](const MetricTrend& trend) {
    return player_of_build(trend.id) == policy;
  });
  auto next = of_builds.begin();
  for (MetricTrend& trend : trends) {
    if (is_of_build(trend)) trend = *next++;
  }
}

/// The scenario's own player if it aims for a build, or else the first player who does, since that
/// is the one it is compared with.
std::string builder_for(const Sweep& sweep, std::size_t scenario) {
  const auto aims = [](const Scenario& one) {
    return one.setup.policy.kind == Policy::Kind::build;
  };
  if (aims(sweep.scenarios[scenario])) return sweep.scenarios[scenario].policy();
  const auto other = std::ranges::find_if(sweep.scenarios, aims);
  return other != sweep.scenarios.end() ? other->policy() : "";
}

/// A gap stands beside its streak, whether or not it moves.
bool keeps_company(const MetricTrend& trend, const std::vector<MetricTrend>& featured) {
  return std::ranges::count(featured, streak_matching(trend.id), &MetricTrend::id) > 0;
}

}  // namespace

double MetricTrend::relative_range() const {
  if (range.lowest == nullptr) return 0;
  const double size = std::max(std::abs(range.lowest->value), std::abs(range.highest->value));
  return size > 0 ? (range.highest->value - range.lowest->value) / size : 0;
}

std::string MetricTrend::range_text() const {
  const auto both = show_alike(std::array{range.lowest, range.highest});
  return both[0] == both[1] ? both[0] : both[0] + " to " + both[1];
}

MetricTrend trend_of(const Sweep& sweep, std::size_t scenario, const MetricId& id) {
  const bool is_aim = id.is(metrics::build_done_rate) && !varies_policy(sweep.axes) &&
                      player_of_build(id) == sweep.scenarios[scenario].policy();
  return {id, scenario, range_over_sweep(sweep, scenario, id), is_aim};
}

std::vector<ScenarioTrends> rank_trends(const Sweep& sweep, bool chosen) {
  std::vector<ScenarioTrends> all(sweep.scenarios.size());
  for (const MetricId& id : sweep.metric_ids()) {
    for (std::size_t scenario = 0; scenario < all.size(); ++scenario) {
      const MetricTrend trend = trend_of(sweep, scenario, id);
      if (trend.range.lowest == nullptr) continue;
      if (chosen || trend.range.moves() || keeps_company(trend, all[scenario].featured)) {
        all[scenario].featured.push_back(trend);
      } else if (trend.range.highest->value != 0 || trend.is_aim) {
        all[scenario].steady.push_back(trend);
      }
    }
  }
  for (std::size_t scenario = 0; scenario < all.size(); ++scenario) {
    ScenarioTrends& trends = all[scenario];
    put_build_first(trends.featured, builder_for(sweep, scenario));
    // Otherwise the user's own order stands.
    if (chosen) continue;
    move_leader_to_front(trends.featured);
    move_aim_to_front(trends);
  }
  return all;
}

}  // namespace perksim::cli
