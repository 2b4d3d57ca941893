#pragma once

#include <cstdint>
#include <span>
#include <string_view>

// The name and meaning of every metric. metric_table.cpp says how each is computed.

namespace perksim {

enum class MetricKind : std::uint8_t {
  rate,      ///< a fraction, shown as a percentage
  mean,      ///< an average over runs
  observed,  ///< a percentile, a minimum or a maximum, which has no standard error
};

/// What a metric is measured in, where its kind does not say enough.
enum class MetricUnit : std::uint8_t {
  plain,
  drought,  ///< choices in a row
  value,    ///< the designer's own unit, which may be of any size and below 0
  level,    ///< the level at which something happens, if it ever does
};

/// Goes up by one with each release that adds a metric or corrects a wrong result. A report records
/// it, so that `diff` can tell what the release did from what an edit did.
inline constexpr int results_revision = 2;

/// A metric, or a family of them such as `upgrade.ID.share`. Each is one constant below, and is
/// compared by address.
struct MetricDefinition {
  /// The name in reports. Words in capitals are placeholders: N is a level, the first
  /// of the others is the subject, such as an entry's id, and a second is a part of the subject.
  std::string_view pattern;
  MetricKind kind;
  std::string_view label;    ///< a few words for a table's row
  std::string_view meaning;  ///< what exactly is counted
  int first_revision = 1;    ///< the first `results_revision` that has it
  /// For the kind `observed`, the percentage of runs that stay within it: 0 for a minimum, and 100
  /// for a maximum.
  int percentile = 0;
  MetricUnit unit = MetricUnit::plain;

  /// Whether it is a minimum or a maximum, which goes further out the more runs are played.
  constexpr bool is_extreme() const {
    return kind == MetricKind::observed && (percentile == 0 || percentile == 100);
  }
  /// The percentiles of a drought have none, since they were released as a value alone.
  constexpr bool has_interval() const { return !is_extreme() && unit != MetricUnit::drought; }
};

/// Every definition below, in the order of a report.
std::span<const MetricDefinition* const> metric_definitions();

namespace metrics {

// clang-format off
inline constexpr MetricDefinition dead_offer_rate{
    "dead_offer_rate", MetricKind::rate, "offers with a dead card",
    "offers that hold a dead card, of all offers"};
inline constexpr MetricDefinition dead_card_rate{
    "dead_card_rate", MetricKind::rate, "dead cards",
    "dead cards, of all cards in offers"};
inline constexpr MetricDefinition dead_pick_rate{
    "dead_pick_rate", MetricKind::rate, "dead picks",
    "picks wasted on a dead card, of all picks"};
inline constexpr MetricDefinition duplicate_offer_rate{
    "duplicate_offer_rate", MetricKind::rate, "offers with a duplicate",
    "offers that hold one upgrade twice, of all offers"};
inline constexpr MetricDefinition short_offer_rate{
    "short_offer_rate", MetricKind::rate, "short offers",
    "offers whose drawn cards fall short of offer_size, of all offers"};
inline constexpr MetricDefinition empty_rate{
    "empty_rate", MetricKind::rate, "levels with nothing to offer",
    "levels that had nothing to offer, of all levels"};
inline constexpr MetricDefinition rare_offer_rate{
    "rare_offer_rate", MetricKind::rate, "offers with a rare",
    "offers that hold a rare card, of all offers"};
inline constexpr MetricDefinition rare_streak_mean{
    "rare_streak.mean", MetricKind::mean, "longest drought, average",
    "a run's longest row of choices without a rare, averaged"};
inline constexpr MetricDefinition rare_streak_p50{
    "rare_streak.p50", MetricKind::observed, "longest drought, half of runs",
    "the length that half of the runs stay within", 1, 50, MetricUnit::drought};
inline constexpr MetricDefinition rare_streak_p95{
    "rare_streak.p95", MetricKind::observed, "longest drought, 95% of runs",
    "the length that 95% of the runs stay within", 1, 95, MetricUnit::drought};
inline constexpr MetricDefinition rare_streak_p99{
    "rare_streak.p99", MetricKind::observed, "longest drought, 99% of runs",
    "the length that 99% of the runs stay within", 1, 99, MetricUnit::drought};
inline constexpr MetricDefinition rare_streak_max{
    "rare_streak.max", MetricKind::observed, "longest drought, worst run",
    "the longest such row in any run", 1, 100, MetricUnit::drought};
inline constexpr MetricDefinition synergy_card_rate{
    "synergy_card_rate", MetricKind::rate, "cards with synergy",
    "live cards with an owned tag, of all cards in offers"};
inline constexpr MetricDefinition synergy_pick_rate{
    "synergy_pick_rate", MetricKind::rate, "picks with synergy",
    "live picks that match an owned tag, of all picks"};
inline constexpr MetricDefinition repeat_card_rate{
    "repeat_card_rate", MetricKind::rate, "cards repeated from the last offer",
    "cards that the offer before held too, of all cards in offers"};
inline constexpr MetricDefinition rerolls_per_run{
    "rerolls_per_run", MetricKind::mean, "rerolls a run",
    "rerolls used in a run"};
inline constexpr MetricDefinition banishes_per_run{
    "banishes_per_run", MetricKind::mean, "banishes a run",
    "banishes used in a run"};
inline constexpr MetricDefinition skips_per_run{
    "skips_per_run", MetricKind::mean, "skips a run",
    "hands skipped in a run"};
inline constexpr MetricDefinition value_per_run{
    "value_per_run", MetricKind::mean, "value a run",
    "the value of every rank that a run picks or buys", 1, 0, MetricUnit::value};
inline constexpr MetricDefinition unspent_points_per_run{
    "unspent_points_per_run", MetricKind::mean, "points left over",
    "skill points in hand at the end"};
inline constexpr MetricDefinition dead_cause{
    "dead_cause.CAUSE", MetricKind::rate, "dead for this cause",
    "cards dead for this cause, of all cards in offers"};
inline constexpr MetricDefinition rarity_share{
    "rarity.R.share", MetricKind::rate, "share of drawn cards",
    "cards of this rarity, of all drawn cards in offers"};
inline constexpr MetricDefinition upgrade_share{
    "upgrade.ID.share", MetricKind::rate, "share of cards",
    "its cards, of all cards in offers"};
inline constexpr MetricDefinition upgrade_seen_rate{
    "upgrade.ID.seen_rate", MetricKind::rate, "seen",
    "runs that showed it at all, rerolls included"};
inline constexpr MetricDefinition upgrade_taken_rate{
    "upgrade.ID.taken_rate", MetricKind::rate, "taken",
    "runs that end owning it"};
inline constexpr MetricDefinition skill_taken_rate{
    "skill.ID.taken_rate", MetricKind::rate, "taken",
    "runs that end owning it"};
inline constexpr MetricDefinition build_done_rate{
    "build.ID.done_rate", MetricKind::rate, "done",
    "runs that end with the build done"};
inline constexpr MetricDefinition build_missing{
    "build.ID.missing.PART", MetricKind::rate, "missing",
    "runs that end without this item of the build"};
inline constexpr MetricDefinition level_dead_offer_rate{
    "level.N.dead_offer_rate", MetricKind::rate, "offers with a dead card",
    "dead_offer_rate at this level alone"};
inline constexpr MetricDefinition level_short_offer_rate{
    "level.N.short_offer_rate", MetricKind::rate, "short offers",
    "short_offer_rate at this level alone"};
inline constexpr MetricDefinition level_empty_rate{
    "level.N.empty_rate", MetricKind::rate, "nothing to offer",
    "empty_rate at this level alone"};
inline constexpr MetricDefinition level_rare_offer_rate{
    "level.N.rare_offer_rate", MetricKind::rate, "offers with a rare",
    "rare_offer_rate at this level alone"};
inline constexpr MetricDefinition level_rarity_share{
    "level.N.rarity.R.share", MetricKind::rate, "share of drawn cards",
    "rarity.R.share at this level alone"};
inline constexpr MetricDefinition level_build_done_rate{
    "level.N.build.ID.done_rate", MetricKind::rate, "done by then",
    "runs that have the build done by this level"};
inline constexpr MetricDefinition rare_gap_mean{
    "rare_gap.mean", MetricKind::mean, "longest wait for a rare, average",
    "a run's longest row of choices without a rare, with none skipped, averaged", 2};
inline constexpr MetricDefinition rare_gap_p50{
    "rare_gap.p50", MetricKind::observed, "longest wait for a rare, half of runs",
    "the length that half of the runs stay within", 2, 50, MetricUnit::drought};
inline constexpr MetricDefinition rare_gap_p95{
    "rare_gap.p95", MetricKind::observed, "longest wait for a rare, 95% of runs",
    "the length that 95% of the runs stay within", 2, 95, MetricUnit::drought};
inline constexpr MetricDefinition rare_gap_p99{
    "rare_gap.p99", MetricKind::observed, "longest wait for a rare, 99% of runs",
    "the length that 99% of the runs stay within", 2, 99, MetricUnit::drought};
inline constexpr MetricDefinition rare_gap_max{
    "rare_gap.max", MetricKind::observed, "longest wait for a rare, worst run",
    "the longest such row in any run", 2, 100, MetricUnit::drought};
inline constexpr MetricDefinition offers_per_run{
    "offers_per_run", MetricKind::mean, "offers a run",
    "hands that open in a run", 2};
inline constexpr MetricDefinition picks_per_run{
    "picks_per_run", MetricKind::mean, "picks a run",
    "cards picked in a run, dead ones too", 2};
inline constexpr MetricDefinition value_min{
    "value.min", MetricKind::observed, "value of the worst run",
    "the lowest value of any run", 2, 0, MetricUnit::value};
inline constexpr MetricDefinition value_p5{
    "value.p5", MetricKind::observed, "value of an unlucky run",
    "the value that the worst 5% of the runs stay within", 2, 5, MetricUnit::value};
inline constexpr MetricDefinition value_p50{
    "value.p50", MetricKind::observed, "value of a typical run",
    "the value that half of the runs stay within", 2, 50, MetricUnit::value};
inline constexpr MetricDefinition value_p95{
    "value.p95", MetricKind::observed, "value of a lucky run",
    "the value that 95% of the runs stay within", 2, 95, MetricUnit::value};
inline constexpr MetricDefinition value_max{
    "value.max", MetricKind::observed, "value of the best run",
    "the highest value of any run", 2, 100, MetricUnit::value};
inline constexpr MetricDefinition no_choice_rate{
    "no_choice_rate", MetricKind::rate, "offers with no real choice",
    "offers with under two different live cards, of those meant to hold two or more", 2};
inline constexpr MetricDefinition wanted_offer_rate{
    "wanted_offer_rate", MetricKind::rate, "offers with a wanted card",
    "offers that hold a card that the player wants, of all offers", 2};
inline constexpr MetricDefinition run_overlap{
    "run_overlap", MetricKind::rate, "upgrades that two runs share",
    "a run's upgrades that another run has too, of all its upgrades", 2};
inline constexpr MetricDefinition upgrade_pick_rate{
    "upgrade.ID.pick_rate", MetricKind::rate, "picked when shown",
    "choices in which it was picked, of those that showed it, rerolls included", 2};
inline constexpr MetricDefinition build_level_p50{
    "build.ID.level.p50", MetricKind::observed, "half of runs by",
    "the first level by which half of all runs have the build", 2, 50, MetricUnit::level};
inline constexpr MetricDefinition build_level_p90{
    "build.ID.level.p90", MetricKind::observed, "9 in 10 by",
    "the first level by which 90% of all runs have the build", 2, 90, MetricUnit::level};
inline constexpr MetricDefinition source_offers_per_run{
    "source.S.offers_per_run", MetricKind::mean, "offers a run",
    "hands that open in a run from this source", 2};
inline constexpr MetricDefinition source_rare_offer_rate{
    "source.S.rare_offer_rate", MetricKind::rate, "offers with a rare",
    "rare_offer_rate of this source alone", 2};
inline constexpr MetricDefinition source_short_offer_rate{
    "source.S.short_offer_rate", MetricKind::rate, "short offers",
    "short_offer_rate of this source alone", 2};
inline constexpr MetricDefinition source_empty_rate{
    "source.S.empty_rate", MetricKind::rate, "nothing to offer",
    "choices from this source that had nothing to offer, of all its choices", 2};
inline constexpr MetricDefinition source_rarity_share{
    "source.S.rarity.R.share", MetricKind::rate, "share of drawn cards",
    "rarity.R.share of this source alone", 2};
inline constexpr MetricDefinition level_value_mean{
    "level.N.value.mean", MetricKind::mean, "value so far",
    "the value of every rank picked or bought up to this level", 2, 0, MetricUnit::value};
inline constexpr MetricDefinition level_value_p5{
    "level.N.value.p5", MetricKind::observed, "value so far, unlucky run",
    "value.p5 at this level", 2, 5, MetricUnit::value};
inline constexpr MetricDefinition level_value_p95{
    "level.N.value.p95", MetricKind::observed, "value so far, lucky run",
    "value.p95 at this level", 2, 95, MetricUnit::value};
// clang-format on

}  // namespace metrics
}  // namespace perksim
