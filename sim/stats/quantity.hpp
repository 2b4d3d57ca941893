#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace perksim {

/// What is counted over one whole run. Shards store sums in this order.
enum class Quantity : std::uint8_t {
  runs,
  levels,
  offers,
  cards,
  picks,
  dead_offers,
  dead_cards,
  dead_picks,
  duplicate_offers,
  short_offers,
  empty_levels,
  rare_offers,
  rerolls,
  banishes,
  skips,
  // Dead cards by cause, in the order of Dead.
  maxed_cards,
  requires_cards,
  excluded_cards,
  slot_cards,
  level_cards,
  drawn_cards,
  synergy_cards,
  synergy_picks,
  repeat_cards,
  guaranteed_rares,
  longest_streak,
  value,  ///< in millionths
  unspent_points,
};

struct QuantityInfo {
  Quantity per;                 ///< the denominator of its metric
  std::string_view count_name;  ///< in a report's `counts`, if it stands there
  bool is_fault = false;        ///< worth naming the first run that shows it
};

/// In the order of Quantity.
inline constexpr auto quantities = std::to_array<QuantityInfo>({
    {Quantity::runs, "runs"},
    {Quantity::runs, "levels"},
    {Quantity::runs, "offers"},
    {Quantity::runs, "cards"},
    {Quantity::runs, "picks"},
    {Quantity::offers, "dead_offers", true},
    {Quantity::cards, "dead_cards", true},
    {Quantity::picks, "dead_picks", true},
    {Quantity::offers, "duplicate_offers", true},
    {Quantity::offers, "short_offers", true},
    {Quantity::levels, "empty_levels", true},
    {Quantity::offers, "rare_offers"},
    {Quantity::runs, "rerolls"},
    {Quantity::runs, "banishes"},
    {Quantity::runs, "skips"},
    {Quantity::cards, "", true},  // maxed_cards
    {Quantity::cards, "", true},  // requires_cards
    {Quantity::cards, "", true},  // excluded_cards
    {Quantity::cards, "", true},  // slot_cards
    {Quantity::cards, "", true},  // level_cards
    {Quantity::runs},             // drawn_cards
    {Quantity::cards},            // synergy_cards
    {Quantity::picks},            // synergy_picks
    {Quantity::cards},            // repeat_cards
    {Quantity::runs},             // guaranteed_rares
    {Quantity::runs},             // longest_streak
    {Quantity::runs},             // value
    {Quantity::runs},             // unspent_points
});

constexpr std::size_t index_of(Quantity quantity) { return static_cast<std::size_t>(quantity); }
static_assert(quantities.size() == index_of(Quantity::unspent_points) + 1);

inline constexpr double millionths_a_unit = 1e6;

}  // namespace perksim
