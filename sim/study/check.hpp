#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sim/base/error.hpp"
#include "sim/run/scenario.hpp"
#include "sim/study/expectation.hpp"

namespace perksim {

/// An expectation, and the scenarios in which it must hold.
struct Gate {
  Expectation expectation;
  Place place;                         ///< unknown for one from the command line
  std::vector<std::size_t> scenarios;  ///< positions in the plan's
};

struct CheckPlan {
  std::vector<Scenario> scenarios;
  std::vector<Gate> gates;
  std::uint64_t seed = 1;
  std::uint64_t runs = 0;  ///< at the first look
  std::uint64_t max_runs = 0;

  /// Scenarios that several gates name are played once.
  void add(Expectation expectation, Place place, std::span<const Scenario> wanted);
};

/// The verdict on one metric in one scenario.
struct Judgement {
  std::size_t gate = 0;
  std::size_t scenario = 0;
  Metric metric;
  Verdict verdict = Verdict::unsure;
  std::uint64_t runs = 0;  ///< played when it was reached
  double low = 0;          ///< this and `high` bound the truth; both are the value if it was
  double high = 0;         ///< judged as observed
  std::optional<std::uint64_t> run;  ///< one that shows a failure
};

/// Plays, judges, and doubles the runs of what is undecided. Over all looks and metrics together, a
/// wrong `pass` or `fail` has a chance of at most 5%. In the order of the gates. Throws an Error
/// for a gate that matches no metric, or whose number does not fit one.
std::vector<Judgement> check(const CheckPlan& plan, const Workers& workers);

/// Expectations that the measured design meets with room to spare, for a user who has none.
std::vector<std::string> suggest_expectations(const Design& design, const Measurements& measured);

/// The error, told of the place where the expectation was written if that is known.
Error located(const Error& error, const Place& place);

}  // namespace perksim
