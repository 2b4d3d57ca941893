#pragma once

#include <algorithm>
#include <array>
#include <utility>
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
  Dealer(const Holdings& holdings, Tricks tricks, Cards sampler)
      : holdings_(holdings),
        design_(holdings.design()),
        tricks_(tricks),
        sampler_(std::move(sampler)),
        narrowing_chance_(narrowing_chance(design_, tricks)),
        rare_rarities_(rare_rarities(design_)) {
    for (EntryIndex upgrade = 0; upgrade < design_.upgrade_count; ++upgrade) {
      if (design_.entries[upgrade].fallback) fallbacks_.push_back(upgrade);
    }
    // The counter either resets or steps, so two samples of the rule give all of it.
    for (RarityIndex rarity = 0; rarity < design_.rarities.size(); ++rarity) {
      const int from_zero = misses_after(design_, 0, rarity);
      pity_steps_[1][rarity] = {misses_after(design_, 1, rarity) > from_zero ? ~0 : 0, from_zero};
    }
  }

  /// Starts another run. Must come before the holdings restart.
  void restart(Random random) {
    sampler_.restart(random);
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
  /// A number in [0, 1) from the luck that the cards come from.
  double roll() { return sampler_.roll(); }
  int misses() const { return misses_; }

  bool has_offer(const Occasion& occasion) {
    return sampler_.has_candidate(occasion) ||
           std::ranges::any_of(fallbacks_, [&](EntryIndex entry) {
             return fallback_fits(holdings_, tricks_, occasion, entry);
           });
  }

  /// False, with no hand, if there is nothing to offer.
  bool open(const Occasion& occasion) {
    deal_.occasion = &occasion;
    deal_.hand.clear();
    deal_.showed_rare = false;
    auto&& draws = sampler_.begin(occasion);
    deal_.had_rare_candidate = (draws.available() & rare_rarities_) != 0;
    deal_.guaranteed =
        occasion.has_pity && guarantee_is_due(*design_.pity, drought_) && deal_.had_rare_candidate;
    draw_up_to(draws, occasion.offer_size, deal_.guaranteed);
    deal_.is_short = std::ssize(deal_.hand) < occasion.offer_size;
    while (std::ssize(deal_.hand) < occasion.offer_size && add_fallback()) {
    }
    return !deal_.hand.empty();
  }

  /// Ends the choice, and leaves no hand.
  void close() {
    const int goes_on = deal_.showed_rare ? 0 : 1;
    drought_ = (drought_ + 1) * goes_on;
    deal_.rare_streak = (deal_.rare_streak + (deal_.had_rare_candidate ? 1 : 0)) * goes_on;
    deal_.hand.clear();
  }

  /// False, with nothing changed, if there is no candidate outside the hand.
  [[gnu::noinline]] bool reroll() {
    auto&& draws = sampler_.begin(*deal_.occasion);
    for (const Card& card : deal_.hand) draws.keep_out(card.upgrade);
    if (draws.available() == 0) return false;

    old_hand_.assign(deal_.hand);
    deal_.hand.clear();
    draw_up_to(draws, deal_.occasion->offer_size);
    for (const Card& card : old_hand_) {
      if (deal_.hand.size() < old_hand_.size()) deal_.hand.add(card);
    }
    return true;
  }

  /// Each card that the tricks would no longer offer gives its place to a new card, else to a
  /// fallback, else the hand closes up.
  [[gnu::noinline]] void replace_barred_cards() {
    const auto is_barred = [&](const Card& card) {
      const Blocks bars = blocks_that_bar(design_.entries[card.upgrade], tricks_);
      return (holdings_.blocks(card.upgrade) & bars) != 0;
    };
    auto&& draws = sampler_.begin(*deal_.occasion);
    if (tricks_.pick_three) {
      for (const Card& card : deal_.hand) draws.keep_out(card.upgrade);
    }
    old_hand_.assign(deal_.hand);
    deal_.hand.clear();
    for (const Card& card : old_hand_) {
      if (!is_barred(card)) {
        deal_.hand.add(card);
      } else if (draws.available() != 0) {
        draw_up_to(draws, deal_.hand.size() + 1);
      } else {
        add_fallback(&old_hand_);
      }
    }
  }

 private:
  /// The next count of misses is `(misses & kept) + added`.
  struct PityStep {
    int kept = ~0;
    int added = 0;
  };

  /// This loop is most of the program's time, so what it changes is kept in local variables.
  [[gnu::always_inline]] void draw_up_to(Draws auto& draws, std::size_t size,
                                         bool guaranteed = false) {
    const PityStep* const pity_steps = pity_steps_[deal_.occasion->has_pity ? 1 : 0].data();
    std::size_t place = deal_.hand.size();
    int misses = misses_;
    RarityIndex rarest = 0;
    for (; place < size && draws.available() != 0; ++place) {
      Card card;
      if (std::exchange(guaranteed, false)) [[unlikely]] {
        card = draws.draw_from(guaranteed_rarity(design_, draws.available()));
      } else if (Cards::can_narrow && narrowing_chance_ > 0 && draws.roll() < narrowing_chance_) {
        card = draws.draw_owned(misses);
      } else {
        card = draws.draw(misses);
      }
      deal_.hand.put(place, card);
      if (tricks_.pick_three) draws.take_out(card);
      misses = (misses & pity_steps[card.rarity].kept) + pity_steps[card.rarity].added;
      rarest = std::max(rarest, card.rarity);
    }
    deal_.hand.resize(place);
    deal_.showed_rare |= contains(rare_rarities_, rarest);
    misses_ = misses;
  }

  /// Adds the first that fits and is in neither hand.
  [[gnu::noinline]] bool add_fallback(const Hand* other_hand = nullptr) {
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
  Cards sampler_;
  double narrowing_chance_;
  RaritySet rare_rarities_;
  int misses_ = 0;
  int drought_ = 0;  ///< choices in a row that had a hand and showed no rare card
  Deal deal_;
  Hand old_hand_;
  std::array<std::array<PityStep, limits::rarities>, 2> pity_steps_;  ///< without pity and with it
  std::vector<EntryIndex> fallbacks_;
};

}  // namespace perksim
