#pragma once

#include "cli/views/tricks/trials.hpp"

namespace perksim::cli {

/// Says what pity is, and shows the worst drought with it and without. `on` has rarity-weights on.
/// The other side is played here: without the design's pity or, if it has none, with the default.
Comparison::Part pity_part(Trials& trials, const PanelSide& on);

}  // namespace perksim::cli
