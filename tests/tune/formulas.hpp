#pragma once

#include <bit>
#include <cmath>
#include <functional>
#include <string>
#include <vector>

#include "sim/base/random.hpp"
#include "sim/tune/joint_search.hpp"

// Stands in for a design: metrics that are known formulas of the rules, measured with noise.

namespace perksim {

inline constexpr SearchRuns formula_runs{1'000, 10'000};

struct Formula {
  std::string target;  ///< as in "value_per_run >= 3"
  std::function<double(const Setting&)> of;
  double se = 0.001;  ///< on the full runs
};

/// A formula that gives NaN stands for a design that cannot be played.
inline Standings measure_formulas(const std::vector<Formula>& formulas, const Setting& setting,
                                  std::uint64_t runs, std::uint64_t seed = 1) {
  std::uint64_t luck = mix(seed + runs);
  for (const double value : setting) luck = mix(luck + std::bit_cast<std::uint64_t>(value));
  Standings standings;
  standings.reserve(formulas.size());
  for (const Formula& formula : formulas) {
    luck = mix(luck + 1);
    const double se =
        formula.se * std::sqrt(static_cast<double>(formula_runs.full) / static_cast<double>(runs));
    const double evenly = static_cast<double>(luck % 2001) / 1000 - 1;
    const double value = formula.of(setting) + evenly * std::sqrt(3.0) * se;
    if (std::isnan(value)) return {};
    const Metric metric{metrics::value_per_run, value, se, value - 1.96 * se, value + 1.96 * se};
    standings.push_back(
        standing_of({parse_target(formula.target)}, metric, runs, formula_runs.full));
  }
  return standings;
}

inline JointProbe probe_of(const std::vector<Formula>& formulas, std::uint64_t seed = 1) {
  return [formulas, seed](std::span<const Setting> settings, std::uint64_t runs) {
    std::vector<Standings> measured;
    measured.reserve(settings.size());
    for (const Setting& setting : settings)
      measured.push_back(measure_formulas(formulas, setting, runs, seed));
    return measured;
  };
}

}  // namespace perksim
