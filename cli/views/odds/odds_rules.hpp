#pragma once

#include <string>
#include <vector>

#include "cli/formats/page.hpp"
#include "cli/views/odds/odds_answer.hpp"

// Says by which rules the hand is dealt: the level's sources, the recipe, and the owned changes.

namespace perksim::cli {

/// Whether a source of the level is extra, conditional or changed, or gives other than one choice.
bool has_special_sources(const OddsAnswer& answer);
/// Which sources occur at the level, and how to ask about the others. Only for special sources.
void add_level_sources(const OddsAnswer& answer, Page& page);
/// A table of the owned changes that bear on the hand, if there are any.
void add_changes_in_force(const OddsAnswer& answer, Page& page);

/// Why a source does not occur, in lower case and without its name.
std::string why_closed(const OddsAnswer& answer, const LevelSource& source);
/// "it still needs ember:2".
std::string missing_needs(const Holdings& holdings, const Requirement& requirement);
/// "the hand slot is full, with axe and bow".
std::string full_slot(const Holdings& holdings, SlotIndex slot);

/// "#evolution, or else owned", "#weapon 35% or #item 65%".
std::string filters_in_words(const Design& design, const RecipePlace& place);
/// "(1) owned; (2 to 4) any".
std::string recipe_in_words(const Design& design, const OfferRules& offer_rules);
/// What the owned ranks do in all: "+4 from lodestone:2 and x 0.5 from hex".
std::string changes_in_words(const Design& design, const std::vector<EntryChange>& changes);
/// What one more rank would do: "lodestone (+2 a rank) or magnet (+1 a rank)".
std::string raisers_in_words(const Design& design, const std::vector<EntryChange>& changes);

/// The same question about another source.
CommandLine question_about(const OddsAnswer& answer, SourceIndex source,
                           const std::vector<std::string>& more_words = {});

}  // namespace perksim::cli
