#pragma once

#include <string>
#include <vector>

#include "cli/formats/page.hpp"
#include "cli/views/odds/odds_answer.hpp"

// Says in words why an upgrade has the chance that it has of being in the next hand.

namespace perksim::cli {

/// A chance with four significant digits, or three if it was simulated: "31.25%", "0.01234%".
std::string show_chance(double chance, bool is_simulated = false);
/// Any weight, however large or small, in a few characters.
std::string show_weight(double weight);

std::vector<std::string> rarity_ids(const Design& design, const Entry& upgrade);

/// What an upgrade weighs under the changes in force and the tricks.
double weight_before_synergy(const OddsAnswer& answer, EntryIndex upgrade);
/// Whether `owned_chance` applies to one of the possible hands.
bool uses_owned_chance(const OddsQuery& query);

/// One upgrade's chance step by step, or what would give it one.
Page explain_upgrade(const OddsAnswer& answer, EntryIndex upgrade);

}  // namespace perksim::cli
