#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "sim/audit/hand/fault.hpp"
#include "sim/audit/hand/rulebook.hpp"

// Sorts the cards of a logged hand into those that were drawn, those that stayed and fallbacks, and
// finds the faults that need no odds.

namespace perksim {

struct LoggedCard {
  EntryIndex upgrade = none;  ///< `none` for an id that the design lacks
  RarityIndex rarity = none;  ///< `none` if the log does not say
  std::string unknown_id;
  bool has_fault = false;  ///< the game showed it against the rules, so it may stay against them

  bool is_same_upgrade(const LoggedCard& other) const {
    return upgrade == other.upgrade && unknown_id == other.unknown_id;
  }
};

enum class HandOrigin : std::uint8_t { new_choice, reroll, banish };

struct LoggedHand {
  std::span<const LoggedCard> cards;
  HandOrigin origin = HandOrigin::new_choice;
  std::span<const LoggedCard> old_cards;  ///< the hand that was rerolled or banished from
  std::size_t banished = 0;               ///< a position in that
};

struct HandPlan {
  struct Draw {
    std::uint32_t position = 0;  ///< in the hand
    /// Among the candidates. A card with a fault has none: it is taken as the game drew it, so that
    /// pity can still be followed.
    std::uint32_t kind = none;
    RaritySet rarities = 0;  ///< those that it may have been drawn at; 0 if that is unknown
  };

  std::vector<Draw> draws;  ///< in the order of the hand
  /// How many times the dealer tries to draw. It is never less than the draws.
  std::size_t attempts = 0;
  std::vector<std::uint32_t> replaced;  ///< after a banish, the old position for each attempt
  std::vector<EntryIndex> kept_out;     ///< candidates that no draw can give
  /// For each card, its position in the old hand if it stayed, and otherwise `none`.
  std::vector<std::uint32_t> old_positions;
  std::vector<std::uint32_t> fallbacks;  ///< the positions of new ones
  std::vector<Fault> faults;
};

/// A reroll's old cards are taken to have stayed, unless `repeats_were_drawn`.
void plan_hand(const Holdings& holdings, const Candidates& candidates, const LoggedHand& hand,
               bool repeats_were_drawn, HandPlan& plan);

/// Adds the faults of a hand's size and its fallbacks. `stopped_early` says that the dealer could
/// have drawn another card.
void check_filling(const Rulebook& book, const Holdings& holdings, const Candidates& candidates,
                   const LoggedHand& hand, const HandPlan& plan, bool stopped_early,
                   std::vector<Fault>& faults);

}  // namespace perksim
