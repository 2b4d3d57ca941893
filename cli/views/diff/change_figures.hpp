#pragma once

#include <string>

#include "cli/formats/text.hpp"
#include "sim/diff/metric_change.hpp"

// Writes a metric's old and new values and their difference, so that the three agree as shown.

namespace perksim::cli {

struct ChangeFigures {
  std::string before;
  std::string after;
  std::string difference;  ///< of the two above, with its sign and unit: "+2.0 points"
};

ChangeFigures figures_of(const MetricChange& change);

/// The most that the true difference could be, rounded up: "0.4 points", "1", "0.3% of runs".
std::string could_be_text(const MetricChange& change);
/// The difference as a share of the larger value.
double relative_size(const MetricChange& change);

bool has_changed(const MetricChange& change);
/// The verdict for a table: "+2.0 points", "same" or "unsure, within 0.4 points".
Text change_text(const MetricChange& change);

}  // namespace perksim::cli
