#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "sim/diff/paired_play.hpp"
#include "sim/stats/metric.hpp"

// Judges one metric of a comparison. Both `changed` and `same` need proof; docs/methods.md gives
// the rules.

namespace perksim {

struct MetricChange {
  enum class Kind : std::uint8_t {
    same,     ///< proved to be within the tolerance
    unsure,   ///< neither is proved
    changed,  ///< more than luck explains, and large enough to count
  };

  Metric before;
  Metric after;
  Kind kind = Kind::unsure;
  bool is_real = false;    ///< luck cannot explain the difference, whether or not it counts
  bool is_played = false;  ///< the two figures are from paired runs, and not from reports

  // For a minimum or a maximum, these are all shares of the runs. For a percentile they are in its
  // own units.
  double margin = 0;        ///< the largest difference that luck explains
  double could_be = 0;      ///< the largest that the true difference could be, in either direction
  double tolerance = 0;     ///< a difference below this is no change
  double share_beyond = 0;  ///< of those two: the runs of one side beyond the other's

  const std::string& name() const { return after.name(); }
  double difference() const { return after.value - before.value; }
  bool is_extreme() const { return after.id.definition().is_extreme(); }
};

/// What it takes to prove either verdict.
struct Standard {
  double min_change = 0;  ///< a fraction of the larger value
  double z_changed = 0;   ///< standard errors
  double z_same = 0;
  bool ignores_tiny_changes = false;  ///< a change must reach the floor too
};

/// The standard for one of at most `looks` looks at `metrics` metrics. Over all of them, luck
/// proves a change in at most 1 comparison of 100, and calls a given change `same` at most as
/// often.
Standard standard_for(double min_change, std::size_t metrics, int looks);

/// Where the two figures of each metric come from.
struct ChangeEvidence {
  std::uint64_t old_runs = 0;
  std::uint64_t new_runs = 0;
  bool may_share_luck = false;         ///< as two reports of one seed do
  const PairedPlay* paired = nullptr;  ///< if set, it knows how much the differences vary
  double value_per_run = 0;            ///< 0 if it is not known
};

MetricChange judge_change(const Metric& before, const Metric& after, const ChangeEvidence& evidence,
                          const Standard& standard);

/// A change below this never holds up a verdict, whatever share of the metric's value it is. For a
/// percentile it is a share of the runs.
double floor_of(const MetricId& id);

}  // namespace perksim
