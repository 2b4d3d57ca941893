#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cli/formats/text.hpp"
#include "sim/study/diff.hpp"

// Decides which of a scenario's metrics a diff shows, in which order, and how a change is written.

namespace perksim::cli {

/// One scenario of a diff, with the metrics that are worth showing.
struct RankedChanges {
  const ScenarioDiff* scenario = nullptr;
  std::size_t position = 0;  ///< among the diff's scenarios
  /// The headline metrics in the report's order, whether or not they changed.
  std::vector<const MetricChange*> headline;
  /// The other metrics that changed, the most certain first. Those of single levels come last,
  /// since they mostly repeat what a headline metric says.
  std::vector<const MetricChange*> others;

  /// `headline`, then `others`.
  std::vector<const MetricChange*> all() const;
  /// How the `source` of a Figure names this scenario on the side "old" or "new".
  std::string source(std::string_view side) const;
};

/// The first scenario, and every other in which something changed, was added or was removed. With
/// `keep_unchanged`, `others` ends with the metrics that did not change.
std::vector<RankedChanges> rank_changes(const Diff& diff, bool keep_unchanged);

bool has_changed(const MetricChange& change);
/// "+2.0 points", or "~" for noise.
Text change_text(const MetricChange& change);

}  // namespace perksim::cli
