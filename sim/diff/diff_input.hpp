#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "sim/run/scenario.hpp"
#include "sim/saved/saved_report.hpp"

// One side of a comparison. A design and a report are alike here: each has scenarios that can be
// played, and a report has figures for them already.

namespace perksim {

struct DiffInput {
  /// For a design, a report of 0 runs that has no metrics and no version.
  SavedReport report;
  std::vector<Setup> setups;  ///< of a design, one for each scenario

  /// How to play a scenario. Empty if the report's design cannot be read back as it was.
  std::optional<Setup> setup_of(std::size_t index) const;
  bool is_report() const { return report.runs > 0; }
  bool is_sweep() const { return !report.scenarios.front().set.empty(); }
};

/// `design` is as in a Report.
DiffInput input_of_design(std::string name, const Design& design,
                          std::span<const Scenario> scenarios);

}  // namespace perksim
