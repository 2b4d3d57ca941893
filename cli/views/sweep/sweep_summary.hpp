#pragma once

#include <cstddef>
#include <map>
#include <span>
#include <string_view>

#include "cli/formats/page.hpp"
#include "cli/views/common/player_notes.hpp"
#include "cli/views/sweep/sweep_trends.hpp"

// Says in sentences what a sweep found.

namespace perksim::cli {

/// The top of the HTML page: its title, and a sentence on each of the metrics that move most.
Frame sweep_frame(const Sweep& sweep, std::span<const ScenarioTrends> trends,
                  const PlayerNotes& notes);
/// The range of a `rare_gap` beside that of its `rare_streak`, where the two lie furthest apart,
/// and why. Empty if the sweep holds no such pair. The setups are as in SweepPageOptions.
Text longer_gap_sentence(const Sweep& sweep, const std::map<std::size_t, Setup>& with_longer_gap);
/// What to say when no metric of this kind moves, with what to try next.
Text nothing_moves(std::string_view kind_of_metric);

}  // namespace perksim::cli
