#pragma once

#include <concepts>

#include "sim/base/random.hpp"
#include "sim/rules/timetable.hpp"

namespace perksim {

/// The draws for one hand, a card at a time. The holdings must not change while it lasts.
template <class Type>
concept Draws = requires(Type draws, Card card, int misses) {
  /// Keeps any upgrade out of the following draws.
  draws.keep_out(card.upgrade);
  /// The same for the card that was just drawn, which needs no checks.
  draws.take_out(card);
  /// The rarities that have a candidate.
  { draws.available() } -> std::same_as<RaritySet>;

  /// Needs some rarity to be available.
  { draws.draw(misses) } -> std::same_as<Card>;
  /// Needs this rarity to be available.
  { draws.draw_from(card.rarity) } -> std::same_as<Card>;
  /// Among the owned candidates, or among all if none is owned.
  { draws.draw_owned(misses) } -> std::same_as<Card>;
  /// A number in [0, 1).
  { draws.roll() } -> std::same_as<double>;
};

/// Draws cards for the holdings that it was made for. What makes a hand of them is the dealer's
/// business.
template <class Type>
concept Sampler = requires(Type sampler, const Occasion& occasion) {
  /// Starts another run. Must come before the holdings restart.
  sampler.restart(Random());
  /// A number in [0, 1), between hands.
  { sampler.roll() } -> std::same_as<double>;
  /// Whether a new hand would have a candidate.
  { sampler.has_candidate(occasion) } -> std::same_as<bool>;
  /// Gives the Draws of a new hand, with nothing kept out.
  sampler.begin(occasion);
  /// False if it is only for designs without `owned_chance`.
  Type::can_narrow;
};

}  // namespace perksim
