#include "cli/views/odds/odds_explanation.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "cli/views/common/numbers.hpp"
#include "cli/views/common/phrases.hpp"
#include "sim/base/text.hpp"
#include "sim/design/names.hpp"
#include "sim/design/schedule.hpp"
#include "sim/lint/wording.hpp"
#include "sim/reach/finder/explained_path.hpp"
#include "sim/rules/draw_rules.hpp"

namespace perksim::cli {
namespace {

template <class Test>
std::vector<std::string> owned_ids_where(const Holdings& holdings, Test test) {
  std::vector<std::string> ids;
  for (const EntryIndex entry : holdings.owned()) {
    if (test(entry)) ids.push_back(holdings.design().entries[entry].id);
  }
  return ids;
}

std::string missing_needs(const Holdings& holdings, const Entry& upgrade) {
  Requirement missing;
  for (const Requirement& part : upgrade.requirement.parts) {
    if (!holdings.holds(part)) missing.parts.push_back(part);
  }
  missing.count = static_cast<std::int32_t>(missing.parts.size());
  return "it still needs " + describe(missing);
}

std::string full_slot(const Holdings& holdings, SlotIndex slot) {
  const Design& design = holdings.design();
  const auto fillers = owned_ids_where(
      holdings, [&](EntryIndex entry) { return design.entries[entry].slot == slot; });
  return fmt::format("the {} slot is full{}", design.slots[slot].id,
                     fillers.empty() ? "" : ", with " + short_list(fillers));
}

std::string other_sources(const Design& design, const Entry& upgrade) {
  std::vector<std::string> ids;
  ids.reserve(upgrade.sources.size());
  for (const SourceIndex source : upgrade.sources) ids.push_back(design.sources[source].id);
  return fmt::format("it comes only from {}", short_list(ids));
}

/// "rare has", "rare and epic have".
std::string rarities_have(const Design& design, const Entry& upgrade) {
  return short_list(rarity_ids(design, upgrade)) +
         (upgrade.rarities.size() == 1 ? " has" : " have");
}

bool is_offered_at(const OddsAnswer& answer, const Entry& upgrade, Level level) {
  return std::ranges::any_of(answer.schedule.at(level), [&](const OfferRules& offer_rules) {
    return belongs_to(upgrade, offer_rules.source) &&
           (rarities_of(upgrade) & offer_rules.rarities) != 0;
  });
}

/// The first level after the query's that could offer the upgrade, or else the last before it.
std::optional<Level> nearest_offer(const OddsAnswer& answer, const Entry& upgrade) {
  const Level now = answer.query.holdings.level();
  std::optional<Level> nearest;
  const Level last = std::min(upgrade.until_level, answer.design().levels);
  for (Level level = upgrade.min_level; level <= last; ++level) {
    const bool offers = is_offered_at(answer, upgrade, level);
    if (offers) nearest = level;
    if (offers && level >= now) break;
  }
  return nearest;
}

/// For an upgrade that only levels below its `min_level` offer.
std::optional<OwedChoice> owed_for_min_level(const OddsAnswer& answer, EntryIndex index) {
  const Entry& upgrade = answer.design().entries[index];
  const bool opens = upgrade.min_level <= std::min(upgrade.until_level, answer.design().levels);
  if (upgrade.min_level == 1 || !opens || !upgrade.is_drawn() || nearest_offer(answer, upgrade))
    return std::nullopt;
  for (Level level = 1; level < upgrade.min_level; ++level) {
    if (is_offered_at(answer, upgrade, level)) return OwedChoice{index, level, upgrade.min_level};
  }
  return std::nullopt;
}

Situation situation_of(const Holdings& holdings) {
  Situation situation{.level = std::max(holdings.level(), 1)};
  for (const EntryIndex entry : holdings.owned())
    situation.owned.push_back({entry, holdings.rank(entry)});
  for (EntryIndex upgrade{0}; upgrade < holdings.design().upgrade_count; ++upgrade) {
    if ((holdings.blocks(upgrade) & block::banished) != 0) situation.banished.push_back(upgrade);
  }
  return situation;
}

std::string steps_in_words(const Design& design, const std::vector<PathStep>& path) {
  constexpr std::size_t most_steps = 12;
  std::vector<std::string> steps;
  for (const PathStep& step : std::span(path).first(std::min(path.size(), most_steps))) {
    const std::string& id = design.entries[step.entry].id;
    steps.push_back(step.rank == 1 ? id : fmt::format("{} to rank {}", id, step.rank));
  }
  if (path.size() > most_steps) steps.push_back(fmt::format("{} more", path.size() - most_steps));
  return join(steps, ", then ");
}

void add_way_to_unlock(const OddsAnswer& answer, EntryIndex upgrade, Page& page) {
  const Design& design = answer.design();
  const Holdings& holdings = answer.query.holdings;
  // Aiming at the upgrade itself keeps the way clear of what would exclude it or take its slot.
  ExplainedPath explained = explain_path(design, answer.query.tricks, situation_of(holdings),
                                         upgrade, holdings.rank(upgrade) + 1);
  Path& path = explained.path;
  if (!path.exists()) {
    return page.paragraph(path.is_proved
                              ? "From here, no way leads to it in this run."
                              : "The search for a way to meet that was cut short, and found none.");
  }
  std::erase_if(path.steps, [&](const PathStep& step) { return step.entry == upgrade; });
  std::string words =
      fmt::format("{}: {}.",
                  path.is_proved ? "A shortest way to meet that"
                                 : "The search was cut short. The shortest way that it found",
                  steps_in_words(design, path.steps));
  if (!explained.fits_the_run) {
    words += path.is_proved ? " But no way fits" : " But it does not fit";
    words += fmt::format(" into what is left of a run of {}.", count_of(design.levels, "level"));
  }
  if (const auto& owed = path.owed_choice) {
    words += fmt::format(" But {} {}.", design.entries[owed->upgrade].id, describe(*owed));
  }
  page.paragraph(words);
}

void add_what_would_help(const OddsAnswer& answer, EntryIndex index, Page& page) {
  const Entry& upgrade = answer.design().entries[index];
  const Absence absence = *answer.hand.upgrades[index].absence;
  if (absence == Absence::requirement) add_way_to_unlock(answer, index, page);
  if (!upgrade.is_drawn() || owed_for_min_level(answer, index)) return;
  const std::optional<Level> level = nearest_offer(answer, upgrade);
  if (!level) {
    page.paragraph("No level of this design could offer it.");
  } else if (*level > answer.query.holdings.level()) {
    page.paragraph(fmt::format("The next level that could offer it is {}.", *level));
  } else if (*level < answer.query.holdings.level()) {
    page.paragraph(fmt::format("The last level that could offer it was {}.", *level));
  }
}

std::string weight_in_words(const OddsAnswer& answer, EntryIndex index) {
  const OddsQuery& query = answer.query;
  const Entry& upgrade = answer.design().entries[index];
  const double synergy =
      synergy_factor(answer.design(), query.tricks, query.holdings.has_owned_tag(index));
  std::string words = "It weighs " + show_weight(base_weight(upgrade.weight, query.tricks));
  if (!query.tricks.rarity_weights) words += ", as every card does with rarity-weights off";
  if (synergy != 1) words += fmt::format(", times {} for an owned tag", show_weight(synergy));
  return words + ".";
}

/// A row for each source and rarity that can bring the upgrade up as the first card.
Table ways_to_be_drawn(const OddsAnswer& answer, EntryIndex index) {
  const OddsQuery& query = answer.query;
  Table table{{{"source"},
               {"its chance", Align::right},
               {"rarity"},
               {"its chance", Align::right},
               {"share of the rarity's weight", Align::right},
               {"first card", Align::right}}};
  for (std::size_t position = 0; position < query.possible_offers.size(); ++position) {
    const auto candidates =
        Candidates::of(query.holdings, query.tricks, query.possible_offers[position]);
    if (candidates.kind_of[index] == none) continue;
    const Candidates::Kind& kind = candidates.kinds[candidates.kind_of[index]];
    const CardDistribution distribution = first_card_distribution(candidates, query.pity);
    const SourceOdds& source = answer.hand.sources[position];
    for (const RarityIndex rarity : answer.design().entries[index].rarities) {
      if (!contains(kind.rarities, rarity)) continue;
      const RarityOdds& odds = source.rarities[rarity];
      table.rows.push_back({answer.design().sources[source.source].id, show_chance(source.chance),
                            answer.design().rarities[rarity].id, show_chance(odds.first_card),
                            show_weight(kind.weight) + " of " + show_weight(odds.weight),
                            show_chance(source.chance * distribution.chance(kind, rarity))});
    }
  }
  return table;
}

void add_factors_in_words(const OddsAnswer& answer, EntryIndex index, Page& page) {
  const OddsQuery& query = answer.query;
  if (answer.design().entries[index].fallback) {
    return page.paragraph("It is a fallback: never drawn, but there are too few other cards.");
  }
  page.paragraph(weight_in_words(answer, index) + " Its chance of being the first card is " +
                 show_chance(answer.hand.upgrades[index].first_card) + ":");
  page.add(ways_to_be_drawn(answer, index));
  const double narrowed = owned_only_chance(answer.design(), query.tricks);
  if (narrowed > 0 && !query.holdings.owned().empty()) {
    page.paragraph(fmt::format(
        "The last column also counts owned_chance: {} of cards are drawn among the owned "
        "candidates, if there are any, and this one is {}owned.",
        show_odds(narrowed), query.holdings.rank(index) > 0 ? "" : "not "));
  }
  if (!query.holdings.is_live(index)) {
    page.paragraph(
        fmt::format("Taking it would do nothing ({}), but no-dead-picks is off.",
                    dead_cause_names[static_cast<int>(query.holdings.dead_cause(index))]));
  }
}

std::string cause_of_absence(const OddsAnswer& answer, EntryIndex upgrade) {
  const Design& design = answer.design();
  const Holdings& holdings = answer.query.holdings;
  const Entry& entry = design.entries[upgrade];
  const auto is_rival = [&](EntryIndex owned) {
    return exclude_each_other(design, upgrade, owned);
  };
  switch (*answer.hand.upgrades[upgrade].absence) {
    case Absence::maxed: return fmt::format("it is at its top rank, {}", entry.max_rank);
    case Absence::requirement: return missing_needs(holdings, entry);
    case Absence::excluded:
      return "it cannot be owned with " + short_list(owned_ids_where(holdings, is_rival));
    case Absence::slot: return full_slot(holdings, entry.slot);
    case Absence::level:
      return holdings.is_past(upgrade)
                 ? fmt::format("it can be taken only until level {}", entry.until_level)
                 : fmt::format("it needs level {}", entry.min_level);
    case Absence::banished: return "it has been banished";
    case Absence::weight: return "its weight is 0";
    case Absence::source: return other_sources(design, entry);
    case Absence::rarity: return rarities_have(design, entry) + " odds of 0 here";
    case Absence::pity:
      return fmt::format("with pity at {}, {} odds of 0 for the whole hand",
                         count_of(answer.query.pity.misses, "miss", "misses"),
                         rarities_have(design, entry));
    case Absence::guarantee: return "the guarantee gives the only card to another rarity";
    case Absence::owned_chance: return "owned_chance is 1, and owned upgrades fill the hand";
    case Absence::fallback:
      return answer.query.tricks.no_dead_picks ? "it is a fallback, and the hand is full without it"
                                               : "it is a fallback, and no-dead-picks is off";
    case Absence::unseen: break;
  }
  return fmt::format("it is a candidate, but none of {} held it",
                     count_of(answer.hand.simulated_hands, "simulated hand"));
}

}  // namespace

std::string show_chance(double chance, bool is_simulated) {
  constexpr int finest_decimals = 8;
  int decimals = is_simulated ? 1 : 2;
  for (double scaled = chance * 10; scaled > 0 && scaled < 1 && decimals < finest_decimals;
       scaled *= 10) {
    ++decimals;
  }
  constexpr double rounding = 1e-14;  // a certainty summed from many terms
  const std::string text = show_percent(chance > 1 - rounding ? 1 : chance, decimals);
  return text.find_first_of("<>") == 0 ? text : show_number(100 * chance, decimals) + "%";
}

std::string show_weight(double weight) { return fmt::format("{:.7g}", weight); }

std::vector<std::string> rarity_ids(const Design& design, const Entry& upgrade) {
  std::vector<std::string> ids;
  ids.reserve(upgrade.rarities.size());
  for (const RarityIndex rarity : upgrade.rarities) ids.push_back(design.rarities[rarity].id);
  return ids;
}

std::string why_absent(const OddsAnswer& answer, EntryIndex upgrade) {
  const std::optional<OwedChoice> owed = owed_for_min_level(answer, upgrade);
  return cause_of_absence(answer, upgrade) + (owed ? "; it " + describe(*owed) : "");
}

Page explain_upgrade(const OddsAnswer& answer, EntryIndex upgrade) {
  const UpgradeOdds& odds = answer.hand.upgrades[upgrade];
  const Text id = strong(answer.design().entries[upgrade].id);
  Page page;
  if (odds.absence) {
    page.paragraph(id + " will not show: " + why_absent(answer, upgrade) + ".");
    add_what_would_help(answer, upgrade, page);
    return page;
  }
  constexpr double often = 0.5;
  constexpr double least = 1e-12;
  const bool is_simulated = answer.hand.simulated_hands > 0;
  Text verdict =
      id + " is in the hand " + strong(show_chance(odds.chance, is_simulated)) + " of the time";
  if (odds.chance < often && odds.chance > least) {
    verdict += fmt::format(": about 1 hand in {}", show_number(1 / odds.chance, 1));
  }
  page.paragraph(verdict + ".");
  add_factors_in_words(answer, upgrade, page);
  return page;
}

}  // namespace perksim::cli
