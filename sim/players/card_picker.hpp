#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "sim/base/random.hpp"
#include "sim/players/strategy.hpp"
#include "sim/rules/dealer.hpp"

namespace perksim {

/// How a simulated player with a taste judges a hand. Places count from 0, and `none` is no place.
class CardPicker {
 public:
  CardPicker(const Holdings& holdings, Tricks tricks, const Strategy& strategy, Random& random);

  /// Whether the hand has no wanted card while some candidate outside it is wanted.
  bool wants_other_cards(const Deal& deal) const;
  /// The first card that is not owned, that nothing requires, and that the pool can do without.
  std::uint32_t position_to_banish(const Hand& hand) const;
  /// The live card that appeals most.
  std::uint32_t position_to_pick(const Hand& hand);
  /// For a player who must take a card and likes none: a harmless dead one, or else the first.
  std::uint32_t position_to_waste(const Hand& hand) const;

 private:
  bool is_wanted(Card card) const {
    return card.rarity != none && holdings_.is_live(card.upgrade) && strategy_.wants(card);
  }
  /// In all drawn upgrades that are not banished.
  std::int64_t ranks_left() const;

  const Holdings& holdings_;
  Tricks tricks_;
  const Strategy& strategy_;
  Random& random_;
  std::vector<bool> is_required_;  ///< for each entry: some entry's requirement names it
  std::int64_t all_ranks_ = 0;
};

}  // namespace perksim
