#pragma once

#include <vector>

#include "sim/diff/scenario_comparison.hpp"

namespace perksim {

/// Decides what is to be compared: each pair of scenarios, followed by the same pair with each
/// further player to whom its edits matter. Fills in the diff's edits, the scenarios that have no
/// partner, and the edits that no player can feel. The result refers to all three arguments.
std::vector<ScenarioComparison> line_up(const DiffInput& before, const DiffInput& after,
                                        Diff& diff);

}  // namespace perksim
