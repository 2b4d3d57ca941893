#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <span>
#include <utility>
#include <vector>

#include "sim/base/invariant.hpp"
#include "sim/rules/deal.hpp"
#include "sim/rules/draw_rules.hpp"
#include "sim/rules/guarantee_counts.hpp"
#include "sim/rules/pity.hpp"
#include "sim/rules/recipe_places.hpp"
#include "sim/rules/sampler.hpp"

namespace perksim {

/// Makes hands out of the single cards that a sampler draws, and keeps the pity counter and the
/// guarantee from one hand to the next.
template <Sampler CardSampler>
class Dealer {
 public:
  Dealer(const Holdings& holdings, Tricks tricks, CardSampler sampler)
      : holdings_(holdings),
        design_(holdings.design()),
        tricks_(tricks),
        allows_faults_(!tricks.pick_three || !tricks.no_dead_picks),
        sampler_(std::move(sampler)),
        owned_only_chance_(owned_only_chance(design_, tricks)),
        rare_rarities_(rare_rarities(design_)),
        longest_drought_(design_.pity ? longest_drought(*design_.pity)
                                      : std::numeric_limits<int>::max()),
        guarantees_(design_) {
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
    guarantees_.restart();
  }

  void change_stream(Random random) { sampler_.change_stream(random); }

  /// Sets the pity counters, as if earlier hands had left them so.
  void resume(int misses, int drought, std::span<const int> droughts = {}) {
    misses_ = misses;
    deal_.rare_gap = drought;
    guarantees_.resume(droughts);
  }

  const Deal& deal() const { return deal_; }
  /// Whether the latest offer is simple. With a sampler for the basics it costs nothing to ask.
  bool is_simple() const {
    return !CardSampler::supports_everything || deal_.offer_rules->is_simple;
  }
  /// A number in [0, 1), from the same random stream as the cards.
  double roll() { return sampler_.roll(); }
  int misses() const { return misses_; }

  /// For each of several guarantees, the choices since a card of its rarity or a rarer one.
  std::span<const int> droughts() const { return guarantees_.counts(); }

  /// Whether `open` would deal a hand. No hand may be open.
  bool has_offer(const OfferRules& offer_rules) {
    const bool has_card = has_recipe(offer_rules) ? recipe_gives_card(offer_rules)
                                                  : sampler_.has_candidate(offer_rules);
    return has_card || std::ranges::any_of(fallbacks_, [&](EntryIndex entry) {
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
    deal_.may_have_faults = allows_faults_;
    if (deal_.rare_gap >= longest_drought_) [[unlikely]]
      apply_guarantee();
    if (is_simple()) [[likely]] {
      draw_up_to(offer_rules.offer_size);
    } else {
      draw_first_hand_in_full();
    }
    return std::ssize(deal_.hand) == offer_rules.offer_size || fill_short_hand();
  }

  /// Ends the choice, and leaves no hand. Unless the offer is simple, `close_in_full` comes first.
  void close() {
    const int goes_on = deal_.showed_rare ? 0 : 1;
    deal_.rare_gap = (deal_.rare_gap + 1) * goes_on;
    deal_.rare_streak = (deal_.rare_streak + (deal_.had_rare_candidate ? 1 : 0)) * goes_on;
    deal_.hand.clear();
  }
  void close_in_full() {
    guarantees_.end_choice();
    deal_.picks_made = deal_.free_rerolls_used = 0;
  }
  /// With `once`, the drawn upgrades that the choice has shown, some of them more than once.
  std::span<const EntryIndex> shown() const { return shown_; }

  /// Replaces the hand. Returns false, and changes nothing, if there is no candidate outside it.
  [[gnu::noinline]] bool reroll() {
    const OfferRules& offer_rules = *deal_.offer_rules;
    set_hand_aside();
    sampler_.begin(offer_rules);
    if (has_recipe(offer_rules)) {
      draw_places(0, offer_rules.offer_size, old_hand_);
    } else {
      for (const Card& card : old_hand_) sampler_.keep_out(card.upgrade);
      if (sampler_.available() != 0) draw_up_to(offer_rules.offer_size);
    }
    const bool has_new_card = !deal_.hand.empty();
    for (std::size_t old = 0; deal_.hand.size() < old_hand_.size(); ++old) keep_old_card(old);
    if (!is_simple()) note_shown_cards();
    return has_new_card;
  }
  void use_free_reroll() { ++deal_.free_rerolls_used; }

  /// Replaces each card that the tricks would no longer offer with a new card, or failing that with
  /// a fallback. If there is neither, or a card has been picked already, the hand gets shorter.
  [[gnu::noinline]] void replace_barred_cards() {
    if (deal_.picks_made > 0) {
      return deal_.hand.keep_only([&](std::size_t each) { return !is_barred(deal_.hand[each]); });
    }
    const OfferRules& offer_rules = *deal_.offer_rules;
    set_hand_aside();
    const std::span<const Card> kept_out(old_hand_.begin(),
                                         tricks_.pick_three ? old_hand_.size() : 0);
    sampler_.begin(offer_rules);
    for (const Card& card : kept_out) sampler_.keep_out(card.upgrade);
    for (std::size_t old = 0; old < old_hand_.size(); ++old) {
      if (!is_barred(old_hand_[old])) {
        keep_old_card(old);
      } else if (has_recipe(offer_rules)) {
        const std::size_t place = old_places_[old];
        if (!draw_places(place, place + 1, kept_out)) add_fallback(place, &old_hand_);
      } else if (sampler_.available() != 0) {
        draw_up_to(deal_.hand.size() + 1);
      } else {
        add_fallback(old, &old_hand_);
      }
    }
    if (!is_simple()) note_shown_cards();
  }

  /// Takes a picked card out of the hand, and with it those that the tricks would no longer offer.
  void remove_picked(std::size_t position) {
    ++deal_.picks_made;
    deal_.hand.keep_only(
        [&](std::size_t each) { return each != position && !is_barred(deal_.hand[each]); });
  }

 private:
  /// Two counters in one word, so that one operation updates both: the pity counter in the low
  /// half, and the number of rare cards drawn in the high half.
  using DrawState = std::uint64_t;
  static constexpr DrawState one_rare_card = DrawState{1} << 32;
  /// How a card of one rarity changes the state.
  struct Step {
    DrawState kept = 0;
    DrawState added = 0;
  };

  const Step* steps_of_offer() const { return steps_[deal_.offer_rules->has_pity ? 1 : 0].data(); }
  static DrawState after_card(DrawState state, const Step& step) {
    return (state & step.kept) + step.added;
  }
  void keep_state(DrawState state) {
    deal_.showed_rare |= state >= one_rare_card;
    misses_ = static_cast<int>(state);
  }

  /// Fills the hand up to `size` with the cards that `draw(misses)` returns. Nearly all of the
  /// program's time is spent here.
  template <class Draw>
  void draw_up_to(std::size_t size, Draw draw) {
    const Step* const steps = steps_of_offer();
    std::size_t position = deal_.hand.size();
    DrawState state = static_cast<std::uint32_t>(misses_);
    const auto draw_one = [&] {
      const Card card = draw(static_cast<int>(state));
      if constexpr (checks_invariants) check_drawn_card(card, position);
      deal_.hand.put(position++, card);
      state = after_card(state, steps[card.rarity]);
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
    keep_state(state);
  }

  void draw_up_to(std::size_t size) {
    draw_up_to(size, [this](int misses) {
      const bool owned_only =
          CardSampler::supports_everything && owned_only_chance_ > 0 && roll() < owned_only_chance_;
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

  /// The rest of `open` for an offer that is not simple.
  [[gnu::noinline, gnu::flatten]] void draw_first_hand_in_full() {
    const OfferRules& offer_rules = *deal_.offer_rules;
    if (const RarityIndex least = raised_rarity(offer_rules); least != none) {
      deal_.guaranteed = true;
      draw_up_to(1, [&](int misses) { return sampler_.draw_at_least(least, misses); });
    }
    if (has_recipe(offer_rules)) {
      places_[0] = 0;
      draw_places(deal_.hand.size(), offer_rules.offer_size, {});
    } else {
      draw_up_to(offer_rules.offer_size);
    }
    shown_.clear();
    note_shown_cards();
  }

  /// The rarity to which one of several guarantees raises the first card of the hand just begun.
  RarityIndex raised_rarity(const OfferRules& offer_rules) const {
    return offer_rules.has_pity ? guarantees_.least_rarity(sampler_.available()) : none;
  }

  void note_shown_cards() {
    guarantees_.note(deal_.hand);
    if (!deal_.offer_rules->once) return;
    for (const Card& card : deal_.hand) {
      if (card.rarity != none) shown_.push_back(card.upgrade);
    }
  }

  /// Adds a card for each of the recipe's places from `first` to before `end` that has a candidate.
  /// Returns whether it added any.
  [[gnu::noinline, gnu::flatten]] bool draw_places(std::size_t first, std::size_t end,
                                                   std::span<const Card> kept_out) {
    const std::size_t before = deal_.hand.size();
    for (std::size_t place = first; place < end; ++place) draw_place(place, kept_out);
    return deal_.hand.size() > before;
  }

  void draw_place(std::size_t place, std::span<const Card> kept_out) {
    const std::size_t position = deal_.hand.size();
    const std::span<const Card> drawn(deal_.hand.begin(), tricks_.pick_three ? position : 0);
    const CardFilter* const filter = recipe_places_.narrow(
        sampler_, place_of(*deal_.offer_rules->recipe, place), {kept_out, drawn});
    if (filter == nullptr) return;
    const Card card = sampler_.draw_narrowed(misses_);
    if constexpr (checks_invariants) {
      check_drawn_card(card, position);
      require_invariant(passes_filter(holdings_, *filter, card.upgrade),
                        "a card passes its filter");
    }
    places_[position] = static_cast<std::uint8_t>(place);
    deal_.hand.add(card);
    keep_state(after_card(static_cast<std::uint32_t>(misses_), steps_of_offer()[card.rarity]));
  }

  [[gnu::noinline]] bool recipe_gives_card(const OfferRules& offer_rules) {
    sampler_.begin(offer_rules);
    if (any_place_has_candidate(sampler_, offer_rules)) return true;
    const bool forces_rare = offer_rules.has_pity && deal_.rare_gap >= longest_drought_ &&
                             (sampler_.available() & rare_rarities_) != 0;
    return forces_rare || raised_rarity(offer_rules) != none;
  }

  static bool has_recipe(const OfferRules& offer_rules) {
    return CardSampler::supports_everything && offer_rules.recipe != nullptr;
  }

  bool is_barred(Card card) const {
    const Blocks bars = barring_blocks(design_.entries[card.upgrade], tricks_);
    return (holdings_.blocks(card.upgrade) & bars) != 0;
  }

  void set_hand_aside() {
    old_hand_.assign(deal_.hand);
    if (has_recipe(*deal_.offer_rules)) old_places_ = places_;
    deal_.hand.clear();
  }

  void keep_old_card(std::size_t old_position) {
    places_[deal_.hand.size()] = old_places_[old_position];
    deal_.hand.add(old_hand_[old_position]);
  }

  /// Fills up with fallbacks, and returns whether there is a hand at all.
  [[gnu::noinline]] bool fill_short_hand() {
    deal_.is_short = deal_.may_have_faults = true;
    while (std::ssize(deal_.hand) < deal_.offer_rules->offer_size &&
           add_fallback(deal_.hand.size())) {
    }
    return !deal_.hand.empty();
  }

  /// Adds the first fallback that fits and is in neither hand.
  bool add_fallback(std::size_t place, const Hand* other_hand = nullptr) {
    for (const EntryIndex upgrade : fallbacks_) {
      const bool is_new = !deal_.hand.holds(upgrade) && !(other_hand && other_hand->holds(upgrade));
      if (is_new && fallback_fits(holdings_, tricks_, *deal_.offer_rules, upgrade)) {
        places_[deal_.hand.size()] = static_cast<std::uint8_t>(place);
        deal_.hand.add({upgrade, none});
        return true;
      }
    }
    return false;
  }

  const Holdings& holdings_;
  const Design& design_;
  Tricks tricks_;
  bool allows_faults_;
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

  // Only for offers that are not simple.
  GuaranteeCounts guarantees_;
  RecipePlaces recipe_places_;
  std::vector<EntryIndex> shown_;
  /// For each card of the hand, and of the old hand, the place of the recipe that it was drawn for.
  std::array<std::uint8_t, limits::offer_size> places_{};
  std::array<std::uint8_t, limits::offer_size> old_places_{};
};

}  // namespace perksim
