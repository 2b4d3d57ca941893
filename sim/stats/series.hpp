#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <tuple>
#include <vector>

#include "sim/rules/game_state.hpp"
#include "sim/stats/sums.hpp"

// Every series that the tally (sim/run/tally/tally.hpp) adds to and that metrics are computed from.
// Shards store series by name, so a new one breaks no saved shard.

namespace perksim {

/// A number that is counted over one whole run. Each has a series of its moments.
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
  // Dead cards by cause, in the order of DeadCause, but for `replaced_cards`.
  maxed_cards,
  requires_cards,
  excluded_cards,
  slot_cards,
  level_cards,
  drawn_cards,  ///< all cards but fallbacks
  synergy_cards,
  synergy_picks,
  repeat_cards,
  guaranteed_rares,
  longest_streak,
  value,  ///< in millionths
  unspent_points,
  longest_gap,
  replaced_cards,
  plural_offers,  ///< those that are meant to hold two cards or more
  no_choice_offers,
  weighed_offers,  ///< those of a player who wants some cards more than others
  wanted_offers,
};

struct QuantityInfo {
  std::string_view name;
  Quantity per;           ///< the denominator of its metric
  bool is_fault = false;  ///< if so, it also has a peak that names the first run to show it
};

/// The `counts` of a report list the totals of the quantities up to this one, in their order.
inline constexpr Quantity last_listed_count = Quantity::skips;

/// In the order of Quantity.
inline constexpr auto quantities = std::to_array<QuantityInfo>({
    {"runs", Quantity::runs},
    {"levels", Quantity::runs},
    {"offers", Quantity::runs},
    {"cards", Quantity::runs},
    {"picks", Quantity::runs},
    {"dead_offers", Quantity::offers, true},
    {"dead_cards", Quantity::cards, true},
    {"dead_picks", Quantity::picks, true},
    {"duplicate_offers", Quantity::offers, true},
    {"short_offers", Quantity::offers, true},
    {"empty_levels", Quantity::levels, true},
    {"rare_offers", Quantity::offers},
    {"rerolls", Quantity::runs},
    {"banishes", Quantity::runs},
    {"skips", Quantity::runs},
    {"maxed_cards", Quantity::cards, true},
    {"requires_cards", Quantity::cards, true},
    {"excluded_cards", Quantity::cards, true},
    {"slot_cards", Quantity::cards, true},
    {"level_cards", Quantity::cards, true},
    {"drawn_cards", Quantity::runs},
    {"synergy_cards", Quantity::cards},
    {"synergy_picks", Quantity::picks},
    {"repeat_cards", Quantity::cards},
    {"guaranteed_rares", Quantity::runs},
    {"longest_streak", Quantity::runs},
    {"value", Quantity::runs},
    {"unspent_points", Quantity::runs},
    {"longest_gap", Quantity::runs},
    {"replaced_cards", Quantity::cards, true},
    {"plural_offers", Quantity::runs},
    {"no_choice_offers", Quantity::plural_offers, true},
    {"weighed_offers", Quantity::runs},
    {"wanted_offers", Quantity::weighed_offers},
});

constexpr std::size_t index_of(Quantity quantity) { return static_cast<std::size_t>(quantity); }
constexpr const QuantityInfo& info_of(Quantity quantity) { return quantities[index_of(quantity)]; }

/// The quantity that counts the cards which are dead for one cause.
constexpr Quantity cards_dead_by(DeadCause cause) {
  if (cause == DeadCause::replaced) return Quantity::replaced_cards;
  return static_cast<Quantity>(index_of(Quantity::maxed_cards) + static_cast<std::size_t>(cause) -
                               1);
}

inline constexpr double millionths_per_unit = 1e6;
inline std::int64_t in_millionths(double value) {
  return static_cast<std::int64_t>(std::round(value * millionths_per_unit));
}
inline double from_millionths(std::int64_t value) {
  return static_cast<double>(value) / millionths_per_unit;
}

/// Runs are dealt into so many groups by their number, for the error of `run_overlap`.
inline constexpr std::size_t run_groups = 16;

/// The levels at which the spread of value is measured: about ten, evenly spaced, and the last.
std::vector<Level> spread_levels(const Design& design);

/// How many items a series has. With two names, the second varies fastest.
namespace per {

inline std::size_t run(const Design& /*design*/) { return 1; }
inline std::size_t rarity(const Design& design) { return design.rarities.size(); }
inline std::size_t upgrade(const Design& design) { return design.upgrade_count; }
inline std::size_t entry(const Design& design) { return design.entries.size(); }
inline std::size_t level(const Design& design) { return design.levels; }
inline std::size_t level_and_rarity(const Design& design) { return level(design) * rarity(design); }
inline std::size_t build_and_level(const Design& design) {
  return design.builds.size() * level(design);
}
/// The levels of a design in which a level can earn several choices or none; otherwise 0.
std::size_t level_of_many_choices(const Design& design);
std::size_t streak_length(const Design& design);
/// The parts of the first build, then those of the second, and so on.
std::size_t build_part(const Design& design);
inline std::size_t group(const Design& /*design*/) { return run_groups; }
inline std::size_t group_and_upgrade(const Design& design) { return run_groups * upgrade(design); }
/// The sources of a design that has any besides `level-up`; otherwise 0.
inline std::size_t source(const Design& design) {
  return design.sources.size() > 1 ? design.sources.size() : 0;
}
inline std::size_t source_and_rarity(const Design& design) {
  return source(design) * rarity(design);
}
std::size_t level_and_value(const Design& design);

}  // namespace per

namespace series {

/// The moments of a quantity.
constexpr MomentSeries total(Quantity quantity) { return {info_of(quantity).name, per::run}; }
/// For a quantity that is a fault, the first run that showed it. Its height is 1.
constexpr PeakSeries first_run(Quantity fault) { return {info_of(fault).name, per::run}; }

/// Drawn cards of each rarity, out of all drawn cards.
inline constexpr MomentSeries rarity_cards{"rarity_cards", per::rarity};
/// Cards of each upgrade, out of all cards in offers.
inline constexpr MomentSeries upgrade_cards{"upgrade_cards", per::upgrade};
/// Drawn cards at each level. It is only a denominator, so its `xy` stays 0.
inline constexpr MomentSeries level_drawn_cards{"level_drawn_cards", per::level};
/// Drawn cards of each rarity at each level, out of all that were drawn at that level.
inline constexpr MomentSeries level_rarity_cards{"level_rarity_cards", per::level_and_rarity};

/// Runs that showed an upgrade at all, and runs that ended owning an entry.
inline constexpr CountSeries seen_runs{"seen_runs", per::upgrade};
inline constexpr CountSeries taken_runs{"taken_runs", per::entry};
/// Runs that finished a build at exactly this level, and runs that ended without a part of it.
inline constexpr CountSeries build_done_runs{"build_done_runs", per::build_and_level};
inline constexpr CountSeries part_missing_runs{"part_missing_runs", per::build_part};
/// Runs in which the player's search for a path ran out of steps.
inline constexpr CountSeries cut_short_runs{"cut_short_runs", per::run};
/// Runs in which a level had nothing to offer, or a dead card, a short hand or a rare card. The
/// last three stay 0 in a design that has the moments below.
inline constexpr CountSeries level_empty_runs{"level_empty_runs", per::level};
inline constexpr CountSeries level_dead_offers{"level_dead_offers", per::level};
inline constexpr CountSeries level_short_offers{"level_short_offers", per::level};
inline constexpr CountSeries level_rare_offers{"level_rare_offers", per::level};

/// Where a level can earn several choices or none: its offers, and out of those the ones with a
/// dead card, a short hand or a rare card.
inline constexpr MomentSeries level_offer_moments{"level_offers", per::level_of_many_choices};
inline constexpr MomentSeries level_dead_moments{"level_dead_offers", per::level_of_many_choices};
inline constexpr MomentSeries level_short_moments{"level_short_offers", per::level_of_many_choices};
inline constexpr MomentSeries level_rare_moments{"level_rare_offers", per::level_of_many_choices};

/// Runs by their longest streak without a rare card, and the worst of those streaks.
inline constexpr HistogramSeries streak_lengths{"longest_streak", per::streak_length};
inline constexpr PeakSeries worst_streak{"longest_streak", per::run};
/// The same for gaps, in which a choice that could not have shown a rare card counts too.
inline constexpr HistogramSeries gap_lengths{"longest_gap", per::streak_length};
inline constexpr PeakSeries worst_gap{"longest_gap", per::run};

/// The choices that showed each upgrade, and out of those the ones in which it was picked.
inline constexpr MomentSeries upgrade_choices{"upgrade_choices", per::upgrade};
inline constexpr MomentSeries upgrade_picks{"upgrade_picks", per::upgrade};
/// The runs of each group, and of those the ones that ended owning an upgrade.
inline constexpr CountSeries group_runs{"group_runs", per::group};
inline constexpr CountSeries group_taken_runs{"group_taken_runs", per::group_and_upgrade};

/// All value up to the end of each level, in millionths.
inline constexpr MomentSeries level_value{"level_value", per::level};
/// Runs by that value, as `binned_value` gives it, at each of the `spread_levels`.
inline constexpr FrequencySeries value_frequencies{"level_value", per::level_and_value};
/// The highest value of a whole run, and the lowest with its sign turned.
inline constexpr PeakSeries highest_value{"highest_value", per::run};
inline constexpr PeakSeries lowest_value{"lowest_value", per::run};

/// The choices that each source owed, and out of those the ones that had nothing to offer.
inline constexpr MomentSeries source_choices{"source_choices", per::source};
inline constexpr MomentSeries source_empty_choices{"source_empty_choices", per::source};
/// Its offers, and out of those the ones with a rare card or a short hand.
inline constexpr MomentSeries source_offers{"source_offers", per::source};
inline constexpr MomentSeries source_rare_offers{"source_rare_offers", per::source};
inline constexpr MomentSeries source_short_offers{"source_short_offers", per::source};
/// Its drawn cards, and out of those the ones of each rarity.
inline constexpr MomentSeries source_drawn_cards{"source_drawn_cards", per::source};
inline constexpr MomentSeries source_rarity_cards{"source_rarity_cards", per::source_and_rarity};

/// Every series above, but for those of the quantities.
inline constexpr std::tuple all_lists{
    rarity_cards,       upgrade_cards,       level_drawn_cards,    level_rarity_cards,
    seen_runs,          taken_runs,          build_done_runs,      part_missing_runs,
    level_empty_runs,   level_dead_offers,   level_short_offers,   level_rare_offers,
    streak_lengths,     worst_streak,        cut_short_runs,       gap_lengths,
    worst_gap,          level_offer_moments, level_dead_moments,   level_short_moments,
    level_rare_moments, upgrade_choices,     upgrade_picks,        group_runs,
    group_taken_runs,   level_value,         value_frequencies,    highest_value,
    lowest_value,       source_choices,      source_empty_choices, source_offers,
    source_rare_offers, source_short_offers, source_drawn_cards,   source_rarity_cards};

}  // namespace series

/// The sums of no runs, with every series that this release counts.
Sums zero_sums(const Design& design);

/// Whether each series of sums from outside, such as a shard's, is one that this release knows and
/// has the length that the design gives it. They need not have every series.
bool sums_fit(const Design& design, const Sums& sums);

}  // namespace perksim
