#include "sim/stats/metric_table.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include <fmt/core.h>

#include "sim/rules/situation.hpp"
#include "sim/stats/measure.hpp"

namespace perksim {
namespace {

using Kind = Metric::Kind;
using Text = std::string_view;

/// What a design must have for a metric to mean something.
enum class Needs : std::uint8_t { nothing, upgrades, rare_cards, skills };

struct MetricRow {
  MetricDefinition definition;
  Needs needs;
  void (*write)(Sheet&, Text pattern);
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

/// The pattern with its word in capitals replaced by a name of the design's.
std::string fill(Text pattern, Text word, Text with) {
  return std::string(pattern).replace(pattern.find(word), word.size(), with);
}

template <Quantity Counted>
void quantity(Sheet& sheet, Text name) {
  sheet.add_quantity(name, Counted);
}

void dead_causes(Sheet& sheet, Text pattern) {
  for (std::size_t cause = 1; cause < dead_names.size(); ++cause) {
    const auto counted = static_cast<Quantity>(index_of(Quantity::maxed_cards) + cause - 1);
    sheet.add_quantity(fill(pattern, "CAUSE", dead_names[cause]), counted);
  }
}

template <int Percent>
void streak_percentile(Sheet& sheet, Text name) {
  std::size_t length = 0;
  for (std::uint64_t within = 0; length < sheet.sums.rare_streaks.size(); ++length) {
    within += sheet.sums.rare_streaks[length];
    if (within * 100 >= sheet.sums.runs * Percent) break;
  }
  const auto value = static_cast<double>(length);
  Metric& metric =
      sheet.metrics.emplace_back(Metric{std::string(name), Kind::observed, value, 0, value, value});
  if (Percent == 100)
    metric.run = Peak::unpack(sheet.sums.peaks[index_of(Quantity::longest_streak)]).run;
}

void rarity_shares(Sheet& sheet, Text pattern) {
  for (RarityIndex rarity = 0; rarity < sheet.design.rarities.size(); ++rarity) {
    sheet.add_rate(fill(pattern, "R", sheet.design.rarities[rarity].id),
                   sheet.moments(sheet.layout.rarity(rarity)), sheet.total(Quantity::drawn_cards));
  }
}

void upgrade_shares(Sheet& sheet, Text pattern) {
  for (EntryIndex upgrade = 0; upgrade < sheet.design.upgrade_count; ++upgrade) {
    sheet.add_rate(fill(pattern, "ID", sheet.design.entries[upgrade].id),
                   sheet.moments(sheet.layout.cards_of(upgrade)), sheet.total(Quantity::cards));
  }
}

template <bool Skills, std::size_t (Layout::*Cell)(EntryIndex) const>
void entry_runs(Sheet& sheet, Text pattern) {
  for (EntryIndex entry = 0; entry < sheet.design.entry_count(); ++entry) {
    if (sheet.design.entries[entry].is_skill != Skills) continue;
    sheet.add_share_of_runs(fill(pattern, "ID", sheet.design.entries[entry].id),
                            sheet.sums.cells[(sheet.layout.*Cell)(entry)], sheet.sums.runs);
  }
}

void builds_done(Sheet& sheet, Text pattern) {
  for (BuildIndex build = 0; build < sheet.design.builds.size(); ++build) {
    const Wide* by_level = &sheet.sums.cells[sheet.layout.done_at(build, 1)];
    const Wide done = std::accumulate(by_level, by_level + sheet.design.levels, Wide{0});
    sheet.add_share_of_runs(fill(pattern, "ID", sheet.design.builds[build].id), done,
                            sheet.sums.runs);
  }
}

void parts_missing(Sheet& sheet, Text /*pattern*/) {
  for (BuildIndex index = 0; index < sheet.design.builds.size(); ++index) {
    const Build& build = sheet.design.builds[index];
    for (std::size_t part = 0; part < build.labels.size(); ++part) {
      const auto earlier = std::span(build.labels).first(part);
      if (std::ranges::count(earlier, build.labels[part]) > 0) continue;  // a name stands once
      sheet.add_share_of_runs(fmt::format("build.{}.missing.{}", build.id, build.labels[part]),
                              sheet.sums.cells[sheet.layout.missing(index, part)], sheet.sums.runs);
    }
  }
}

template <LevelFact Fact>
void level_facts(Sheet& sheet, Text pattern) {
  for (Level level = 1; level <= sheet.design.levels; ++level) {
    const Wide empty = sheet.sums.cells[sheet.layout.fact_at(level, LevelFact::empty)];
    sheet.add_share_of_runs(fill(pattern, "N", std::to_string(level)),
                            sheet.sums.cells[sheet.layout.fact_at(level, Fact)],
                            sheet.sums.runs - (Fact == LevelFact::empty ? 0 : empty));
  }
}

void level_rarity_shares(Sheet& sheet, Text /*pattern*/) {
  for (RarityIndex rarity = 0; rarity < sheet.design.rarities.size(); ++rarity) {
    for (Level level = 1; level <= sheet.design.levels; ++level) {
      sheet.add_rate(
          fmt::format("level.{}.rarity.{}.share", level, sheet.design.rarities[rarity].id),
          sheet.moments(sheet.layout.rarity_at(level, rarity)),
          sheet.moments(sheet.layout.drawn_at(level)));
    }
  }
}

void level_builds_done(Sheet& sheet, Text /*pattern*/) {
  for (BuildIndex build = 0; build < sheet.design.builds.size(); ++build) {
    Wide done = 0;
    for (Level level = 1; level <= sheet.design.levels; ++level) {
      done += sheet.sums.cells[sheet.layout.done_at(build, level)];
      sheet.add_share_of_runs(
          fmt::format("level.{}.build.{}.done_rate", level, sheet.design.builds[build].id), done,
          sheet.sums.runs);
    }
  }
}

// clang-format off
constexpr auto metric_rows = std::to_array<MetricRow>({
    {{"dead_offer_rate", Kind::rate, "offers with a dead card",
      "offers that hold a dead card, of all offers"},
     Needs::upgrades, quantity<Quantity::dead_offers>},
    {{"dead_card_rate", Kind::rate, "dead cards",
      "dead cards, of all cards in offers"},
     Needs::upgrades, quantity<Quantity::dead_cards>},
    {{"dead_pick_rate", Kind::rate, "dead picks",
      "picks wasted on a dead card, of all picks"},
     Needs::upgrades, quantity<Quantity::dead_picks>},
    {{"duplicate_offer_rate", Kind::rate, "offers with a duplicate",
      "offers that hold one upgrade twice, of all offers"},
     Needs::upgrades, quantity<Quantity::duplicate_offers>},
    {{"short_offer_rate", Kind::rate, "short offers",
      "offers whose drawn cards fall short of offer_size, of all offers"},
     Needs::upgrades, quantity<Quantity::short_offers>},
    {{"empty_rate", Kind::rate, "levels with nothing to offer",
      "levels that had nothing to offer, of all levels"},
     Needs::upgrades, quantity<Quantity::empty_levels>},
    {{"rare_offer_rate", Kind::rate, "offers with a rare",
      "offers that hold a rare card, of all offers"},
     Needs::rare_cards, quantity<Quantity::rare_offers>},
    {{"rare_streak.mean", Kind::mean, "longest drought, average",
      "a run's longest row of choices without a rare, averaged"},
     Needs::rare_cards, quantity<Quantity::longest_streak>},
    {{"rare_streak.p50", Kind::observed, "longest drought, half of runs",
      "the length that half of the runs stay within"},
     Needs::rare_cards, streak_percentile<50>},
    {{"rare_streak.p95", Kind::observed, "longest drought, 95% of runs",
      "the length that 95% of the runs stay within"},
     Needs::rare_cards, streak_percentile<95>},
    {{"rare_streak.p99", Kind::observed, "longest drought, 99% of runs",
      "the length that 99% of the runs stay within"},
     Needs::rare_cards, streak_percentile<99>},
    {{"rare_streak.max", Kind::observed, "longest drought, worst run",
      "the longest such row in any run"},
     Needs::rare_cards, streak_percentile<100>},
    {{"synergy_card_rate", Kind::rate, "cards with synergy",
      "live cards with an owned tag, of all cards in offers"},
     Needs::upgrades, quantity<Quantity::synergy_cards>},
    {{"synergy_pick_rate", Kind::rate, "picks with synergy",
      "live picks that match an owned tag, of all picks"},
     Needs::upgrades, quantity<Quantity::synergy_picks>},
    {{"repeat_card_rate", Kind::rate, "cards repeated from the last offer",
      "cards that the offer before held too, of all cards in offers"},
     Needs::upgrades, quantity<Quantity::repeat_cards>},
    {{"rerolls_per_run", Kind::mean, "rerolls a run",
      "rerolls used in a run"},
     Needs::upgrades, quantity<Quantity::rerolls>},
    {{"banishes_per_run", Kind::mean, "banishes a run",
      "banishes used in a run"},
     Needs::upgrades, quantity<Quantity::banishes>},
    {{"skips_per_run", Kind::mean, "skips a run",
      "hands skipped in a run"},
     Needs::upgrades, quantity<Quantity::skips>},
    {{"value_per_run", Kind::mean, "value a run",
      "the value of every rank that a run picks or buys"},
     Needs::nothing, quantity<Quantity::value>},
    {{"unspent_points_per_run", Kind::mean, "points left over",
      "skill points in hand at the end"},
     Needs::skills, quantity<Quantity::unspent_points>},
    {{"dead_cause.CAUSE", Kind::rate, "dead for this cause",
      "cards dead for this cause, of all cards in offers"},
     Needs::upgrades, dead_causes},
    {{"rarity.R.share", Kind::rate, "share of drawn cards",
      "cards of this rarity, of all drawn cards in offers"},
     Needs::upgrades, rarity_shares},
    {{"upgrade.ID.share", Kind::rate, "share of cards",
      "its cards, of all cards in offers"},
     Needs::upgrades, upgrade_shares},
    {{"upgrade.ID.seen_rate", Kind::rate, "seen",
      "runs that showed it at all, rerolls included"},
     Needs::upgrades, entry_runs<false, &Layout::seen>},
    {{"upgrade.ID.taken_rate", Kind::rate, "taken",
      "runs that end owning it"},
     Needs::upgrades, entry_runs<false, &Layout::taken>},
    {{"skill.ID.taken_rate", Kind::rate, "taken",
      "runs that end owning it"},
     Needs::skills, entry_runs<true, &Layout::taken>},
    {{"build.ID.done_rate", Kind::rate, "done",
      "runs that end with the build done"},
     Needs::nothing, builds_done},
    {{"build.ID.missing.PART", Kind::rate, "missing",
      "runs that end without this item of the build"},
     Needs::nothing, parts_missing},
    {{"level.N.dead_offer_rate", Kind::rate, "offers with a dead card",
      "dead_offer_rate at this level alone"},
     Needs::upgrades, level_facts<LevelFact::dead_offer>},
    {{"level.N.short_offer_rate", Kind::rate, "short offers",
      "short_offer_rate at this level alone"},
     Needs::upgrades, level_facts<LevelFact::short_offer>},
    {{"level.N.empty_rate", Kind::rate, "nothing to offer",
      "empty_rate at this level alone"},
     Needs::upgrades, level_facts<LevelFact::empty>},
    {{"level.N.rare_offer_rate", Kind::rate, "offers with a rare",
      "rare_offer_rate at this level alone"},
     Needs::rare_cards, level_facts<LevelFact::rare_offer>},
    {{"level.N.rarity.R.share", Kind::rate, "share of drawn cards",
      "rarity.R.share at this level alone"},
     Needs::upgrades, level_rarity_shares},
    {{"level.N.build.ID.done_rate", Kind::rate, "done by then",
      "runs that have the build done by this level"},
     Needs::nothing, level_builds_done},
});
// clang-format on

}  // namespace

void write_metrics(Sheet& sheet) {
  for (const MetricRow& row : metric_rows) {
    if (has(sheet, row.needs)) row.write(sheet, row.definition.pattern);
  }
}

std::span<const MetricDefinition> metric_definitions() {
  static constexpr auto definitions = [] {
    std::array<MetricDefinition, metric_rows.size()> all{};
    for (std::size_t row = 0; row < all.size(); ++row) all[row] = metric_rows[row].definition;
    return all;
  }();
  return definitions;
}

}  // namespace perksim
