#include "sim/tune/trials.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "sim/stats/droughts.hpp"

namespace perksim {

void SearchProgress::expect(std::uint64_t runs) { expected_ = played_ + runs; }

void SearchProgress::count(std::uint64_t runs) {
  const std::uint64_t played = played_ += runs;
  if (!report_ || std::this_thread::get_id() != owner_ || expected_ == 0) return;
  constexpr double steady_part = 0.8;
  const double share = static_cast<double>(played) / static_cast<double>(expected_);
  shown_ =
      std::max(shown_, share < steady_part ? share : 1 - (1 - steady_part) * steady_part / share);
  report_(static_cast<std::uint64_t>(shown_ * search_progress_steps));
}

Scenario scenario_with(Grid grid, std::span<const Override> edits) {
  for (const Override& edit : edits) grid.axes.push_back({edit.path, {edit.value}});
  Scenario scenario = std::move(scenarios_at(grid, 0).front());
  scenario.set.clear();
  return scenario;
}

Trials::Trials(TuneRequest request, unsigned threads, SearchProgress& progress)
    : request_(std::move(request)),
      progress_(progress),
      present_(play({}, {request_.seed, 0, request_.runs}, threads)) {
  for (const Expectation& target : request_.targets) {
    const Metric* metric =
        figure_in(measured(), metrics_.emplace_back(MetricId::parse(target.pattern)));
    if (metric == nullptr) throw no_metric(target.pattern, measured());
    require_fit(target, *metric);
  }
  standings_ = standings_in(measured(), request_.runs, false);
  unedited_ = confirm({}, request_.runs, {.threads = threads});
  // A rate that hardly any run has a part in may be missing by luck.
  if (unedited_.standings.empty()) unedited_ = {request_.runs, standings_};
}

/// Screening needs enough runs to see the way to each target clearly.
SearchRuns Trials::search_runs() const {
  constexpr double clear_way = 8;  // standard errors
  constexpr std::uint64_t fewest_runs = 200;
  double share = 0.04;
  std::uint64_t full = request_.runs;
  for (const Standing& standing : standings_) {
    if (standing.is_met) continue;
    const double root = standing.offset() != 0 ? clear_way * standing.noise / standing.offset() : 1;
    share =
        std::max(share, standing.metric.distribution ? std::max(root * root, 0.1) : root * root);
    // What no run shows in a few may still show in many.
    if (standing.is_absolute) full = more_runs_factor * request_.runs;
    if (standing.is_absolute || standing.metric.id.definition().is_extreme()) share = 1;
  }
  const auto screening =
      static_cast<std::uint64_t>(std::min(share, 0.25) * static_cast<double>(request_.runs));
  return {std::min(std::max(screening, fewest_runs), request_.runs), full};
}

Standings Trials::standings_at(std::span<const Override> edits, std::uint64_t runs,
                               Terms terms) const {
  const auto measured = try_to_play(edits, {request_.seed, 0, runs}, terms);
  return measured ? standings_in(*measured, runs, terms.has_leeway) : Standings();
}

Confirmation Trials::confirm(std::span<const Override> edits, std::uint64_t searched,
                             Terms terms) const {
  const std::uint64_t runs = request_.runs;
  const auto after = try_to_play(edits, {request_.seed, searched, runs}, terms);
  if (!after) return {};
  Confirmation confirmed{runs, standings_in(*after, runs, terms.has_leeway),
                         worst_side_effect(measured(), *after, runs, metrics_, own_expectations())};
  for (const MetricId& id : metrics_) {
    if (const Metric* gap = longer_gap(*after, id)) confirmed.longer_gap = *gap;
  }
  return confirmed;
}

ScenarioResult Trials::play(std::span<const Override> edits, RunRange runs,
                            unsigned threads) const {
  Scenario scenario = scenario_with(request_.grid, edits);
  std::uint64_t counted = 0;
  const auto count_up_to = [&](std::uint64_t done) {
    progress_.count(done - std::exchange(counted, done));
  };
  const Sums sums = std::move(simulate({&scenario.setup, 1}, runs, {threads, count_up_to}).front());
  count_up_to(runs.count);
  Measurements measured = measure(scenario.design(), sums);
  return {std::move(scenario), std::move(measured)};
}

std::optional<Measurements> Trials::try_to_play(std::span<const Override> edits, RunRange runs,
                                                Terms terms) const try {
  Measurements after = play(edits, runs, terms.threads).measured;
  const auto switches_off = [&](const MetricId& target) {
    return switches_something_off(target, measured(), request_.runs, after, runs.count);
  };
  if (terms.refuses_switching_off && std::ranges::any_of(metrics_, switches_off))
    return std::nullopt;
  return after;
} catch (const Error&) {
  return std::nullopt;
} catch (const InvalidPoint&) {
  return std::nullopt;
}

Standings Trials::standings_in(const Measurements& measured, std::uint64_t runs,
                               bool has_leeway) const {
  Standings standings;
  standings.reserve(metrics_.size());
  for (std::size_t i = 0; i < metrics_.size(); ++i) {
    const Metric* metric = figure_in(measured, metrics_[i]);
    if (metric == nullptr) return {};
    const Target target{request_.targets[i], has_leeway ? whole_number_leeway(standings_[i]) : 0};
    standings.push_back(standing_of(target, *metric, runs, request_.runs));
  }
  return standings;
}

/// Those of the design's `expect` that `check` would apply to this very scenario.
std::vector<std::string> Trials::own_expectations() const {
  const Scenario& played = scenario();
  const Design& design = played.design();
  std::vector<std::string> texts;
  for (const WrittenExpectation& each : design.expect) {
    const bool has_player =
        each.policy.empty() ? played.setup.policy == design.policy : each.policy == played.policy();
    const bool has_tricks =
        each.scenario.empty() ? played.setup.tricks == design.tricks : each.scenario == played.id;
    const bool has_variant = each.variant.empty() || each.variant == "each" ||
                             each.variant == played.variant.value_or("none");
    if (has_player && has_tricks && has_variant) texts.push_back(each.that);
  }
  return texts;
}

}  // namespace perksim
