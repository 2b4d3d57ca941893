#pragma once

#include <map>
#include <optional>
#include <vector>

#include "sim/audit/audit_report.hpp"
#include "sim/audit/evidence.hpp"

// Fits other rules of pity to the rare cards of a log, by maximum likelihood.

namespace perksim {

/// `gain` is the logarithm of how much likelier the log is than under the design.
struct PityFit {
  double gain = 0;
  std::vector<FittedRule> rules;  ///< empty for a counter that is never reset
};

struct PityFits {
  /// How many ways of being wrong are tried.
  static constexpr std::size_t tests = 5;

  double surprise = 0;  ///< the gain that says whether the design is wrong

  /// The best that changes how the chance follows the counter.
  PityFit curve;
  PityFit start;
  /// The design's pity, on other odds in each source.
  double gain_of_other_odds = 0;
  std::size_t sources = 0;
  /// Other odds cannot stand in for `start`: they would be below 0, or wrong by the same amount in
  /// sources that have nothing else in common.
  bool only_start_fits = false;
};

PityFits fit_pity(const Pity& pity, const OddsEvidence& evidence);

/// The smallest error in the step, up or down, that would gain so much on average.
std::optional<double> noticeable_step_error(const Pity& pity, const PityTable& table, double gain);

}  // namespace perksim
