#pragma once

#include <span>
#include <vector>

#include "sim/reach/search/step_order.hpp"

namespace perksim {

/// Tries every order of the single ranks of a complete path, within `max_steps` and a few passes
/// over the path. `by_urgency` says which entries to try first, and may repeat or leave out some.
/// If an order fits, `order` is set to it.
StepOrder::Outcome search_for_order(const PartialPath& path, std::span<const EntryIndex> by_urgency,
                                    std::int64_t max_steps, std::vector<Inventory::Gain>& order);

}  // namespace perksim
