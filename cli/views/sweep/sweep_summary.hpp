#pragma once

#include <span>
#include <string_view>

#include "cli/formats/page.hpp"
#include "cli/views/sweep/sweep_trends.hpp"

// Says in sentences what a sweep found.

namespace perksim::cli {

/// The top of the HTML page: its title, and a sentence on each of the metrics that move most.
Frame sweep_frame(const Sweep& sweep, std::span<const ScenarioTrends> trends);
/// What to say when no metric of this kind moves, with what to try next.
Text nothing_moves(std::string_view kind_of_metric);

}  // namespace perksim::cli
