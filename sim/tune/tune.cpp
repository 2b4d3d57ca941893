#include "sim/tune/tune.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "sim/base/error.hpp"
#include "sim/base/text.hpp"
#include "sim/read/schema/overrides.hpp"
#include "sim/stats/droughts.hpp"

namespace perksim {
namespace {

/// Whether the target is within the noise of the measured value.
bool agrees(const Metric& metric, double target) {
  Metric ideal = metric;
  ideal.value = target;
  return !differ(metric, ideal);
}

Tuning::Outcome outcome_of(const Tuning& tuning, bool whole) {
  using Outcome = Tuning::Outcome;
  const double target = tuning.target.number;
  const bool search_hit = meets(tuning.found.best.metric, target);
  if (search_hit && agrees(tuning.confirmed, target)) return Outcome::hit;
  if (tuning.found.crossings.empty()) return Outcome::out_of_reach;
  if (search_hit) return Outcome::unconfirmed;
  return whole ? Outcome::nearest_whole : Outcome::jumped;
}

class Tuner {
 public:
  Tuner(Grid grid, const std::string& path, const Expectation& target, const Workers& workers)
      : grid_(std::move(grid)), target_(target), workers_(workers) {
    grid_.axes = {{path}};
  }

  std::vector<Metric> measure_at(std::span<const double> values, RunRange runs) {
    auto& texts = grid_.axes.front().values;
    texts.clear();
    for (const double value : values) texts.push_back(setting_text(value));
    check_points(grid_, workers_.threads);
    const Workers workers = workers_counting_from(runs_done_, workers_);
    std::vector<Metric> metrics;
    play_grid(grid_, {runs}, workers, [&](auto scenarios, auto sums) {
      for (auto& result : measure_scenarios(scenarios, sums, workers.threads)) {
        metrics.push_back(target_metric(result.measured, metrics.size()));
        last_ = std::move(result);
      }
    });
    runs_done_ += values.size() * runs.count;
    return metrics;
  }

  /// All that the last value gave.
  const ScenarioResult& last() const { return last_; }

 private:
  Metric target_metric(const Measurements& measured, std::size_t point) const {
    if (const Metric* metric = measured.find(MetricId::parse(target_.pattern))) {
      require_fit(target_, *metric);
      return *metric;
    }
    const Error error = no_metric(target_.pattern, measured);
    const std::string where = printable(point_name(point_of(grid_.axes, point)));
    throw Error(fmt::format("{} at {}", error.what(), where), error.hint());
  }

  Grid grid_;
  const Expectation& target_;
  const Workers& workers_;
  std::uint64_t runs_done_ = 0;
  ScenarioResult last_;
};

}  // namespace

SearchGoal goal_of(const SearchRange& search_range, const Expectation& target) {
  if (!is_whole_setting(search_range.path)) {
    return {search_range.low, search_range.high, false, target.number,
            search_range.low == 0 && is_weight_setting(search_range.path)};
  }
  const SearchGoal goal{std::ceil(search_range.low), std::floor(search_range.high), true,
                        target.number};
  if (goal.low >= goal.high) {
    throw Error(fmt::format("{} takes whole numbers, and {}..{} does not hold two",
                            printable(search_range.path), search_range.low, search_range.high),
                "widen the range");
  }
  return goal;
}

Tuning tune(Grid grid, const SearchRange& search_range, const Expectation& target, RunRange runs,
            const Workers& workers) {
  const SearchGoal goal = goal_of(search_range, target);
  Tuner tuner(std::move(grid), search_range.path, target, workers);
  Tuning tuning{search_range, target, runs.count, goal.leaves_out_zero};
  tuning.found =
      search(goal, [&](std::span<const double> values) { return tuner.measure_at(values, runs); });
  const RunRange fresh{runs.seed, runs.first + runs.count, runs.count};
  tuning.confirmed = tuner.measure_at({&tuning.found.best.value, 1}, fresh).front();
  tuning.confirmed_setup = tuner.last().scenario.setup;
  if (const Metric* gap = longer_gap(tuner.last().measured, tuning.confirmed.id)) {
    tuning.longer_gap = *gap;
  }
  tuning.outcome = outcome_of(tuning, goal.whole);
  return tuning;
}

TunedPlayer player_to_tune(Grid grid, const SearchRange& search_range, const Expectation& target) {
  const SearchGoal goal = goal_of(search_range, target);
  const double low = goal.leaves_out_zero ? goal.high / 2 : goal.low;
  grid.axes = {{search_range.path, {setting_text(low), setting_text(goal.high)}}};
  TunedPlayer tuned{varied_players(grid).front()};
  const MetricId metric = MetricId::parse(target.pattern);
  VariedPlayers& players = tuned.players;
  players.others.clear();
  std::erase_if(players.unfelt, [&](const UnfeltRule& rule) { return shows_in(rule, metric); });
  if (players.unfelt.empty()) return tuned;
  std::vector<std::string>& feelers = players.unfelt.front().edit.felt_by;
  const auto targeted = std::ranges::find(feelers, player_of_build(metric));
  if (targeted != feelers.end()) std::rotate(feelers.begin(), targeted, targeted + 1);
  feelers.resize(std::min<std::size_t>(feelers.size(), 1));
  if (grid.policies.empty() && !feelers.empty()) tuned.stand_in = feelers.front();
  return tuned;
}

std::string setting_text(double value) { return to_json(value); }

}  // namespace perksim
