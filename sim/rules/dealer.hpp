#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <utility>
#include <vector>

#include "sim/base/invariant.hpp"
#include "sim/rules/draw_rules.hpp"
#include "sim/rules/hand.hpp"
#include "sim/rules/pity.hpp"
#include "sim/rules/sampler.hpp"

namespace perksim {

/// The current choice: its hand, and the facts about it that metrics and pity need.
struct Deal {
  const OfferRules* offer_rules = nullptr;
  Hand hand;
  bool had_rare_candidate = false;  ///< a rare card could have been drawn when it opened
  bool guaranteed = false;          ///< the guarantee forced its first card
  bool is_short = false;            ///< it opened with fewer drawn cards than the offer size
  bool showed_rare = false;         ///< in any of its hands so far, rerolls and banishes included
  /// How many finished choices in a row showed no rare card. Those that could not have are skipped.
  int rare_streak = 0;
  /// The same with none skipped, which is what the guarantee counts.
  int rare_gap = 0;
};

/// Makes hands out of the single cards that a sampler draws, and keeps the pity counter and the
/// guarantee from one hand to the next.
template <Sampler CardSampler>
class Dealer {
 public:
  Dealer(const Holdings& holdings, Tricks tricks, CardSampler sampler)
      : holdings_(holdings),
        design_(holdings.design()),
        tricks_(tricks),
        sampler_(std::move(sampler)),
        owned_only_chance_(owned_only_chance(design_, tricks)),
        rare_rarities_(rare_rarities(design_)),
        longest_drought_(design_.pity ? longest_drought(*design_.pity)
                                      : std::numeric_limits<int>::max()) {
    for (EntryIndex upgrade{0}; upgrade < design_.upgrade_count; ++upgrade) {
      if (design_.entries[upgrade].fallback) fallbacks_.push_back(upgrade);
    }
    // A card either resets the pity counter or adds to it, so asking the rule at 0 and at 1 is
    // enough to tabulate it.
    for (RarityIndex rarity{0}; rarity < design_.rarities.size(); ++rarity) {
      const int from_zero = misses_after(design_, 0, rarity);
      const bool resets = misses_after(design_, 1, rarity) == from_zero;
      const DrawState shown = design_.is_rare(rarity) ? one_rare_card : 0;
      steps_[0][rarity] = {~DrawState{0}, shown};
      steps_[1][rarity] = {resets ? ~(one_rare_card - 1) : ~DrawState{0}, shown + from_zero};
    }
  }

  /// Starts another run. Must come before the holdings restart.
  void restart(Random random) {
    sampler_.restart(random);
    misses_ = 0;
    deal_.rare_gap = 0;
    deal_.rare_streak = 0;
  }

  void change_stream(Random random) { sampler_.change_stream(random); }

  /// Sets the pity counters, as if earlier hands had left them so.
  void resume(int misses, int drought) {
    misses_ = misses;
    deal_.rare_gap = drought;
  }

  const Deal& deal() const { return deal_; }
  /// A number in [0, 1), from the same random stream as the cards.
  double roll() { return sampler_.roll(); }
  int misses() const { return misses_; }

  bool has_offer(const OfferRules& offer_rules) {
    return sampler_.has_candidate(offer_rules) ||
           std::ranges::any_of(fallbacks_, [&](EntryIndex entry) {
             return fallback_fits(holdings_, tricks_, offer_rules, entry);
           });
  }

  /// Deals the hand of a new choice. Returns false, with no hand, if there is nothing to offer.
  bool open(const OfferRules& offer_rules) {
    deal_.offer_rules = &offer_rules;
    deal_.hand.clear();
    sampler_.begin(offer_rules);
    deal_.had_rare_candidate = (sampler_.available() & rare_rarities_) != 0;
    deal_.guaranteed = deal_.is_short = deal_.showed_rare = false;
    if (deal_.rare_gap >= longest_drought_) [[unlikely]]
      apply_guarantee();
    draw_up_to(offer_rules.offer_size);
    return std::ssize(deal_.hand) == offer_rules.offer_size || fill_short_hand();
  }

  /// Ends the choice, and leaves no hand.
  void close() {
    const int goes_on = deal_.showed_rare ? 0 : 1;
    deal_.rare_gap = (deal_.rare_gap + 1) * goes_on;
    deal_.rare_streak = (deal_.rare_streak + (deal_.had_rare_candidate ? 1 : 0)) * goes_on;
    deal_.hand.clear();
  }

  /// Replaces the hand. Returns false, and changes nothing, if there is no candidate outside it.
  [[gnu::noinline]] bool reroll() {
    sampler_.begin(*deal_.offer_rules);
    for (const Card& card : deal_.hand) sampler_.keep_out(card.upgrade);
    if (sampler_.available() == 0) return false;

    old_hand_.assign(deal_.hand);
    deal_.hand.clear();
    draw_up_to(deal_.offer_rules->offer_size);
    for (const Card& card : old_hand_) {
      if (deal_.hand.size() < old_hand_.size()) deal_.hand.add(card);
    }
    return true;
  }

  /// Replaces each card that the tricks would no longer offer with a new card, or failing that with
  /// a fallback. If there is neither, the hand gets shorter.
  [[gnu::noinline]] void replace_barred_cards() {
    const auto is_barred = [&](const Card& card) {
      const Blocks bars = barring_blocks(design_.entries[card.upgrade], tricks_);
      return (holdings_.blocks(card.upgrade) & bars) != 0;
    };
    sampler_.begin(*deal_.offer_rules);
    if (tricks_.pick_three) {
      for (const Card& card : deal_.hand) sampler_.keep_out(card.upgrade);
    }
    old_hand_.assign(deal_.hand);
    deal_.hand.clear();
    for (const Card& card : old_hand_) {
      if (!is_barred(card)) {
        deal_.hand.add(card);
      } else if (sampler_.available() != 0) {
        draw_up_to(deal_.hand.size() + 1);
      } else {
        add_fallback(&old_hand_);
      }
    }
  }

 private:
  /// Two counters in one word, so that one operation updates both: the pity counter in the low
  /// half, and the number of rare cards drawn in the high half.
  using DrawState = std::uint64_t;
  static constexpr DrawState one_rare_card = DrawState{1} << 32;
  /// How a card of one rarity changes the state: `state = (state & kept) + added`.
  struct Step {
    DrawState kept = 0;
    DrawState added = 0;
  };

  /// Fills the hand up to `size` with the cards that `draw(misses)` returns. Nearly all of the
  /// program's time is spent here.
  template <class Draw>
  void draw_up_to(std::size_t size, Draw draw) {
    const Step* const steps = steps_[deal_.offer_rules->has_pity ? 1 : 0].data();
    std::size_t position = deal_.hand.size();
    DrawState state = static_cast<std::uint32_t>(misses_);
    const auto draw_one = [&] {
      const Card card = draw(static_cast<int>(state));
      if constexpr (checks_invariants) check_drawn_card(card, position);
      deal_.hand.put(position++, card);
      state = (state & steps[card.rarity].kept) + steps[card.rarity].added;
      return card;
    };
    // The usual hand has a loop of its own, which is unrolled.
    if (position == 0 && size == Hand::usual_size && tricks_.pick_three) {
#pragma GCC unroll 3
      for (std::size_t left = Hand::usual_size; left > 0; --left) {
        if (sampler_.available() == 0) break;
        const Card card = draw_one();
        if (left > 1) sampler_.take_out(card);  // not the last: the next draw calls `begin` anyway
      }
    } else {
      while (position < size && sampler_.available() != 0) {
        const Card card = draw_one();
        if (tricks_.pick_three) sampler_.take_out(card);
      }
    }
    deal_.hand.resize(position);
    deal_.showed_rare |= state >= one_rare_card;
    misses_ = static_cast<int>(state);
  }

  void draw_up_to(std::size_t size) {
    draw_up_to(size, [this](int misses) {
      const bool owned_only = CardSampler::supports_owned_chance && owned_only_chance_ > 0 &&
                              roll() < owned_only_chance_;
      return owned_only ? sampler_.draw_owned(misses) : sampler_.draw(misses);
    });
  }

  /// Holds whichever sampler is in use to the rules, for the card that it drew for a position.
  void check_drawn_card(Card card, std::size_t position) const {
    const RaritySet allowed =
        candidate_rarities(holdings_, tricks_, *deal_.offer_rules, card.upgrade);
    require_invariant(contains(allowed, card.rarity), "a drawn card is a candidate at its rarity");
    for (std::size_t earlier = 0; tricks_.pick_three && earlier < position; ++earlier) {
      require_invariant(deal_.hand[earlier].upgrade != card.upgrade, "the cards of a hand differ");
    }
  }

  [[gnu::noinline]] void apply_guarantee() {
    deal_.guaranteed = deal_.offer_rules->has_pity && deal_.had_rare_candidate;
    if (!deal_.guaranteed) return;
    draw_up_to(1, [this](int /*misses*/) {
      return sampler_.draw_from(guaranteed_rarity(design_, sampler_.available()));
    });
  }

  /// Fills up with fallbacks, and returns whether there is a hand at all.
  [[gnu::noinline]] bool fill_short_hand() {
    deal_.is_short = true;
    while (std::ssize(deal_.hand) < deal_.offer_rules->offer_size && add_fallback()) {
    }
    return !deal_.hand.empty();
  }

  /// Adds the first fallback that fits and is in neither hand.
  bool add_fallback(const Hand* other_hand = nullptr) {
    for (const EntryIndex upgrade : fallbacks_) {
      const bool is_new = !deal_.hand.holds(upgrade) && !(other_hand && other_hand->holds(upgrade));
      if (is_new && fallback_fits(holdings_, tricks_, *deal_.offer_rules, upgrade)) {
        deal_.hand.add({upgrade, none});
        return true;
      }
    }
    return false;
  }

  const Holdings& holdings_;
  const Design& design_;
  Tricks tricks_;
  CardSampler sampler_;
  double owned_only_chance_;
  RaritySet rare_rarities_;
  int longest_drought_;
  int misses_ = 0;
  Deal deal_;
  Hand old_hand_;
  std::array<std::array<Step, limits::rarities>, 2>
      steps_;  ///< without pity and with it, by rarity
  std::vector<EntryIndex> fallbacks_;
};

}  // namespace perksim
