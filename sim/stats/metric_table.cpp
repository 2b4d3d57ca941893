#include "sim/stats/metric_table.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "sim/rules/situation.hpp"
#include "sim/stats/measure.hpp"

namespace perksim {
namespace {

/// What a design must have for a metric to mean something.
enum class Needs : std::uint8_t { nothing, upgrades, rare_cards, skills };

struct MetricRow {
  const MetricDefinition& definition;
  Needs needs;
  void (*write)(Sheet&, const MetricDefinition& metric);
};

bool has(const Sheet& sheet, Needs needs) {
  switch (needs) {
    case Needs::nothing: return true;
    case Needs::upgrades: return sheet.design.upgrade_count > 0;
    case Needs::skills: return sheet.design.skill_count() > 0;
    case Needs::rare_cards: break;
  }
  return sheet.design.rare_tier != none && sheet.total(Quantity::offers).x > 0;
}

template <Quantity Counted>
void quantity(Sheet& sheet, const MetricDefinition& metric) {
  sheet.add_quantity(metric, Counted);
}

void dead_causes(Sheet& sheet, const MetricDefinition& metric) {
  for (std::size_t cause = 1; cause < dead_names.size(); ++cause) {
    const auto counted = static_cast<Quantity>(index_of(Quantity::maxed_cards) + cause - 1);
    sheet.add_quantity(MetricId(metric, dead_names[cause]), counted);
  }
}

template <int Percent>
void streak_percentile(Sheet& sheet, const MetricDefinition& metric) {
  std::size_t length = 0;
  for (std::uint64_t within = 0; length < sheet.sums.rare_streaks.size(); ++length) {
    within += sheet.sums.rare_streaks[length];
    if (within * 100 >= sheet.sums.runs * Percent) break;
  }
  const auto value = static_cast<double>(length);
  Metric& added = sheet.metrics.emplace_back(Metric{metric, value, 0, value, value});
  if (Percent == 100)
    added.run = Peak::unpack(sheet.sums.peaks[index_of(Quantity::longest_streak)]).run;
}

void rarity_shares(Sheet& sheet, const MetricDefinition& metric) {
  for (RarityIndex rarity = 0; rarity < sheet.design.rarities.size(); ++rarity) {
    sheet.add_rate(MetricId(metric, sheet.design.rarities[rarity].id),
                   sheet.moments(sheet.layout.rarity(rarity)), sheet.total(Quantity::drawn_cards));
  }
}

void upgrade_shares(Sheet& sheet, const MetricDefinition& metric) {
  for (EntryIndex upgrade = 0; upgrade < sheet.design.upgrade_count; ++upgrade) {
    sheet.add_rate(MetricId(metric, sheet.design.entries[upgrade].id),
                   sheet.moments(sheet.layout.cards_of(upgrade)), sheet.total(Quantity::cards));
  }
}

template <bool Skills, std::size_t (Layout::*Cell)(EntryIndex) const>
void entry_runs(Sheet& sheet, const MetricDefinition& metric) {
  for (EntryIndex entry = 0; entry < sheet.design.entry_count(); ++entry) {
    if (sheet.design.entries[entry].is_skill != Skills) continue;
    sheet.add_share_of_runs(MetricId(metric, sheet.design.entries[entry].id),
                            sheet.sums.cells[(sheet.layout.*Cell)(entry)], sheet.sums.runs);
  }
}

void builds_done(Sheet& sheet, const MetricDefinition& metric) {
  for (BuildIndex build = 0; build < sheet.design.builds.size(); ++build) {
    const Int128* by_level = &sheet.sums.cells[sheet.layout.done_at(build, 1)];
    const Int128 done = std::accumulate(by_level, by_level + sheet.design.levels, Int128{0});
    sheet.add_share_of_runs(MetricId(metric, sheet.design.builds[build].id), done, sheet.sums.runs);
  }
}

void parts_missing(Sheet& sheet, const MetricDefinition& metric) {
  for (BuildIndex index = 0; index < sheet.design.builds.size(); ++index) {
    const Build& build = sheet.design.builds[index];
    for (std::size_t part = 0; part < build.labels.size(); ++part) {
      const auto earlier = std::span(build.labels).first(part);
      if (std::ranges::count(earlier, build.labels[part]) > 0) continue;  // a name stands once
      sheet.add_share_of_runs(MetricId(metric, build.id, build.labels[part]),
                              sheet.sums.cells[sheet.layout.missing(index, part)], sheet.sums.runs);
    }
  }
}

template <LevelFact Fact>
void level_facts(Sheet& sheet, const MetricDefinition& metric) {
  for (Level level = 1; level <= sheet.design.levels; ++level) {
    const Int128 empty = sheet.sums.cells[sheet.layout.fact_at(level, LevelFact::empty)];
    sheet.add_share_of_runs(MetricId(metric, level),
                            sheet.sums.cells[sheet.layout.fact_at(level, Fact)],
                            sheet.sums.runs - (Fact == LevelFact::empty ? 0 : empty));
  }
}

void level_rarity_shares(Sheet& sheet, const MetricDefinition& metric) {
  for (RarityIndex rarity = 0; rarity < sheet.design.rarities.size(); ++rarity) {
    for (Level level = 1; level <= sheet.design.levels; ++level) {
      sheet.add_rate(MetricId(metric, level, sheet.design.rarities[rarity].id),
                     sheet.moments(sheet.layout.rarity_at(level, rarity)),
                     sheet.moments(sheet.layout.drawn_at(level)));
    }
  }
}

void level_builds_done(Sheet& sheet, const MetricDefinition& metric) {
  for (BuildIndex build = 0; build < sheet.design.builds.size(); ++build) {
    Int128 done = 0;
    for (Level level = 1; level <= sheet.design.levels; ++level) {
      done += sheet.sums.cells[sheet.layout.done_at(build, level)];
      sheet.add_share_of_runs(MetricId(metric, level, sheet.design.builds[build].id), done,
                              sheet.sums.runs);
    }
  }
}

constexpr auto metric_rows = std::to_array<MetricRow>({
    {metrics::dead_offer_rate, Needs::upgrades, quantity<Quantity::dead_offers>},
    {metrics::dead_card_rate, Needs::upgrades, quantity<Quantity::dead_cards>},
    {metrics::dead_pick_rate, Needs::upgrades, quantity<Quantity::dead_picks>},
    {metrics::duplicate_offer_rate, Needs::upgrades, quantity<Quantity::duplicate_offers>},
    {metrics::short_offer_rate, Needs::upgrades, quantity<Quantity::short_offers>},
    {metrics::empty_rate, Needs::upgrades, quantity<Quantity::empty_levels>},
    {metrics::rare_offer_rate, Needs::rare_cards, quantity<Quantity::rare_offers>},
    {metrics::rare_streak_mean, Needs::rare_cards, quantity<Quantity::longest_streak>},
    {metrics::rare_streak_p50, Needs::rare_cards, streak_percentile<50>},
    {metrics::rare_streak_p95, Needs::rare_cards, streak_percentile<95>},
    {metrics::rare_streak_p99, Needs::rare_cards, streak_percentile<99>},
    {metrics::rare_streak_max, Needs::rare_cards, streak_percentile<100>},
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
    {metrics::upgrade_seen_rate, Needs::upgrades, entry_runs<false, &Layout::seen>},
    {metrics::upgrade_taken_rate, Needs::upgrades, entry_runs<false, &Layout::taken>},
    {metrics::skill_taken_rate, Needs::skills, entry_runs<true, &Layout::taken>},
    {metrics::build_done_rate, Needs::nothing, builds_done},
    {metrics::build_missing, Needs::nothing, parts_missing},
    {metrics::level_dead_offer_rate, Needs::upgrades, level_facts<LevelFact::dead_offer>},
    {metrics::level_short_offer_rate, Needs::upgrades, level_facts<LevelFact::short_offer>},
    {metrics::level_empty_rate, Needs::upgrades, level_facts<LevelFact::empty>},
    {metrics::level_rare_offer_rate, Needs::rare_cards, level_facts<LevelFact::rare_offer>},
    {metrics::level_rarity_share, Needs::upgrades, level_rarity_shares},
    {metrics::level_build_done_rate, Needs::nothing, level_builds_done},
});

}  // namespace

void write_metrics(Sheet& sheet) {
  for (const MetricRow& row : metric_rows) {
    if (has(sheet, row.needs)) row.write(sheet, row.definition);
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
