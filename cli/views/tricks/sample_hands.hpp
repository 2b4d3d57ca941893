#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "cli/formats/pictures.hpp"
#include "sim/run/trace.hpp"

// Plays a few of a report's runs again, to find real hands that the HTML page can draw as cards.

namespace perksim::cli {

/// A panel looks for hands in so many runs, from the first.
inline constexpr std::uint64_t most_runs_searched = 20;

/// One choice of one run.
struct SampleChoice {
  std::uint64_t run = 1;
  std::vector<Event> hands;      ///< the offer, then one after each reroll or banish
  std::vector<ShownCard> picks;  ///< none after a skip

  const Event& offer() const { return hands.front(); }
};

/// The run's choices that showed a hand, in order.
std::vector<SampleChoice> choices_of_run(const Setup& setup, std::uint64_t seed, std::uint64_t run);

/// The cards of a hand for which a page has room. Captions speak of these alone.
using ShownHand = std::span<const ShownCard>;
ShownHand shown_hand(const Event& event);
/// Whether a reader would call two hands the same: they have the same cards, in any order.
bool look_alike(ShownHand one, ShownHand other);
bool repeats_earlier_card(ShownHand hand, const ShownCard& shown);
bool shows_synergy(const ShownCard& shown);

// In these two, `named` is the design as `with_entry_names` gives it.

/// "Run 3, level 10, elite".
std::string where_offered(const Design& named, const SampleChoice& choice);
/// Dead and repeated cards are always marked.
CardRow card_row(const Design& named, const Event& event, std::string caption, bool marks_synergy);

}  // namespace perksim::cli
