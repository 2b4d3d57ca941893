#pragma once

#include <optional>
#include <vector>

#include "cli/formats/text.hpp"
#include "cli/views/common/headline_metrics.hpp"
#include "sim/run/simulate.hpp"
#include "sim/stats/droughts.hpp"

// A view shows `rare_gap` only where `gap_differs` (sim/stats/droughts.hpp), and then says why.

namespace perksim::cli {

/// The headline metrics, and if `with_gaps` those of `rare_gap` after those of `rare_streak`.
std::vector<HeadlineMetric> headlines(bool with_gaps);

/// The figure that tells what a player lives through: `streak` itself, or its match in `rare_gap`
/// where the two differ. Any other metric stands for itself.
MetricId as_lived(const Measurements& measured, const MetricId& streak);

/// The fewest choices within which some guarantee gives a rare card; empty if none does.
std::optional<int> rare_guarantee(const Setup& setup);

/// Two sentences on what each of the two counts, with the choices of this setup that part them.
Text why_gap_differs(const Setup& setup);

}  // namespace perksim::cli
