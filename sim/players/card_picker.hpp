#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "sim/base/random.hpp"
#include "sim/players/strategy.hpp"
#include "sim/rules/dealer.hpp"

namespace perksim {

/// Decides what a simulated player does with a hand of cards, given its Strategy: whether to look
/// for other cards, which to banish and which to pick. It changes nothing itself. A position in the
/// hand counts from 0, and is `none` if no card qualifies.
class CardPicker {
 public:
  CardPicker(const Holdings& holdings, Tricks tricks, const Strategy& strategy, Random& random);

  bool holds_wanted_card(const Hand& hand) const;
  /// Whether the hand has no wanted card, while a reroll or a banish could bring one.
  bool wants_other_cards(const Deal& deal) const;
  /// The first card that is not owned, that no entry requires, that the strategy can spare, and
  /// without which the pool still lasts to the end of the run.
  std::uint32_t position_to_banish(const Hand& hand) const;
  /// The live card with the highest score, or one drawn in proportion to the scores. `none` is a
  /// wish to skip.
  std::uint32_t position_to_pick(const Hand& hand);
  /// For a player who may not skip and would pick none of the cards: a dead card, which does no
  /// harm, or else the first card.
  std::uint32_t position_to_waste(const Hand& hand) const;

 private:
  bool is_wanted(Card card) const {
    return card.rarity != none && holdings_.is_live(card.upgrade) && strategy_.wants(card);
  }
  std::uint32_t draw_position(const Hand& hand);
  /// The ranks still to be taken, live or dead, over all upgrades that state a weight above 0 and
  /// are not banished.
  std::int64_t ranks_left() const;

  const Holdings& holdings_;
  Tricks tricks_;
  const Strategy& strategy_;
  Random& random_;
  std::vector<bool> is_required_;  ///< by entry, whether some entry's requirement names it
  std::int64_t all_ranks_ = 0;
  bool chooses_in_proportion_;
  std::vector<double> scores_;  ///< room for `draw_position`
};

}  // namespace perksim
