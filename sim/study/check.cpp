#include "sim/study/check.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <set>
#include <tuple>
#include <unordered_map>

#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "sim/stats/droughts.hpp"
#include "sim/study/margin.hpp"

namespace perksim {
namespace {

constexpr double check_risk = 0.05;

std::optional<std::uint64_t> example_run(const Expectation& expectation, const Metric& metric,
                                         const Measurements& measured) {
  if (metric.id.level() == 0 && metric.id.definition().unit == MetricUnit::value) {
    const Metric* furthest =
        measured.find(is_lower_bound(expectation) ? metrics::value_min : metrics::value_max);
    return furthest != nullptr ? furthest->run : std::nullopt;
  }
  if (is_lower_bound(expectation)) return std::nullopt;
  // For any figure of the droughts that is too high, show the run with the worst one.
  const Metric* worst = &metric;
  if (is_streak(metric.id)) worst = measured.find(metrics::rare_streak_max);
  if (is_gap(metric.id)) worst = measured.find(metrics::rare_gap_max);
  return worst != nullptr ? worst->run : std::nullopt;
}

class SequentialTest {
 public:
  SequentialTest(const CheckPlan& plan, const Workers& workers)
      : plan_(plan),
        workers_(workers),
        sums_(plan.scenarios.size()),
        measured_(plan.scenarios.size()),
        undecided_(plan.scenarios.size(), true) {}

  std::vector<Judgement> run() {
    play_until(std::min(plan_.runs, plan_.max_runs));
    for (std::size_t i = 0; i < plan_.checks.size(); ++i) list_metrics(i);
    for (int look = 1;; ++look) {
      judge_all(look);
      if (played_ == plan_.max_runs || std::ranges::count(undecided_, true) == 0) break;
      play_until(std::min(2 * played_, plan_.max_runs));
    }
    return std::move(judgements_);
  }

  /// The first look alone, at runs that have been played.
  std::vector<Judgement> judge_once(std::span<const ScenarioResult> results) {
    played_ = plan_.runs;
    for (std::size_t i = 0; i < results.size(); ++i) {
      sums_[i].runs = plan_.runs;
      measured_[i] = results[i].measured;
    }
    for (std::size_t i = 0; i < plan_.checks.size(); ++i) list_metrics(i);
    judge_all(1);
    return std::move(judgements_);
  }

 private:
  void play_until(std::uint64_t runs) {
    std::vector<Setup> setups;
    for (std::size_t i = 0; i < sums_.size(); ++i) {
      if (undecided_[i]) setups.push_back(plan_.scenarios[i].setup);
    }
    Workers workers{workers_.threads};
    if (workers_.on_progress) {
      workers.on_progress = [&](std::uint64_t done) {
        workers_.on_progress((played_ + done / setups.size()) * sums_.size());
      };
    }
    const auto more = simulate(setups, {plan_.seed, played_, runs - played_}, workers);
    for (std::size_t i = 0, next = 0; i < sums_.size(); ++i) {
      if (!undecided_[i]) continue;
      sums_[i].add(more[next++]);
      measured_[i] = measure(plan_.scenarios[i].design(), sums_[i]);
    }
    played_ = runs;
  }

  void list_metrics(std::size_t index) try {
    const PlannedCheck& planned = plan_.checks[index];
    const std::size_t listed_before = judgements_.size();
    for (const std::size_t scenario : planned.scenarios) {
      for (const Metric* metric : metrics_under(
               planned.expectation, plan_.scenarios[scenario].design(), measured_[scenario])) {
        require_fit(planned.expectation, *metric);
        judgements_.push_back({index, scenario, *metric});
        if (!is_judged_as_observed(planned.expectation, *metric)) ++estimates_;
      }
    }
    if (judgements_.size() == listed_before) {
      throw no_metric(planned.expectation.pattern, measured_[planned.scenarios.front()]);
    }
    list_absent_droughts(listed_before);
  } catch (const Error& error) {
    throw located(error, plan_.checks[index].place);
  }

  /// A scenario with no rare at all has no droughts to judge, and must not pass for that. `first`
  /// is the first judgement of the expectation that was listed last.
  void list_absent_droughts(std::size_t first) {
    std::vector<MetricId> droughts;
    for (const Judgement& judgement : std::span(judgements_).subspan(first)) {
      const MetricId& id = judgement.metric.id;
      if ((is_streak(id) || is_gap(id)) && std::ranges::count(droughts, id) == 0) {
        droughts.push_back(id);
      }
    }
    const std::size_t index = judgements_[first].check;
    for (const std::size_t scenario : plan_.checks[index].scenarios) {
      for (const MetricId& id : droughts) {
        if (measured_[scenario].find(id) != nullptr) continue;
        judgements_.push_back({index, scenario, {id}, Verdict::fail, played_});
        judgements_.back().lacks_rares = true;
      }
    }
  }

  void judge_all(int look) {
    // The shares 1 / (k (k + 1)) of all looks add up to 1.
    const double risk = check_risk / (look * (look + 1));
    const double z = z_for_risk(risk / static_cast<double>(std::max<std::size_t>(estimates_, 1)));
    std::vector<std::unordered_map<std::string_view, const Metric*>> latest(measured_.size());
    for (std::size_t i = 0; i < measured_.size(); ++i) {
      for (const auto* list :
           {&measured_[i].metrics, &measured_[i].unreached, &measured_[i].unmeasured}) {
        for (const auto& metric : *list) latest[i].emplace(metric.name(), &metric);
      }
    }
    undecided_.assign(undecided_.size(), false);
    for (auto& judgement : judgements_) {
      const auto metric = latest[judgement.scenario].find(judgement.metric.name());
      if (metric != latest[judgement.scenario].end()) update(judgement, *metric->second, z);
      if (judgement.verdict == Verdict::unsure) undecided_[judgement.scenario] = true;
    }
  }

  void update(Judgement& judgement, const Metric& metric, double z) const {
    const Expectation& expectation = plan_.checks[judgement.check].expectation;
    const bool as_observed = is_judged_as_observed(expectation, metric);
    // "Never" is refuted by any run, even one played for another expectation's sake. A percentile
    // or a maximum stays as it was at the first look, so that it does not depend on the other
    // gates.
    const bool uses_every_run = as_observed && metric.kind() != MetricKind::observed;
    if (judgement.verdict != Verdict::unsure && !uses_every_run) return;

    judgement.metric = metric;
    judgement.runs = sums_[judgement.scenario].runs;
    const Bounds interval =
        as_observed ? Bounds{metric.value, metric.value} : interval_of(metric, judgement.runs, z);
    const bool is_rate = metric.kind() == MetricKind::rate;
    const bool can_be_negative = metric.id.definition().unit == MetricUnit::value;
    judgement.low = can_be_negative ? interval.least : std::max(interval.least, 0.0);
    judgement.high = is_rate ? std::min(interval.most, 1.0) : interval.most;
    judgement.verdict = judge(expectation, metric, interval);
    const Measurements& measured = measured_[judgement.scenario];
    judgement.run = judgement.verdict == Verdict::fail ? example_run(expectation, metric, measured)
                                                       : std::nullopt;
    if (!is_streak(metric.id)) return;
    const Metric* gap = longer_gap(measured, metric.id);
    judgement.longer_gap = gap != nullptr ? std::optional(*gap) : std::nullopt;
    judgement.lacks_rares = never_had_rare(measured);
    if (judgement.lacks_rares) judgement.verdict = Verdict::fail;
  }

  const CheckPlan& plan_;
  const Workers& workers_;
  std::vector<Sums> sums_;  ///< by scenario, as are the next two
  std::vector<Measurements> measured_;
  std::vector<bool> undecided_;
  std::vector<Judgement> judgements_;
  std::size_t estimates_ = 0;  ///< judgements that rest on an interval, and so share the risk
  std::uint64_t played_ = 0;
};

}  // namespace

std::vector<const Metric*> metrics_under(const Expectation& expectation, const Design& design,
                                         const Measurements& measured) {
  std::set<std::string_view> exempt;
  if (is_lower_bound(expectation) && expectation.pattern.starts_with("upgrade.*")) {
    for (const auto& entry : design.entries) {
      if (entry.fallback) exempt.insert(entry.id);
    }
  }
  std::vector<const Metric*> metrics;
  for (const auto* list : {&measured.metrics, &measured.unreached}) {
    for (const auto& metric : *list) {
      if (glob_matches(expectation.pattern, metric.name()) &&
          !exempt.contains(metric.id.subject())) {
        metrics.push_back(&metric);
      }
    }
  }
  // What never comes cannot be too common, but must not pass for common enough. Other sources may
  // well cover every level.
  const bool wants_each =
      is_lower_bound(expectation) && expectation.pattern.find('*') != std::string::npos;
  for (const Metric& metric : measured.unmeasured) {
    const bool is_exempt = metric.id.is(metrics::upgrade_pick_rate)
                               ? exempt.contains(metric.id.subject())
                               : metric.id.subject() == design.sources[level_up_source].id;
    if (wants_each && !is_exempt && glob_matches(expectation.pattern, metric.name()))
      metrics.push_back(&metric);
  }
  keep_to_one_unit(metrics);
  return metrics;
}

double excess_of(const Judgement& judgement, const Expectation& expectation) {
  if (judgement.lacks_rares) return std::numeric_limits<double>::infinity();
  const double above = judgement.metric.value - expectation.number;
  if (judgement.metric.means_never(judgement.metric.value)) return std::max(above, 1.0);
  if (expectation.relation == Relation::equal) return std::abs(above);
  return is_lower_bound(expectation) ? -above : above;
}

void CheckPlan::add(Expectation expectation, Place place, std::span<const Scenario> wanted) {
  PlannedCheck planned{std::move(expectation), std::move(place)};
  for (const auto& scenario : wanted) {
    const auto known = std::ranges::find_if(scenarios, [&](const Scenario& other) {
      return other.id == scenario.id && other.variant == scenario.variant &&
             other.setup.policy == scenario.setup.policy;
    });
    planned.scenarios.push_back(known - scenarios.begin());
    if (known == scenarios.end()) scenarios.push_back(scenario);
  }
  checks.push_back(std::move(planned));
}

std::vector<Judgement> check(const CheckPlan& plan, const Workers& workers) {
  return SequentialTest(plan, workers).run();
}

std::vector<Judgement> check_measured(const CheckPlan& plan,
                                      std::span<const ScenarioResult> results) {
  const Workers idle;
  return SequentialTest(plan, idle).judge_once(results);
}

std::vector<UnjudgedLevels> unjudged_levels(const CheckPlan& plan,
                                            std::span<const Judgement> judgements) {
  // By expectation, scenario, and the definition and subject that make one curve.
  using Curve = std::tuple<std::size_t, std::size_t, std::string_view, std::string_view>;
  std::map<Curve, std::map<Level, const MetricId*>> curves;
  for (const Judgement& one : judgements) {
    const MetricId& id = one.metric.id;
    if (id.level() == 0) continue;
    curves[{one.check, one.scenario, id.definition().pattern, id.subject()}][id.level()] = &id;
  }
  std::map<std::size_t, UnjudgedLevels> by_check;
  for (const auto& [curve, judged] : curves) {
    const MetricId& id = *judged.begin()->second;
    UnjudgedLevels found{id,
                         plan.checks[std::get<0>(curve)].expectation.pattern,
                         {},
                         plan.scenarios[std::get<1>(curve)].design().levels};
    for (Level level = 1; level <= found.last; ++level) {
      if (!judged.contains(level) &&
          glob_matches(found.pattern, MetricId(id.definition(), level, id.subject()).name()))
        found.levels.push_back(level);
    }
    if (!found.levels.empty()) by_check.try_emplace(std::get<0>(curve), std::move(found));
  }
  std::vector<UnjudgedLevels> all;
  all.reserve(by_check.size());
  for (auto& found : by_check) all.push_back(std::move(found.second));
  return all;
}

Error located(const Error& error, const Place& place) {
  if (!place.known()) return error;
  return Error(fmt::format("{}: {}", file_and_line(place), error.what()), error.hint());
}

}  // namespace perksim
