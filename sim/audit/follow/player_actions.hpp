#pragma once

#include <string>

#include "sim/audit/follow/ledger.hpp"

// What a logged player does. An action rules out the hypotheses that refuse it. If all do, it is a
// fault, and the run goes on as the game did.

namespace perksim {

/// Counts the id as one of the log's. `none` if the design lacks it.
EntryIndex look_up_entry(const RowContext& context, const std::string& id);

void follow_gain(const RowContext& context, const std::string& id);
void follow_purchase(const RowContext& context, const std::string& id);
void follow_pick(const RowContext& context, const std::string& id);
void follow_skip(const RowContext& context);
void follow_reroll(const RowContext& context);
/// Returns whether that left no card in the hand.
bool follow_banish(const RowContext& context, const std::string& id);

}  // namespace perksim
