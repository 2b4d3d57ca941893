#pragma once

#include <optional>

#include "sim/stats/measure.hpp"

// The two measures of a drought. `rare_streak` passes over the choices that could not have shown a
// rare, and `rare_gap` over none, so the gap is never the shorter and the streak alone can flatter.

namespace perksim {

/// `rare_gap.p95` for `rare_streak.p95`; empty for anything but a figure of `rare_streak`.
std::optional<MetricId> gap_matching(const MetricId& streak);
/// The other way round.
std::optional<MetricId> streak_matching(const MetricId& gap);
bool is_streak(const MetricId& id);
bool is_gap(const MetricId& id);

/// Whether any run's longest gap was longer than its longest streak. False if either is absent.
bool gap_differs(const Measurements& measured);
/// The figure of `rare_gap` that matches this one of `rare_streak`, if it is longer; else null.
const Metric* longer_gap(const Measurements& measured, const MetricId& streak);
/// Whether no choice of any run could have shown a rare, so that a streak of 0 means nothing.
bool never_had_rare(const Measurements& measured);

}  // namespace perksim
