#pragma once

#include "sim/rules/hand.hpp"
#include "sim/rules/offer_schedule.hpp"

namespace perksim {

/// The current choice: its hand, and the facts about it that metrics and pity need.
struct Deal {
  const OfferRules* offer_rules = nullptr;
  Hand hand;
  bool had_rare_candidate = false;  ///< a rare card could have been drawn when it opened
  bool guaranteed = false;          ///< the guarantee forced its first card
  bool is_short = false;            ///< it opened with fewer drawn cards than the offer size
  /// False if the tricks rule out a dead card and a duplicate, and the hand is not short.
  bool may_have_faults = false;
  bool showed_rare = false;  ///< in any of its hands so far, rerolls and banishes included
  int picks_made = 0;        ///< counted only where the offer is not simple
  int free_rerolls_used = 0;
  /// How many finished choices in a row showed no rare card. Those that could not have are skipped.
  int rare_streak = 0;
  /// The same with none skipped, which is what the guarantee counts.
  int rare_gap = 0;
};

}  // namespace perksim
