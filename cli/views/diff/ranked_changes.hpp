#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/diff/diff.hpp"

// Decides which of a scenario's metrics a diff shows, in which order, and which share a row.

namespace perksim::cli {

/// One scenario of a diff, with the metrics that are worth showing.
struct RankedChanges {
  const ScenarioDiff* scenario = nullptr;
  std::size_t position = 0;  ///< among the scenarios; an added player has that of the one before
  /// The headline metrics in the report's order, whether or not they changed. A build's player has
  /// that build first, and an added player no others that did not change.
  std::vector<const MetricChange*> headline;
  /// The other metrics that changed: builds, then the most certain. Those of single levels come
  /// last, since they mostly repeat what a headline metric says.
  std::vector<const MetricChange*> others;

  /// `headline`, then `others`.
  std::vector<const MetricChange*> all() const;
  /// How the `source` of a Figure names this scenario on the side "old" or "new".
  std::string source(const MetricChange& change, std::string_view side) const;
};

/// Ranks the scenarios of a diff as they come.
class ChangeRanker {
 public:
  /// If the user chose the metrics, `others` ends with those that did not change. Unless
  /// `keeps_repeats`, an added player has only the changes that the design's own has not.
  ChangeRanker(bool is_chosen, bool keeps_repeats)
      : is_chosen_(is_chosen), keeps_repeats_(keeps_repeats) {}

  /// Empty unless it is the first scenario, or something in it changed, was added or was removed.
  std::optional<RankedChanges> rank(const ScenarioDiff& scenario);

 private:
  bool is_chosen_;
  bool keeps_repeats_;
  const ScenarioDiff* own_ = nullptr;  ///< the last one whose player was not added
  std::size_t position_ = 0;
};

/// A row that stands for several metrics of one family that moved alike, the lead among them.
struct FoldedRow {
  const MetricChange* lead = nullptr;
  std::vector<const MetricChange*> members;
};

/// Folds the levels of a curve that moved one way into a row, and so the entries that moved by
/// about the same factor. Rows keep the order of their first members.
std::vector<FoldedRow> fold_alike(const std::vector<const MetricChange*>& changes);

/// 1 if `rare_gap` differs from `rare_streak` on the new side, and else 0 if it does on the old.
std::optional<std::size_t> side_where_gap_differs(const ScenarioDiff& scenario);
/// Whether its subject is an upgrade or a skill.
bool is_of_entry(const MetricId& id);
bool is_of_source(const MetricId& id);
/// Whether it is the done rate of the build that the scenario's player aims at.
bool is_own_build(const ScenarioDiff& scenario, const MetricId& id);

}  // namespace perksim::cli
