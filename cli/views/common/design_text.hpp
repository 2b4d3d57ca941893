#pragma once

#include <span>
#include <string>

#include "cli/formats/pictures.hpp"
#include "cli/formats/text.hpp"
#include "sim/base/json_value.hpp"
#include "sim/design/design.hpp"
#include "sim/rules/game_state.hpp"

// How the entries, rarities and cards of a design are named and coloured, the same in every view.

namespace perksim::cli {

/// Its name, or its id if it has none.
const std::string& entry_name(const Entry& entry);
/// Whether its name is more than its id spelled another way, so that both are worth showing.
bool has_distinct_name(const Entry& entry);
/// "ember:2", or "ember" for the first rank.
std::string id_at_rank(const Entry& entry, Rank rank);
/// "replaced by wildfire", or only "replaced" if several entries can do that.
std::string replaced_text(const Design& design, EntryIndex replaced);
/// The count of each of several guarantees, under the name of its rarity.
JsonValue guarantee_counts_json(const Design& design, std::span<const int> counts);
/// Why taking the card would do nothing: "maxed", "needs ember:2".
std::string why_dead(const Design& design, const ShownCard& shown);

/// How a player chooses, for use after its name: "picks at random", "likes #fire and wildfire".
std::string player_habit(const Design& design, Policy policy);
/// Plain for the commonest rarity and for a fallback, then the colours that games use.
Style rarity_style(RarityIndex rarity);
/// Its name in its colour; "fallback" for `none`.
Text rarity_text(const Design& design, RarityIndex rarity);
Badge rarity_badge(const Design& design, RarityIndex rarity);
/// An upgrade's rarity: "rare", or "common to epic" if it is rolled.
Text rarities_text(const Design& design, const Entry& upgrade);
/// What counts as rare, in the design's words: "rare card", or "card that is epic or better".
std::string rare_card(const Design& design);

}  // namespace perksim::cli
