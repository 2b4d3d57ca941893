#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "sim/rules/draw_rules.hpp"
#include "sim/rules/hand.hpp"
#include "sim/rules/pity.hpp"
#include "sim/rules/sampler.hpp"

namespace perksim {

/// What the dealer knows of the choice at hand.
struct Deal {
  const Occasion* occasion = nullptr;
  Hand hand;
  bool had_rare_candidate = false;  ///< when it opened
  bool guaranteed = false;          ///< the guarantee forced its first card
  bool is_short = false;            ///< it opened with fewer drawn cards than the offer size
  bool showed_rare = false;         ///< so far, rerolled and banished cards included
  /// Ended choices in a row that showed no rare card, passing over those that could not have.
  int rare_streak = 0;
};

/// Makes hands out of a sampler's cards, and keeps the pity counter and the guarantee.
template <Sampler Cards>
class Dealer {
 public:
  Dealer(const Holdings& holdings, Tricks tricks, Cards& sampler)
      : holdings_(holdings),
        design_(holdings.design()),
        tricks_(tricks),
        sampler_(sampler),
        narrowing_chance_(narrowing_chance(design_, tricks)),
        rare_rarities_(rare_rarities(design_)) {
    for (EntryIndex upgrade = 0; upgrade < design_.upgrade_count; ++upgrade) {
      if (design_.entries[upgrade].fallback) fallbacks_.push_back(upgrade);
    }
    // The counter either resets or steps, so two samples of the rule give all of it.
    for (RarityIndex rarity = 0; rarity < design_.rarities.size(); ++rarity) {
      const int from_zero = misses_after(design_, 0, rarity);
      pity_steps_[rarity] = {misses_after(design_, 1, rarity) > from_zero ? ~0 : 0, from_zero};
    }
  }

  void restart() {
    misses_ = 0;
    drought_ = 0;
    deal_.rare_streak = 0;
  }

  /// As if earlier hands had left pity in this state.
  void resume(int misses, int drought) {
    misses_ = misses;
    drought_ = drought;
  }

  const Deal& deal() const { return deal_; }
  int misses() const { return misses_; }

  bool has_offer(const Occasion& occasion) {
    return sampler_.has_candidate(occasion) ||
           std::ranges::any_of(fallbacks_, [&](EntryIndex entry) {
             return fallback_fits(holdings_, tricks_, occasion, entry);
           });
  }

  void open(const Occasion& occasion) {
    deal_.occasion = &occasion;
    deal_.hand.clear();
    deal_.showed_rare = false;
    sampler_.begin(occasion);
    deal_.had_rare_candidate = (sampler_.available() & rare_rarities_) != 0;
    deal_.guaranteed =
        occasion.has_pity && guarantee_is_due(*design_.pity, drought_) && deal_.had_rare_candidate;
    if (deal_.guaranteed) add(sampler_.draw_from(guaranteed_rarity(design_, sampler_.available())));
    draw_up_to(occasion.offer_size);
    deal_.is_short = std::ssize(deal_.hand) < occasion.offer_size;
    while (std::ssize(deal_.hand) < occasion.offer_size && add_fallback()) {
    }
  }

  /// Ends the choice, and leaves no hand.
  void close() {
    const int goes_on = deal_.showed_rare ? 0 : 1;
    drought_ = (drought_ + 1) * goes_on;
    deal_.rare_streak = (deal_.rare_streak + (deal_.had_rare_candidate ? 1 : 0)) * goes_on;
    deal_.hand.clear();
  }

  /// False, with nothing changed, if there is no candidate outside the hand.
  bool reroll() {
    sampler_.begin(*deal_.occasion);
    for (const Card& card : deal_.hand) sampler_.keep_out(card.upgrade);
    if (sampler_.available() == 0) return false;

    old_hand_.assign(deal_.hand);
    deal_.hand.clear();
    draw_up_to(deal_.occasion->offer_size);
    for (const Card& card : old_hand_) {
      if (deal_.hand.size() < old_hand_.size()) deal_.hand.add(card);
    }
    return true;
  }

  /// Each card that the tricks would no longer offer gives its place to a new card, else to a
  /// fallback, else the hand closes up.
  void replace_barred_cards() {
    const auto is_barred = [&](const Card& card) {
      const Blocks bars = blocks_that_bar(design_.entries[card.upgrade], tricks_);
      return (holdings_.blocks(card.upgrade) & bars) != 0;
    };
    sampler_.begin(*deal_.occasion);
    if (tricks_.pick_three) {
      for (const Card& card : deal_.hand) sampler_.keep_out(card.upgrade);
    }
    old_hand_.assign(deal_.hand);
    deal_.hand.clear();
    for (const Card& card : old_hand_) {
      if (!is_barred(card)) {
        deal_.hand.add(card);
      } else if (sampler_.available() != 0) {
        draw_up_to(static_cast<int>(deal_.hand.size()) + 1);
      } else {
        add_fallback(&old_hand_);
      }
    }
  }

 private:
  /// The next count of misses is `(misses & kept) + added`.
  struct PityStep {
    int kept = 0;
    int added = 0;
  };

  void draw_up_to(int size) {
    while (std::ssize(deal_.hand) < size && sampler_.available() != 0) {
      const bool narrowed = narrowing_chance_ > 0 && sampler_.roll() < narrowing_chance_;
      add(narrowed ? sampler_.draw_owned(misses_) : sampler_.draw(misses_));
    }
  }

  void add(Card drawn) {
    deal_.hand.add(drawn);
    deal_.showed_rare |= contains(rare_rarities_, drawn.rarity);
    if (tricks_.pick_three) sampler_.take_out(drawn);
    if (deal_.occasion->has_pity) {
      misses_ = (misses_ & pity_steps_[drawn.rarity].kept) + pity_steps_[drawn.rarity].added;
    }
  }

  /// Adds the first that fits and is in neither hand.
  bool add_fallback(const Hand* other_hand = nullptr) {
    for (const EntryIndex upgrade : fallbacks_) {
      const bool is_new = !deal_.hand.holds(upgrade) && !(other_hand && other_hand->holds(upgrade));
      if (is_new && fallback_fits(holdings_, tricks_, *deal_.occasion, upgrade)) {
        deal_.hand.add({upgrade, none});
        return true;
      }
    }
    return false;
  }

  const Holdings& holdings_;
  const Design& design_;
  Tricks tricks_;
  Cards& sampler_;
  double narrowing_chance_;
  RaritySet rare_rarities_;
  int misses_ = 0;
  int drought_ = 0;  ///< choices in a row that had a hand and showed no rare card
  Deal deal_;
  Hand old_hand_;
  std::array<PityStep, limits::rarities> pity_steps_;
  std::vector<EntryIndex> fallbacks_;
};

}  // namespace perksim
