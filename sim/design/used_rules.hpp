#pragma once

#include <initializer_list>

#include "sim/design/design.hpp"

// Which of the optional rules a design uses. A message speaks of a rule only where it is used,
// and must not claim what the rule makes untrue.

namespace perksim {

// Each of these four is about any source, by its own rule or by the design's.
bool uses_several_picks(const Design& design);
bool uses_free_rerolls(const Design& design);
bool uses_once(const Design& design);
bool uses_recipe(const Design& design);

/// Whether the source that wins a level may be one that gives no choice.
bool may_give_no_choice(const Design& design, Level level);
/// Whether some source has a requirement or a slot.
bool uses_conditional_sources(const Design& design);
/// Whether some source takes a place in a slot.
bool uses_source_slots(const Design& design);
bool uses_replaces(const Design& design);
/// Whether some entry has `changes`.
bool uses_changes(const Design& design);
/// Whether some entry changes one of these rules.
bool uses_changes_to(const Design& design, std::initializer_list<RuleChange::Rule> rules);
/// Whether the design's guarantee is by rarity, and the tricks let it act.
bool uses_guarantees(const Design& design, Tricks tricks);

}  // namespace perksim
