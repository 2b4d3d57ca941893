#pragma once

#include <utility>
#include <vector>

#include "sim/rules/dice.hpp"
#include "sim/rules/holdings.hpp"
#include "sim/rules/offer_schedule.hpp"

namespace perksim {

/// The Sampler that filters and scans the pool for each card, and takes one number for the rarity
/// and one for the card. It is the reference that the fast one is held to.
class PlainSampler {
 public:
  static constexpr bool can_narrow = true;

  PlainSampler(const Holdings& holdings, Tricks tricks, Dice dice = Dice())
      : holdings_(holdings), tricks_(tricks), dice_(std::move(dice)) {}

  void restart(Random random) { dice_ = Dice(random); }
  double roll() { return dice_.roll(); }
  bool has_candidate(const OfferRules& offer_rules) const;

  void begin(const OfferRules& offer_rules);
  void keep_out(EntryIndex upgrade);
  void take_out(Card card) { keep_out(card.upgrade); }
  RaritySet available() const;

  Card draw(int misses) { return draw_among(candidates_, misses); }
  Card draw_from(RarityIndex rarity) { return {choose_upgrade(candidates_, only(rarity)), rarity}; }
  Card draw_owned(int misses);

 private:
  struct Candidate {
    EntryIndex upgrade;
    RaritySet rarities;
    double weight;
  };
  using Candidates = std::vector<Candidate>;

  Card draw_among(const Candidates& candidates, int misses);
  RarityIndex choose_rarity(const Candidates& candidates, int misses);
  EntryIndex choose_upgrade(const Candidates& candidates, RaritySet rarities);

  const Holdings& holdings_;
  Tricks tricks_;
  Dice dice_;
  const OfferRules* offer_rules_ = nullptr;
  Candidates candidates_;  ///< in file order
  std::vector<double> weights_;
};

}  // namespace perksim
