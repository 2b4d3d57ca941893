#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sim/base/error.hpp"
#include "sim/run/report.hpp"
#include "sim/study/expectation.hpp"

// `perksim check`: tests expectations about metrics by sequential sampling. It plays some runs,
// judges each expectation by a confidence interval, and doubles the runs while one is undecided.

namespace perksim {

/// An expectation, and the scenarios in which it must hold.
struct PlannedCheck {
  Expectation expectation;
  Place place;                         ///< unknown for one from the command line
  std::vector<std::size_t> scenarios;  ///< indices into the plan's scenarios
};

struct CheckPlan {
  std::vector<Scenario> scenarios;
  std::vector<PlannedCheck> checks;
  std::uint64_t seed = 1;
  std::uint64_t runs = 0;  ///< to play before the first verdicts
  std::uint64_t max_runs = 0;

  /// Scenarios that several expectations name are played once.
  void add(Expectation expectation, Place place, std::span<const Scenario> wanted);
};

/// The verdict on one metric in one scenario.
struct Judgement {
  std::size_t check = 0;  ///< this and `scenario` are indices into the plan
  std::size_t scenario = 0;
  Metric metric;
  Verdict verdict = Verdict::unsure;
  std::uint64_t runs = 0;  ///< how many had been played at the verdict
  double low = 0;          ///< this and `high` bound the truth; both are the value if it was
  double high = 0;         ///< judged as observed
  std::optional<std::uint64_t> run;  ///< a run that shows the failure
  /// For a figure of `rare_streak`, the same figure of `rare_gap` if that is longer.
  std::optional<Metric> longer_gap;
  /// It is about droughts and fails whatever its figure, as no choice could have shown a rare.
  bool lacks_rares = false;

  /// Whether it is about an upgrade or a source that no run has met.
  bool is_unmeasured() const {
    return metric.kind() == MetricKind::rate && metric.denominator == 0;
  }
};

/// The levels that a pattern such as `level.*.value.p5` names, and that have no such metric.
struct UnjudgedLevels {
  MetricId example;  ///< one that was judged
  std::string pattern;
  std::vector<Level> levels;  ///< ascending
  Level last = 0;             ///< of the run
};

/// Plays, judges, and doubles the runs of what is undecided. Over all looks and metrics together, a
/// wrong `pass` or `fail` has a chance of at most 5%. The result is in the order of the
/// expectations. Throws an Error for one that matches no metric, or whose number does not fit one.
std::vector<Judgement> check(const CheckPlan& plan, const Workers& workers);

/// The verdicts of `check` at its first look, from one result of `plan.runs` runs for each of the
/// plan's scenarios. It plays nothing.
std::vector<Judgement> check_measured(const CheckPlan& plan,
                                      std::span<const ScenarioResult> results);

/// One item for each expectation that has any, from the first scenario in which it does.
std::vector<UnjudgedLevels> unjudged_levels(const CheckPlan& plan,
                                            std::span<const Judgement> judgements);

/// The metrics that an expectation is about. A fallback that is never seen is no fault, so a lower
/// bound on all upgrades skips it.
std::vector<const Metric*> metrics_under(const Expectation& expectation, const Design& design,
                                         const Measurements& measured);
/// How far the value is on the wrong side of the threshold; negative on the right one.
double excess_of(const Judgement& judgement, const Expectation& expectation);

/// The same error, prefixed with the place where the expectation was written, if that is known.
Error located(const Error& error, const Place& place);

}  // namespace perksim
