#include "sim/stats/metric_table.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "sim/design/run_limits.hpp"
#include "sim/design/schedule.hpp"
#include "sim/design/used_rules.hpp"
#include "sim/rules/game_state.hpp"
#include "sim/stats/estimate.hpp"
#include "sim/stats/percentile_metrics.hpp"

namespace perksim {
namespace {

/// What a design must have for a metric to mean something.
enum class Needs : std::uint8_t { nothing, upgrades, rare_cards, skills, uneven_rewards };

struct MetricRow {
  const MetricDefinition& definition;
  Needs needs;
  /// Adds the metric, or one for each entry, rarity or level if it is a family.
  void (*add)(MetricBuilder&, const MetricDefinition&);
};

bool has_one_pick_a_level(const Design& design) {
  for (SourceIndex source{0}; source < design.sources.size(); ++source) {
    if (picks_of(design, source) > 1) return false;
  }
  return has_one_choice_a_level(design);
}

bool has(const MetricBuilder& out, Needs needs) {
  switch (needs) {
    case Needs::nothing: return true;
    case Needs::upgrades: return out.design.upgrade_count > 0;
    case Needs::skills: return out.design.skill_count() > 0;
    case Needs::uneven_rewards:
      return out.design.upgrade_count > 0 && !has_one_pick_a_level(out.design);
    case Needs::rare_cards: break;
  }
  return out.design.rare_tier != none && out.total(Quantity::offers).x > 0;
}

template <Quantity Counted>
void quantity(MetricBuilder& out, const MetricDefinition& metric) {
  out.add_quantity(metric, Counted);
}

void dead_causes(MetricBuilder& out, const MetricDefinition& metric) {
  const bool has_replacements = uses_replaces(out.design);
  for (std::size_t index = 1; index < dead_cause_names.size(); ++index) {
    const auto cause = static_cast<DeadCause>(index);
    if (cause == DeadCause::replaced && !has_replacements) continue;
    out.add_quantity({metric, dead_cause_names[index]}, cards_dead_by(cause));
  }
}

void rarity_shares(MetricBuilder& out, const MetricDefinition& metric) {
  const auto& cards = out.read(series::rarity_cards);
  const auto& drawn = out.total(Quantity::drawn_cards);
  for (RarityIndex rarity{0}; rarity < cards.size(); ++rarity) {
    out.add_rate({metric, out.design.rarities[rarity].id}, cards[rarity], drawn);
  }
}

void upgrade_shares(MetricBuilder& out, const MetricDefinition& metric) {
  const auto& cards = out.read(series::upgrade_cards);
  const auto& all_cards = out.total(Quantity::cards);
  for (EntryIndex upgrade{0}; upgrade < cards.size(); ++upgrade) {
    out.add_rate({metric, out.design.entries[upgrade].id}, cards[upgrade], all_cards);
  }
}

/// For each upgrade, or with `Skills` for each skill, the share of runs that a series counts.
template <const CountSeries& Counted, bool Skills = false>
void entry_runs(MetricBuilder& out, const MetricDefinition& metric) {
  const auto& runs = out.read(Counted);
  for (EntryIndex entry{0}; entry < runs.size(); ++entry) {
    if (out.design.entries[entry].is_skill != Skills) continue;
    out.add_share_of_runs({metric, out.design.entries[entry].id}, runs[entry], out.runs());
  }
}

void builds_done(MetricBuilder& out, const MetricDefinition& metric) {
  auto by_level = out.read(series::build_done_runs).begin();
  for (const Build& build : out.design.builds) {
    const Int128 done = std::accumulate(by_level, by_level + out.design.levels, Int128{0});
    out.add_share_of_runs({metric, build.id}, done, out.runs());
    by_level += out.design.levels;
  }
}

void parts_missing(MetricBuilder& out, const MetricDefinition& metric) {
  auto by_part = out.read(series::part_missing_runs).begin();
  for (const Build& build : out.design.builds) {
    for (std::size_t part = 0; part < build.labels.size(); ++part) {
      const auto earlier = std::span(build.labels).first(part);
      if (std::ranges::count(earlier, build.labels[part]) > 0) continue;  // names must be unique
      out.add_share_of_runs({metric, build.id, build.labels[part]}, by_part[part], out.runs());
    }
    by_part += std::ssize(build.requirement.parts);
  }
}

void empty_levels(MetricBuilder& out, const MetricDefinition& metric) {
  const auto& empty = out.read(series::level_empty_runs);
  for (Level level = 1; level <= out.design.levels; ++level) {
    out.add_share_of_runs({metric, level}, empty[level - 1], out.runs());
  }
}

/// At each level, the share of its offers that a series counts. With one choice a level, an offer
/// is a run that was not empty there.
template <const CountSeries& Counted, const MomentSeries& OfManyChoices>
void level_offers(MetricBuilder& out, const MetricDefinition& metric) {
  if (per::level_of_many_choices(out.design) > 0) {
    const auto& counted = out.read(OfManyChoices);
    const auto& all = out.read(series::level_offer_moments);
    for (Level level = 1; level <= out.design.levels; ++level) {
      out.add_rate({metric, level}, counted[level - 1], all[level - 1]);
    }
    return;
  }
  const auto& offers = out.read(Counted);
  const auto& empty = out.read(series::level_empty_runs);
  for (Level level = 1; level <= out.design.levels; ++level) {
    out.add_share_of_runs({metric, level}, offers[level - 1], out.runs() - empty[level - 1]);
  }
}

void level_rarity_shares(MetricBuilder& out, const MetricDefinition& metric) {
  const auto& cards = out.read(series::level_rarity_cards);
  const auto& drawn = out.read(series::level_drawn_cards);
  const std::size_t rarities = out.design.rarities.size();
  for (RarityIndex rarity{0}; rarity < rarities; ++rarity) {
    for (Level level = 1; level <= out.design.levels; ++level) {
      out.add_rate({metric, level, out.design.rarities[rarity].id},
                   cards[(level - 1) * rarities + rarity], drawn[level - 1]);
    }
  }
}

void level_builds_done(MetricBuilder& out, const MetricDefinition& metric) {
  auto by_level = out.read(series::build_done_runs).begin();
  for (const Build& build : out.design.builds) {
    Int128 done = 0;
    for (Level level = 1; level <= out.design.levels; ++level) {
      done += *by_level++;
      out.add_share_of_runs({metric, level, build.id}, done, out.runs());
    }
  }
}

void overlap(MetricBuilder& out, const MetricDefinition& /*metric*/) {
  const auto& taken = out.read(series::group_taken_runs);
  if (std::ranges::all_of(taken, [](Int128 runs) { return runs == 0; })) return;
  out.metrics.push_back(estimate_overlap(out.read(series::group_runs), taken));
}

void pick_rates(MetricBuilder& out, const MetricDefinition& metric) {
  const auto& picks = out.read(series::upgrade_picks);
  const auto& choices = out.read(series::upgrade_choices);
  for (EntryIndex upgrade{0}; upgrade < picks.size(); ++upgrade) {
    out.add_expected_rate({metric, out.design.entries[upgrade].id}, picks[upgrade],
                          choices[upgrade]);
  }
}

void source_offer_counts(MetricBuilder& out, const MetricDefinition& metric) {
  const auto& offers = out.read(series::source_offers);
  const Bounds bounds = bounds_of(out.design, Quantity::offers);
  for (SourceIndex source{0}; source < offers.size(); ++source) {
    out.metrics.push_back(estimate_mean({metric, out.design.sources[source].id}, offers[source],
                                        out.runs(), 1, bounds));
  }
}

template <const MomentSeries& Counted, const MomentSeries& OutOf>
void source_rates(MetricBuilder& out, const MetricDefinition& metric) {
  const auto& counted = out.read(Counted);
  const auto& all = out.read(OutOf);
  for (SourceIndex source{0}; source < counted.size(); ++source) {
    out.add_expected_rate({metric, out.design.sources[source].id}, counted[source], all[source]);
  }
}

void source_rarity_shares(MetricBuilder& out, const MetricDefinition& metric) {
  const auto& drawn = out.read(series::source_drawn_cards);
  auto cards = out.read(series::source_rarity_cards).begin();
  for (SourceIndex source{0}; source < drawn.size(); ++source) {
    for (const Rarity& rarity : out.design.rarities) {
      out.add_expected_rate({metric, out.design.sources[source].id, rarity.id}, *cards++,
                            drawn[source]);
    }
  }
}

void level_value_means(MetricBuilder& out, const MetricDefinition& metric) {
  const auto& values = out.read(series::level_value);
  for (Level level = 1; level <= out.design.levels; ++level) {
    out.metrics.push_back(estimate_mean({metric, level}, values[level - 1], out.runs(),
                                        millionths_per_unit, out.value_bounds()));
  }
}

/// In the order of a report. A new row goes last, so that the columns of a sweep's CSV stay put.
constexpr auto metric_rows = std::to_array<MetricRow>({
    {metrics::dead_offer_rate, Needs::upgrades, quantity<Quantity::dead_offers>},
    {metrics::dead_card_rate, Needs::upgrades, quantity<Quantity::dead_cards>},
    {metrics::dead_pick_rate, Needs::upgrades, quantity<Quantity::dead_picks>},
    {metrics::duplicate_offer_rate, Needs::upgrades, quantity<Quantity::duplicate_offers>},
    {metrics::short_offer_rate, Needs::upgrades, quantity<Quantity::short_offers>},
    {metrics::empty_rate, Needs::upgrades, quantity<Quantity::empty_levels>},
    {metrics::rare_offer_rate, Needs::rare_cards, quantity<Quantity::rare_offers>},
    {metrics::rare_streak_mean, Needs::rare_cards, quantity<Quantity::longest_streak>},
    {metrics::rare_streak_p50, Needs::rare_cards, add_streak_percentile},
    {metrics::rare_streak_p95, Needs::rare_cards, add_streak_percentile},
    {metrics::rare_streak_p99, Needs::rare_cards, add_streak_percentile},
    {metrics::rare_streak_max, Needs::rare_cards, add_streak_percentile},
    {metrics::synergy_card_rate, Needs::upgrades, quantity<Quantity::synergy_cards>},
    {metrics::synergy_pick_rate, Needs::upgrades, quantity<Quantity::synergy_picks>},
    {metrics::repeat_card_rate, Needs::upgrades, quantity<Quantity::repeat_cards>},
    {metrics::rerolls_per_run, Needs::upgrades, quantity<Quantity::rerolls>},
    {metrics::banishes_per_run, Needs::upgrades, quantity<Quantity::banishes>},
    {metrics::skips_per_run, Needs::upgrades, quantity<Quantity::skips>},
    {metrics::value_per_run, Needs::nothing, quantity<Quantity::value>},
    {metrics::unspent_points_per_run, Needs::skills, quantity<Quantity::unspent_points>},
    {metrics::dead_cause, Needs::upgrades, dead_causes},
    {metrics::rarity_share, Needs::upgrades, rarity_shares},
    {metrics::upgrade_share, Needs::upgrades, upgrade_shares},
    {metrics::upgrade_seen_rate, Needs::upgrades, entry_runs<series::seen_runs>},
    {metrics::upgrade_taken_rate, Needs::upgrades, entry_runs<series::taken_runs>},
    {metrics::skill_taken_rate, Needs::skills, entry_runs<series::taken_runs, true>},
    {metrics::build_done_rate, Needs::nothing, builds_done},
    {metrics::build_missing, Needs::nothing, parts_missing},
    {metrics::level_dead_offer_rate, Needs::upgrades,
     level_offers<series::level_dead_offers, series::level_dead_moments>},
    {metrics::level_short_offer_rate, Needs::upgrades,
     level_offers<series::level_short_offers, series::level_short_moments>},
    {metrics::level_empty_rate, Needs::upgrades, empty_levels},
    {metrics::level_rare_offer_rate, Needs::rare_cards,
     level_offers<series::level_rare_offers, series::level_rare_moments>},
    {metrics::level_rarity_share, Needs::upgrades, level_rarity_shares},
    {metrics::level_build_done_rate, Needs::nothing, level_builds_done},
    {metrics::rare_gap_mean, Needs::rare_cards, quantity<Quantity::longest_gap>},
    {metrics::rare_gap_p50, Needs::rare_cards, add_gap_percentile},
    {metrics::rare_gap_p95, Needs::rare_cards, add_gap_percentile},
    {metrics::rare_gap_p99, Needs::rare_cards, add_gap_percentile},
    {metrics::rare_gap_max, Needs::rare_cards, add_gap_percentile},
    {metrics::offers_per_run, Needs::uneven_rewards, quantity<Quantity::offers>},
    {metrics::picks_per_run, Needs::uneven_rewards, quantity<Quantity::picks>},
    {metrics::value_min, Needs::nothing, add_value_percentile},
    {metrics::value_p5, Needs::nothing, add_value_percentile},
    {metrics::value_p50, Needs::nothing, add_value_percentile},
    {metrics::value_p95, Needs::nothing, add_value_percentile},
    {metrics::value_max, Needs::nothing, add_value_percentile},
    {metrics::no_choice_rate, Needs::upgrades, quantity<Quantity::no_choice_offers>},
    {metrics::wanted_offer_rate, Needs::upgrades, quantity<Quantity::wanted_offers>},
    {metrics::run_overlap, Needs::upgrades, overlap},
    {metrics::upgrade_pick_rate, Needs::upgrades, pick_rates},
    {metrics::build_level_p50, Needs::nothing, add_build_percentiles},
    {metrics::build_level_p90, Needs::nothing, add_build_percentiles},
    {metrics::source_offers_per_run, Needs::upgrades, source_offer_counts},
    {metrics::source_rare_offer_rate, Needs::rare_cards,
     source_rates<series::source_rare_offers, series::source_offers>},
    {metrics::source_short_offer_rate, Needs::upgrades,
     source_rates<series::source_short_offers, series::source_offers>},
    {metrics::source_empty_rate, Needs::upgrades,
     source_rates<series::source_empty_choices, series::source_choices>},
    {metrics::source_rarity_share, Needs::upgrades, source_rarity_shares},
    {metrics::level_value_mean, Needs::nothing, level_value_means},
    {metrics::level_value_p5, Needs::nothing, add_level_value_percentiles},
    {metrics::level_value_p95, Needs::nothing, add_level_value_percentiles},
});

}  // namespace

void add_all_metrics(MetricBuilder& out) {
  for (const MetricRow& row : metric_rows) {
    const std::size_t before = out.metrics.size();
    try {
      if (has(out, row.needs)) row.add(out, row.definition);
    } catch (const MetricBuilder::MissingSeries&) {
      out.metrics.resize(before);
    }
  }
}

std::span<const MetricDefinition* const> metric_definitions() {
  static constexpr auto definitions = [] {
    std::array<const MetricDefinition*, metric_rows.size()> all{};
    for (std::size_t row = 0; row < all.size(); ++row) all[row] = &metric_rows[row].definition;
    return all;
  }();
  return definitions;
}

}  // namespace perksim
