#pragma once

#include <vector>

#include "sim/players/plan_progress.hpp"

// Ways in which taking an entry keeps a planned card from being dealt. The path search assumes the
// kindest offers and so knows nothing of them; the build player avoids them by itself.

namespace perksim {

/// By upgrade, whether it could fall victim to one: a change can take its weight to 0, or each of
/// its sources needs a place in a slot.
std::vector<bool> cards_at_risk(const Design& design);

/// Whether an entry's next rank would take the weight of a card that the plan still needs to 0, or
/// would give a source the place that the source of such a card needs.
bool shuts_out_a_planned_card(const Holdings& holdings, const PlanProgress& plan, EntryIndex taken);

}  // namespace perksim
