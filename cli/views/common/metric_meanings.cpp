#include "cli/views/common/metric_meanings.hpp"

#include <algorithm>
#include <array>

namespace perksim::cli {
namespace {

struct MetricMeasure {
  const MetricDefinition* definition;
  Measure measure;  ///< a rate needs no unit
};

constexpr std::string_view value_meaning =
    "the worth of all that a run picks or buys, added up. Unless the design gives values, a card "
    "counts 1 at the lowest rarity, 2 at the next and so on, and a skill 1";

constexpr auto metric_measures = std::to_array<MetricMeasure>({
    {&metrics::dead_offer_rate,
     {"the share of hands that hold a card that would do nothing if picked"}},
    {&metrics::dead_card_rate, {"the share of offered cards that would do nothing if picked"}},
    {&metrics::dead_pick_rate, {"the share of picks that were wasted on a card that did nothing"}},
    {&metrics::duplicate_offer_rate, {"the share of hands that hold the same upgrade twice"}},
    {&metrics::short_offer_rate, {"the share of hands that the pool could not fill with upgrades"}},
    {&metrics::empty_rate, {"the share of levels at which no card was left to offer"}},
    {&metrics::rare_offer_rate, {"the share of hands that hold at least one rare card"}},
    {&metrics::rare_streak_mean,
     {"a run's most choices in a row with no rare card, averaged over runs", "choices"}},
    {&metrics::rare_streak_p50,
     {"half of the runs never go more choices than this with no rare card", "choices"}},
    {&metrics::rare_streak_p95,
     {"95% of runs never go more choices than this with no rare card", "choices"}},
    {&metrics::rare_streak_p99,
     {"99% of runs never go more choices than this with no rare card", "choices"}},
    {&metrics::rare_streak_max,
     {"the most choices in a row with no rare card, in the unluckiest run", "choices"}},
    {&metrics::rare_gap_mean,
     {"a run's longest wait in choices, even those that could show no rare, averaged", "choices"}},
    {&metrics::rare_gap_p50,
     {"half of the runs never wait more choices than this, whatever the cause", "choices"}},
    {&metrics::rare_gap_p95,
     {"95% of runs never wait more choices than this, whatever the cause", "choices"}},
    {&metrics::rare_gap_p99,
     {"99% of runs never wait more choices than this, whatever the cause", "choices"}},
    {&metrics::rare_gap_max,
     {"the most choices that any run waited for a rare card, whatever the cause", "choices"}},
    {&metrics::synergy_card_rate,
     {"the share of offered cards that share a tag with something already owned"}},
    {&metrics::synergy_pick_rate,
     {"the share of picks that share a tag with something already owned"}},
    {&metrics::repeat_card_rate, {"the share of offered cards that were in the hand before too"}},
    {&metrics::rerolls_per_run,
     {"how often in a run the player swaps a hand for a new one", "times"}},
    {&metrics::banishes_per_run,
     {"how often in a run the player throws a card out of the pool", "times"}},
    {&metrics::skips_per_run, {"how often in a run the player takes nothing from a hand", "times"}},
    {&metrics::offers_per_run, {"how many hands a run is offered", "times"}},
    {&metrics::picks_per_run, {"how many cards a run picks, useful or not", "times"}},
    {&metrics::value_per_run, {value_meaning, "value"}},
    {&metrics::unspent_points_per_run,
     {"the skill points that a run ends with and has not spent", "points"}},
    {&metrics::dead_cause, {"the share of offered cards that would do nothing for this reason"}},
    {&metrics::rarity_share, {"the share of drawn cards that have this rarity"}},
    {&metrics::upgrade_share, {"the share of all offered cards that are this upgrade"}},
    {&metrics::upgrade_seen_rate, {"the share of runs in which it shows up at least once"}},
    {&metrics::upgrade_taken_rate, {"the share of runs that end up owning it"}},
    {&metrics::skill_taken_rate, {"the share of runs that end up owning it"}},
    {&metrics::build_done_rate, {"the share of runs that end with every part of the build"}},
    {&metrics::build_missing, {"the share of runs that end without this part of the build"}},
    {&metrics::level_dead_offer_rate,
     {"the share of a level's hands that hold a card that would do nothing"}},
    {&metrics::level_short_offer_rate,
     {"the share of a level's hands that the pool could not fill"}},
    {&metrics::level_empty_rate, {"the share of runs that have no card left to offer at a level"}},
    {&metrics::level_rare_offer_rate,
     {"the share of a level's hands that hold at least one rare card"}},
    {&metrics::level_rarity_share, {"the share of a level's drawn cards that have this rarity"}},
    {&metrics::level_build_done_rate,
     {"the share of runs that have every part of the build by a level"}},
    {&metrics::value_min,
     {"the lowest total worth of picks and skills that any run ended with", "value"}},
    {&metrics::value_p5,
     {"1 run in 20 ends with picks and skills worth this much or less", "value"}},
    {&metrics::value_p50,
     {"half of the runs end with picks and skills worth this much or less", "value"}},
    {&metrics::value_p95,
     {"only 1 run in 20 ends with picks and skills worth more than this", "value"}},
    {&metrics::value_max,
     {"the highest total worth of picks and skills that any run ended with", "value"}},
    {&metrics::level_value_mean,
     {"the worth of all that a run has picked or bought by a level, on average", "value"}},
    {&metrics::level_value_p5,
     {"1 run in 20 has picks and skills worth this much or less by a level", "value"}},
    {&metrics::level_value_p95,
     {"only 1 run in 20 has picks and skills worth more than this by a level", "value"}},
    {&metrics::no_choice_rate,
     {"the share of hands that give fewer than two different useful upgrades"}},
    {&metrics::wanted_offer_rate,
     {"the share of hands that hold a card that this player is after"}},
    {&metrics::run_overlap, {"the share of one run's upgrades that another run ends up with too"}},
    {&metrics::upgrade_pick_rate, {"how often the player picks it, of the choices that show it"}},
    {&metrics::build_level_p50,
     {"the first level by which half of all runs have the build", "level"}},
    {&metrics::build_level_p90,
     {"the first level by which 9 in 10 of all runs have the build", "level"}},
    {&metrics::source_offers_per_run, {"how many hands a run gets from this source", "times"}},
    {&metrics::source_rare_offer_rate,
     {"the share of the source's hands that hold at least one rare card"}},
    {&metrics::source_short_offer_rate,
     {"the share of the source's hands that could not be filled with upgrades"}},
    {&metrics::source_empty_rate,
     {"the share of the source's choices that had no card left to show"}},
    {&metrics::source_rarity_share,
     {"the share of the source's drawn cards that have this rarity"}},
});

}  // namespace

Measure measure_of(const MetricId& id) {
  const MetricDefinition& definition = id.definition();
  const auto* row = std::ranges::find(metric_measures, &definition, &MetricMeasure::definition);
  Measure measure =
      row != metric_measures.end() ? row->measure : Measure{definition.meaning, definition.pattern};
  if (definition.kind == MetricKind::rate) measure.unit = "%";
  return measure;
}

}  // namespace perksim::cli
