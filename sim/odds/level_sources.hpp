#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "sim/rules/offer_schedule.hpp"

// Which sources occur at a level for a player in a given state, and how many choices they give. The
// level is that of the holdings.

namespace perksim {

/// Why a source that could occur at a level does not in this state.
enum class ClosedBy : std::uint8_t {
  requirement,
  slot,       ///< it is full, and the source holds no place there
  weight,     ///< it weighs 0
  chance,     ///< it is extra, with a chance of 0
  displaced,  ///< a later source takes the level
};
inline constexpr std::array<std::string_view, 5> closed_by_names{"requires", "slot", "weight",
                                                                 "chance", "displaced"};

struct LevelSource {
  SourceIndex source = level_up_source;
  double chance = 0;                  ///< that it occurs
  std::optional<ClosedBy> closed_by;  ///< set if and only if the chance is 0
};

/// Every source that occurs at the level in some run, rival or extra, in file order.
std::vector<LevelSource> level_sources(OfferSchedule& schedule, const Holdings& holdings);

/// The rules in force for each rival for the level, with its weight. They point into the schedule,
/// and hold as long as those of `OfferSchedule::rules_in_force` do.
std::vector<OfferRules> rival_offers(OfferSchedule& schedule, const Holdings& holdings);
/// The same for one source that is taken to occur.
OfferRules certain_offer(OfferSchedule& schedule, const Holdings& holdings, SourceIndex source);

/// The numbers of choices that a source can give, ascending, with odds that sum to 1.
std::vector<ChoiceCount> choice_chances(const Source& source);
/// The chance that a source which occurs gives at least one choice.
double chance_of_a_choice(const Source& source);

/// A source that may give a choice at some level, and the rarities that it would offer there.
struct PossibleOffer {
  SourceIndex source = level_up_source;
  RaritySet rarities = 0;
};

/// For each level from 1, its possible offers under the changes that are owned.
std::vector<std::vector<PossibleOffer>> offers_by_level(const Holdings& holdings, Tricks tricks);

}  // namespace perksim
