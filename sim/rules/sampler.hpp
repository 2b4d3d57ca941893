#pragma once

#include <concepts>

#include "sim/base/random.hpp"
#include "sim/rules/offer_schedule.hpp"

namespace perksim {

/// What the Dealer needs from a way of drawing cards. A sampler draws one card at a time for the
/// holdings that it was made for. PlainSampler and FastSampler both draw with the same chances.
template <class Type>
concept Sampler = requires(Type sampler, const OfferRules& offer_rules, Card card, int misses) {
  /// Starts another run. Must come before the holdings restart.
  sampler.restart(Random());
  /// Draws from another stream from here on, and forgets what it has drawn in advance.
  sampler.change_stream(Random());
  /// A number in [0, 1), for the dealer's own random choices.
  { sampler.roll() } -> std::same_as<double>;
  /// Whether a new hand would have a candidate.
  { sampler.has_candidate(offer_rules) } -> std::same_as<bool>;

  /// Starts a hand, with every candidate available. The holdings must not change until it is drawn.
  sampler.begin(offer_rules);
  /// Keeps any upgrade out of the following draws.
  sampler.keep_out(card.upgrade);
  /// The same for the card that was just drawn, which needs no checks.
  sampler.take_out(card);
  /// The rarities that have a candidate.
  { sampler.available() } -> std::same_as<RaritySet>;

  /// Draws a card, given the pity counter. Some rarity must be available.
  { sampler.draw(misses) } -> std::same_as<Card>;
  /// Draws a card of one rarity, which must be available.
  { sampler.draw_from(card.rarity) } -> std::same_as<Card>;
  /// Rolls a rarity as `draw` does, and raises it to this one, which must be available, if it is
  /// lower.
  { sampler.draw_at_least(card.rarity, misses) } -> std::same_as<Card>;
  /// Draws among the owned candidates, or among all if none is owned.
  { sampler.draw_owned(misses) } -> std::same_as<Card>;

  /// After `begin`, for a filter of the offer's recipe: 0 if no candidate passes it, and otherwise
  /// from 1 up to the number that do. Those that are kept out count too.
  { sampler.least_candidates(CardFilter()) } -> std::same_as<std::size_t>;
  /// Starts the hand afresh with only those candidates, for `keep_out`, `available` and one draw.
  sampler.narrow(CardFilter());
  { sampler.draw_narrowed(misses) } -> std::same_as<Card>;

  /// False if it is only for designs without `owned_chance`, all of whose offers are simple.
  Type::supports_everything;
  /// False if it is only for designs without `changes`, whose levels earn one choice
  /// each.
  Type::supports_changes;
};

}  // namespace perksim
