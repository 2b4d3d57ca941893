#include "sim/study/acceptance.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "sim/base/text.hpp"
#include "sim/study/sweep.hpp"

namespace perksim {
namespace {

Acceptance acceptance_of(Verdict verdict) {
  if (verdict == Verdict::pass) return Acceptance::pass;
  return verdict == Verdict::fail ? Acceptance::fail : Acceptance::unsure;
}

/// The text stays whole, as only the design tells which of its commas are part of a name.
std::vector<std::string> as_list(const std::string& text) {
  return text.empty() ? std::vector<std::string>() : std::vector{text};
}

/// The scenario that plays as `wanted` does, preferably under the same name.
std::optional<std::size_t> played_as(const Scenario& wanted, std::span<const Scenario> point) {
  std::optional<std::size_t> found;
  for (std::size_t i = 0; i < point.size(); ++i) {
    const bool is_alike = point[i].variant == wanted.variant &&
                          point[i].setup.tricks == wanted.setup.tricks &&
                          point[i].setup.policy == wanted.setup.policy;
    if (is_alike && (!found || point[i].id == wanted.id)) found = i;
  }
  return found;
}

/// Whom an expectation that names no player is for in a sweep of a taste: the players whose numbers
/// are varied, and the design's own if another rule is varied too. Empty in any other sweep.
std::vector<std::string> varied_tastes(std::span<const Scenario> point, const Scenario& first) {
  std::vector<std::string> policies;
  bool varies_other_rule = false;
  for (const auto& value : first.set) {
    const std::string path = value.first + ".";
    const std::string rest = path.substr(path.find('.') + 1);
    if (fold(path.substr(0, path.find('.'))) != "players") {
      varies_other_rule = true;
      continue;
    }
    for (const Scenario& scenario : point) {
      const Policy policy = scenario.setup.policy;
      if (scenario.variant != first.variant || policy.kind != Policy::Kind::taste) continue;
      if (rest.empty() || rest.starts_with(scenario.design().players[policy.player].id + "."))
        policies.push_back(scenario.policy());
    }
  }
  if (varies_other_rule && !policies.empty())
    policies.push_back(policy_name(first.design(), first.design().policy));
  return policies;
}

bool has_tricks_of(const Scenario& wanted, std::span<const Scenario> point) {
  return std::ranges::any_of(point, [&](const Scenario& played) {
    return played.variant == wanted.variant && played.setup.tricks == wanted.setup.tricks;
  });
}

ExpectationOutcome unplayed_outcome(std::size_t index, const Scenario& wanted,
                                    std::span<const Scenario> point) {
  if (!has_tricks_of(wanted, point)) {
    return {.expectation = index, .reason = "the scenario " + wanted.id + " was not played"};
  }
  return {.expectation = index,
          .reason = "the player " + wanted.policy() + " was not played",
          .missing_player = wanted.policy()};
}

/// How far an outcome is from being met, as a share of its bound.
double relative_miss(const ExpectationOutcome& outcome, const Expectation& expectation) {
  // Nothing to measure counts as far off, yet leaves room to rank by the other misses.
  constexpr double unmeasured = 1e6;
  if (!outcome.worst || outcome.worst->lacks_rares) return unmeasured;
  const double miss = std::max(excess_of(*outcome.worst, expectation), 0.0);
  return expectation.number == 0 ? miss : miss / std::abs(expectation.number);
}

void keep_if_worse(ExpectationOutcome& outcome, const Judgement& judgement,
                   const Expectation& expectation) {
  const auto badness = [&](const Judgement& one) {
    return std::pair(acceptance_of(one.verdict), excess_of(one, expectation));
  };
  if (outcome.worst && badness(judgement) <= badness(*outcome.worst)) return;
  outcome.worst = judgement;
  outcome.acceptance = acceptance_of(judgement.verdict);
  outcome.reason = judgement.lacks_rares ? "no choice could show a rare" : "";
  if (judgement.is_unmeasured())
    outcome.reason = in_quotes(judgement.metric.id.subject()) + " never came";
}

}  // namespace

std::string_view acceptance_name(Acceptance acceptance) {
  constexpr std::array<std::string_view, 4> names{"pass", "unchecked", "unsure", "fail"};
  return names.at(static_cast<std::size_t>(acceptance));
}

PointJudge::PointJudge(std::shared_ptr<const Design> design,
                       std::span<const WrittenExpectation> typed, bool names_players,
                       std::uint64_t runs, std::vector<std::string> added_scenarios)
    : design_(std::move(design)),
      written_(design_->expect),
      names_players_(names_players),
      runs_(runs),
      added_scenarios_(std::move(added_scenarios)) {
  for (const WrittenExpectation& written : typed) parse_expectation(written.that);
  written_.insert(written_.end(), typed.begin(), typed.end());
  has_matched_.resize(written_.size());
  no_match_.resize(written_.size());
}

std::vector<std::string> PointJudge::typed_patterns() const {
  std::vector<std::string> patterns;
  for (std::size_t index = 0; index < written_.size(); ++index) {
    if (is_typed(index)) patterns.push_back(parse_expectation(written_[index].that).pattern);
  }
  return patterns;
}

PointJudge::Audience PointJudge::audience_of(const WrittenExpectation& written,
                                             std::span<const Scenario> point) const {
  std::vector<std::optional<std::string>> variants;
  for (const Scenario& scenario : point) {
    if (std::ranges::count(variants, scenario.variant) == 0) variants.push_back(scenario.variant);
  }
  if (!written.variant.empty()) variants = variants_named(as_list(written.variant), *design_);

  Audience audience;
  for (const auto& variant : variants) {
    const auto first = std::ranges::find(point, variant, &Scenario::variant);
    if (first == point.end()) {
      audience.unplayed_variants.push_back(variant);
      continue;
    }
    std::vector<std::string> names;
    if (!written.scenario.empty()) names = split(written.scenario, ',');
    std::vector<std::string> policies = as_list(written.policy);
    for (const Scenario& scenario : point) {
      if (scenario.variant != variant || std::ranges::count(added_scenarios_, scenario.id) > 0)
        continue;
      if (written.scenario.empty()) names.push_back(scenario.id);
      if (written.policy.empty() && names_players_) policies.push_back(scenario.policy());
    }
    if (policies.empty()) policies = varied_tastes(point, *first);
    for (Scenario& wanted : expand_scenarios({first->setup.design, variant}, names, policies)) {
      const auto played = played_as(wanted, point);
      if (!played) {
        audience.unplayed.push_back(std::move(wanted));
      } else if (std::ranges::count(audience.played, *played) == 0) {
        audience.played.push_back(*played);
      }
    }
  }
  return audience;
}

std::vector<Scenario> PointJudge::unplayed_scenarios(std::span<const Scenario> point) const {
  std::vector<Scenario> scenarios;
  for (const WrittenExpectation& written : written_) {
    try {
      const std::vector<Scenario> unplayed = audience_of(written, point).unplayed;
      scenarios.insert(scenarios.end(), unplayed.begin(), unplayed.end());
    } catch (const Error&) {
      continue;  // `judge` says what is wrong with it
    }
  }
  return scenarios;
}

std::vector<std::string> PointJudge::missing_players(
    std::span<const Scenario> point, const std::optional<std::string>& variant) const {
  std::vector<std::string> policies;
  for (const Scenario& wanted : unplayed_scenarios(point)) {
    const bool is_new = std::ranges::count(policies, wanted.policy()) == 0;
    if (is_new && wanted.variant == variant && has_tricks_of(wanted, point)) {
      policies.push_back(wanted.policy());
    }
  }
  return policies;
}

std::vector<AddedScenario> PointJudge::missing_scenarios(std::span<const Scenario> point) const {
  std::vector<AddedScenario> missing;
  for (const Scenario& wanted : unplayed_scenarios(point)) {
    AddedScenario added{wanted.variant, wanted.id, wanted.policy()};
    const bool may_play =
        !names_players_ || std::ranges::count(point, added.policy, &Scenario::policy) > 0;
    if (may_play && !has_tricks_of(wanted, point) && std::ranges::count(missing, added) == 0)
      missing.push_back(std::move(added));
  }
  return missing;
}

/// Adds the expectation to the plan if there is anything to judge. Its outcomes are all unchecked
/// as yet.
std::vector<ExpectationOutcome> PointJudge::plan_expectation(std::size_t index,
                                                             std::span<const ScenarioResult> point,
                                                             CheckPlan& plan) try {
  Expectation expectation = parse_expectation(written_[index].that);
  Audience audience = audience_of(written_[index], plan.scenarios);
  std::vector<ExpectationOutcome> outcomes;
  bool has_metric = false;
  for (const std::size_t scenario : audience.played) {
    const ScenarioResult& result = point[scenario];
    for (const Metric* metric :
         metrics_under(expectation, result.scenario.design(), result.measured)) {
      require_fit(expectation, *metric);
      has_metric = true;
    }
    outcomes.push_back({index, scenario, Acceptance::unchecked, {}, "there is no such metric"});
  }
  for (const Scenario& wanted : audience.unplayed) {
    outcomes.push_back(unplayed_outcome(index, wanted, plan.scenarios));
  }
  for (const auto& variant : audience.unplayed_variants) {
    const std::string what =
        variant ? "variant " + in_quotes(*variant) : "design without a variant";
    outcomes.push_back({.expectation = index, .reason = "the " + what + " was not played"});
  }
  if (has_metric) {
    has_matched_[index] = true;
    plan.checks.push_back({std::move(expectation), {}, std::move(audience.played)});
  } else if (is_typed(index) && !audience.played.empty() && !no_match_[index]) {
    no_match_[index] = no_metric(expectation.pattern, point[audience.played.front()].measured);
  }
  return outcomes;
} catch (const Error& error) {
  if (is_typed(index)) throw;
  const std::string hint = error.hint().empty() ? "" : " (" + error.hint() + ")";
  return {{.expectation = index, .reason = error.what() + hint, .is_faulty = true}};
}

PointVerdict PointJudge::judge(std::span<const ScenarioResult> point) {
  CheckPlan plan{.runs = runs_, .max_runs = runs_};
  for (const ScenarioResult& result : point) plan.scenarios.push_back(result.scenario);
  PointVerdict verdict;
  std::vector<std::size_t> first_outcome;  // for each check of the plan
  for (std::size_t index = 0; index < written_.size(); ++index) {
    const auto outcomes = plan_expectation(index, point, plan);
    first_outcome.resize(plan.checks.size(), verdict.outcomes.size());
    verdict.outcomes.insert(verdict.outcomes.end(), outcomes.begin(), outcomes.end());
  }

  const std::vector<Judgement> judgements = check_measured(plan, point);
  verdict.unjudged_levels = unjudged_levels(plan, judgements);
  for (const Judgement& judgement : judgements) {
    const PlannedCheck& planned = plan.checks[judgement.check];
    const auto place = std::ranges::find(planned.scenarios, judgement.scenario);
    keep_if_worse(
        verdict.outcomes[first_outcome[judgement.check] + (place - planned.scenarios.begin())],
        judgement, planned.expectation);
  }
  for (const ExpectationOutcome& outcome : verdict.outcomes) {
    verdict.acceptance = std::max(verdict.acceptance, outcome.acceptance);
    // What was not played is missing at every point alike.
    if (!outcome.scenario) continue;
    verdict.distance += relative_miss(
        outcome, outcome.worst ? plan.checks[outcome.worst->check].expectation : Expectation());
  }
  return verdict;
}

std::optional<Error> PointJudge::unmatched() const {
  for (std::size_t index = 0; index < written_.size(); ++index) {
    if (no_match_[index] && !has_matched_[index]) return no_match_[index];
  }
  return std::nullopt;
}

void try_expectations(const Grid& grid, PointJudge judge, RunRange runs, unsigned threads) {
  if (judge.typed_patterns().empty()) return;
  try_points(grid, runs, threads, [&](const std::vector<ScenarioResult>& point) {
    judge.judge(point);
    return !judge.unmatched();
  });
  if (const auto error = judge.unmatched()) throw Error(*error);
}

std::vector<std::span<const ScenarioResult>> split_into_points(
    std::span<const ScenarioResult> results) {
  std::vector<std::span<const ScenarioResult>> points;
  for (std::size_t first = 0, end = 1; first < results.size(); first = end++) {
    const Scenario& start = results[first].scenario;
    // Two points may have equal values, as 1 and 1.0 are. Their first scenario then comes again.
    const auto starts_point = [&](const Scenario& next) {
      return next.set != start.set || (next.id == start.id && next.variant == start.variant &&
                                       next.setup.policy == start.setup.policy);
    };
    while (end < results.size() && !starts_point(results[end].scenario)) ++end;
    points.push_back(results.subspan(first, end - first));
  }
  return points;
}

}  // namespace perksim
