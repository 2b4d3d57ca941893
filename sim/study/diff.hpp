#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "sim/saved/edits.hpp"
#include "sim/saved/saved_report.hpp"
#include "sim/stats/metric.hpp"

// `perksim diff`: compares two reports. It pairs their scenarios and metrics, lists the edits to
// the design, and tells real changes from luck, with a Bonferroni correction for the number of
// metrics.

namespace perksim {

/// One metric before and after the edit.
struct MetricChange {
  enum class Kind : std::uint8_t {
    noise,     ///< luck explains the difference
    slight,    ///< real, but below the least change that counts
    changed,   ///< real and large enough
    unjudged,  ///< a percentile or a maximum
  };

  Metric before;
  Metric after;
  Kind kind = Kind::noise;
  double margin = 0;  ///< the largest difference that luck explains

  const std::string& name() const { return after.name(); }
  double difference() const { return after.value - before.value; }
};

/// A scenario that both sides have.
struct ScenarioDiff {
  std::string label;        ///< its id, and what else tells it from the others
  std::vector<Edit> edits;  ///< beyond those of the design: its policy, variant or values
  std::vector<MetricChange> metric_changes;  ///< in the order of the new report
  std::vector<std::string> added;            ///< names of metrics, as is `removed`
  std::vector<std::string> removed;
};

struct DiffSide {
  std::string name;
  std::string version;
  std::uint64_t seed = 1;
  std::uint64_t runs = 0;
};

struct Diff {
  DiffSide before;
  DiffSide after;
  double min_change = 0;
  std::vector<Edit> rule_edits;
  std::vector<Edit> entry_edits;  ///< paths start with the entry's id
  std::vector<ScenarioDiff> scenarios;
  std::vector<std::string> added_scenarios;  ///< labels, as is `removed_scenarios`
  std::vector<std::string> removed_scenarios;
  std::size_t judged = 0;  ///< metrics, over all scenarios

  /// Counts the changed metrics that match one of the globs, or all of them if there is no glob.
  std::size_t changes(std::span<const std::string> globs = {}) const;
};

struct DiffOptions {
  double min_change = 0.02;  ///< a fraction of the larger value
  /// The two sides played different runs even if their seed is the same.
  bool disjoint_runs = false;
};

/// Luck alone makes some metric `changed` in at most 1 comparison of 100. Throws an Error if the
/// reports have no metric in common.
Diff compare(const SavedReport& before, const SavedReport& after, const DiffOptions& options = {});

}  // namespace perksim
