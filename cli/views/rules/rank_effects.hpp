#pragma once

#include <span>
#include <string>
#include <vector>

#include "sim/base/json_value.hpp"
#include "sim/design/design.hpp"

// What gaining a rank does besides raising it: what it replaces, changes and pays.

namespace perksim::cli {

std::vector<std::string> ids_of_entries(const Design& design, std::span<const EntryIndex> entries);
/// A change as a design writes it, with its path: "offer_size +1", "rarities.rare *1.2".
std::string change_text(const RuleChange& change);

/// What reaching this rank pays: "2 rerolls and 1 point". Empty if nothing.
std::string payout_text(const Entry& entry, Rank rank);
/// Phrases that can follow "it": "replaces torch", "changes offer_size +1", "pays 2 rerolls".
std::vector<std::string> rank_effects(const Design& design, const Entry& entry, Rank rank);
/// The same as the members `replaces`, `changes` and `pays` of an object, each only if it applies.
void add_rank_effects(JsonValue& json, const Design& design, const Entry& entry, Rank rank);

}  // namespace perksim::cli
