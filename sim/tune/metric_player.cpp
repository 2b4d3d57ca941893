#include "sim/tune/metric_player.hpp"

#include <algorithm>

#include "sim/study/varied_players.hpp"

namespace perksim {
namespace {

bool counts_an_action(const MetricId& id) {
  return id.is(metrics::rerolls_per_run) || id.is(metrics::banishes_per_run) ||
         id.is(metrics::skips_per_run) || id.is(metrics::wanted_offer_rate);
}

/// The first of the metrics that stays at 0 for the player, or is not measured at all.
const MetricId* unfelt_metric(const Setup& setup, const std::vector<MetricId>& actions) {
  constexpr std::uint64_t trial_runs = 300;
  const Measurements measured =
      measure(*setup.design, simulate({&setup, 1}, {.count = trial_runs}, {}).front());
  const auto unfelt = std::ranges::find_if(actions, [&](const MetricId& id) {
    const Metric* metric = measured.find(id);
    return metric == nullptr || metric->value == 0;
  });
  return unfelt != actions.end() ? &*unfelt : nullptr;
}

}  // namespace

std::optional<StandIn> player_for_metrics(const TuneRequest& request) {
  std::vector<MetricId> actions;
  std::vector<std::string> aimers;
  for (const Expectation& target : request.targets) {
    const MetricId id = MetricId::parse(target.pattern);
    if (counts_an_action(id)) actions.push_back(id);
    aimers.push_back(player_of_build(id));
  }
  if (actions.empty() || !request.grid.policies.empty()) return std::nullopt;
  const Scenario own = scenario_with(request.grid, {});
  const MetricId* unfelt = unfelt_metric(own.setup, actions);
  if (unfelt == nullptr) return std::nullopt;
  // First the player of a build that a target names, then those whom the design itself describes.
  std::vector<Policy> policies = all_policies(own.design());
  std::ranges::stable_sort(policies, {}, [&](Policy policy) {
    return std::pair(std::ranges::count(aimers, policy_name(own.design(), policy)) == 0,
                     policy.build == none && policy.player == none);
  });
  for (const Policy policy : policies) {
    if (unfelt_metric({own.setup.design, own.setup.tricks, policy}, actions) == nullptr)
      return StandIn{policy_name(own.design(), policy), own.policy(), unfelt->name()};
  }
  return std::nullopt;
}

}  // namespace perksim
