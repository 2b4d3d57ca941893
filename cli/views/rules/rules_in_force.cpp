#include "cli/views/rules/rules_in_force.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "cli/views/common/design_text.hpp"
#include "cli/views/common/numbers.hpp"
#include "cli/views/common/phrases.hpp"
#include "cli/views/rules/rank_effects.hpp"
#include "cli/views/rules/stated_odds.hpp"
#include "sim/base/text.hpp"
#include "sim/design/card_places.hpp"
#include "sim/design/used_rules.hpp"

namespace perksim::cli {
namespace {

using Phrases = std::vector<std::string>;

std::string pool_rule(const Design& design) {
  const auto fallbacks = std::ranges::count_if(design.entries, &Entry::fallback);
  std::string text = count_of(design.upgrade_count - fallbacks, "upgrade");
  if (fallbacks > 0) text += " and " + count_of(fallbacks, "fallback");
  text += "; " + count_of(design.offer_size, "card") + " a hand";
  if (design.picks > 1) text += ", " + count_of(design.picks, "pick") + " from each";
  if (design.once) text += "; a card that is shown and not picked leaves the pool";
  return text;
}

/// "#evolution else owned, then #weapon or #item at 35/65, then any".
std::string recipe_text(const Design& design, const Recipe& recipe) {
  Phrases places;
  for (const RecipePlace& place : recipe) {
    Phrases filters;
    for (const CardFilter filter : place.filters)
      filters.push_back(card_filter_text(design, filter));
    Phrases odds;
    for (const double share : place.odds) odds.push_back(show_number(share));
    places.push_back(odds.empty()
                         ? join(filters, " else ")
                         : fmt::format("{} at {}", join(filters, " or "), join(odds, "/")));
  }
  return first_few(places, ", then ");
}

std::string recipes_rule(const Design& design) {
  Phrases recipes;
  if (!design.recipe.empty()) recipes.push_back(recipe_text(design, design.recipe));
  for (const Source& source : design.sources) {
    if (source.recipe.empty()) continue;
    recipes.push_back(fmt::format("from {}: {}", source.id, recipe_text(design, source.recipe)));
  }
  return first_few(recipes, "; ");
}

std::string odds_list(const Design& design, Level level) {
  const auto shares = stated_shares(design, level_up_source, level);
  Phrases odds;
  for (std::size_t rarity = 0; rarity < shares.size(); ++rarity) {
    odds.push_back(design.rarities[rarity].id + " " + show_odds(shares[rarity]));
  }
  return first_few(odds, ", ");
}

std::string odds_rule(const Design& design) {
  if (design.odds_origin == OddsOrigin::by_weight) {
    return "drawn by weight alone: every upgrade states one, so rarities are only labels";
  }
  if (design.rarities.size() == 1) return "one rarity, so no card is rare";
  std::string text = odds_list(design, 1);
  if (const std::string last = odds_list(design, design.levels); last != text) {
    text += fmt::format(" at first; by level {} {}", design.levels, last);
  }
  if (design.odds_origin == OddsOrigin::conventional) text += " (assumed: the design gives none)";
  if (design.draw == DrawRule::weights) return text + ", counting each upgrade's weight";
  if (design.empty_rarity == EmptyRarityRule::downgrade) {
    text += "; a used-up rarity gives a more common one";
  }
  return text;
}

std::string source_levels(const Source& source) {
  if (!source.levels.empty()) {
    Phrases levels;
    for (const Level level : source.levels) levels.push_back(std::to_string(level));
    return (levels.size() == 1 ? " at level " : " at levels ") + first_few(levels, ", ", 6);
  }
  std::string text = source.every > 1 ? fmt::format(" every {} levels", source.every) : "";
  if (source.from > 1) text += fmt::format(" from level {}", source.from);
  if (source.to) text += fmt::format(" up to level {}", *source.to);
  return text;
}

/// "2 choices", or "1/3/5 choices at 80/15/5".
std::string choices_text(const std::vector<ChoiceCount>& choices) {
  if (choices.size() == 1) {
    return choices[0].count == 0 ? "no choice" : count_of(choices[0].count, "choice");
  }
  Phrases counts;
  Phrases odds;
  for (const ChoiceCount& each : choices) {
    counts.push_back(std::to_string(each.count));
    odds.push_back(show_number(each.odds));
  }
  return join(counts, "/") + " choices at " + join(odds, "/");
}

/// When a source occurs, and what it gives besides its odds and its hand's size.
Phrases reward_details(const Source& source) {
  Phrases details;
  if (source.extra) details.emplace_back("extra");
  if (source.chance) details.push_back("chance " + show_odds(*source.chance));
  if (!source.requirement.is_empty()) details.push_back("needs " + describe(source.requirement));
  if (!source.choices.empty()) details.push_back(choices_text(source.choices));
  if (source.picks) details.push_back(count_of(*source.picks, "pick"));
  if (source.free_rerolls) details.push_back(count_of(*source.free_rerolls, "free reroll"));
  if (source.once) details.emplace_back(*source.once ? "shows a card once" : "not once");
  return details;
}

std::string sources_rule(const Design& design) {
  Phrases sources;
  for (SourceIndex index{1}; index < design.sources.size(); ++index) {
    const Source& source = design.sources[index];
    Phrases details = reward_details(source);
    if (source.weight) details.push_back("weight " + show_number(*source.weight));
    if (!source.odds.empty()) {
      Phrases odds;
      for (const double share : stated_shares(design, index, 1)) {
        odds.push_back(show_number(100 * share, 2));
      }
      details.push_back("odds " + join(odds, "/"));
    }
    if (source.offer_size) details.push_back(count_of(*source.offer_size, "card"));
    if (design.pity && !source.pity) details.emplace_back("outside pity");
    sources.push_back(source.id + source_levels(source) +
                      (details.empty() ? "" : " (" + join(details, ", ") + ")"));
  }
  return first_few(sources, "; ");
}

std::string signed_percent(double points) {
  return (points < 0 ? "" : "+") + show_number(points) + "%";
}

std::string guarantees_text(const Design& design) {
  Phrases guarantees;
  for (const Guarantee& guarantee : design.pity->guarantees) {
    const bool is_rarest = guarantee.rarity + 1 == design.rarities.size();
    guarantees.push_back(fmt::format("{}{} within {}", design.rarities[guarantee.rarity].id,
                                     is_rarest ? "" : " or better",
                                     count_of(guarantee.choices, "choice")));
  }
  return "guaranteed: " + first_few(guarantees, ", ");
}

std::string pity_rule(const Design& design) {
  if (!design.pity) return "no pity";
  const Pity& pity = *design.pity;
  Phrases misses;
  for (const RarityIndex rarity : pity.counts) misses.push_back(design.rarities[rarity].id);
  std::string text =
      fmt::format("{} odds {} for each {} card", design.rarities[design.rare_tier].id,
                  signed_percent(pity.step), join(misses, " or "));
  if (pity.after > 0) text += fmt::format(" after the first {}", pity.after);
  if (pity.start != 0) text += ", from " + signed_percent(pity.start);
  if (pity.cap != Pity().cap) text += ", up to " + signed_percent(pity.cap);
  if (!pity.guarantees.empty()) {
    const bool moves_odds = pity.step != 0 || pity.start != 0 || pity.cap < 0;
    return (moves_odds ? text + "; " : "") + guarantees_text(design);
  }
  if (!pity.guarantee) return text + "; no guarantee";
  return text + "; guaranteed within " + count_of(*pity.guarantee, "choice");
}

std::string tricks_rule(const Design& design) {
  Phrases on;
  Phrases off;
  for (const auto& trick : all_tricks) {
    (design.tricks.*trick.is_on ? on : off).emplace_back(trick.name);
  }
  if (off.empty()) return "all on: " + join(on, ", ");
  return on.empty() ? "all off" : "on: " + join(on, ", ") + "; off: " + join(off, ", ");
}

std::string synergy_rule(const Design& design) {
  if (design.tags.empty() && design.owned_chance == 0) return "no tags";
  std::string text = fmt::format("an owned tag multiplies a card's weight by {}",
                                 show_number(design.synergy_multiplier));
  if (design.owned_chance == 0) return text;
  return text + "; " + show_odds(design.owned_chance) + " of draws keep to owned upgrades" +
         (uses_recipe(design) ? ", except under a recipe" : "");
}

std::string rerolls_rule(const Design& design) {
  const std::string of_each_choice =
      design.free_rerolls == 0 ? ""
                               : "; a choice has " + count_of(design.free_rerolls, "free reroll");
  return fmt::format("{} and {} a run; a skip earns {}{}",
                     count_of(design.starting_rerolls, "reroll"),
                     count_of(design.starting_banishes, "banish", "banishes"),
                     count_of(design.skip_rerolls, "reroll"), of_each_choice);
}

std::string slots_rule(const Design& design) {
  Phrases slots;
  for (SlotIndex index{0}; index < design.slots.size(); ++index) {
    const Slot& slot = design.slots[index];
    slots.push_back(fmt::format("{} holds {}", slot.id, slot.capacity));
    const auto sources = std::ranges::count(design.sources, index, &Source::slot);
    if (sources > 0) slots.back() += fmt::format(" (for {})", count_of(sources, "source"));
  }
  return first_few(slots, ", ");
}

/// Lists what `phrase` says of each entry, leaving out those of which it says nothing.
template <class Phrase>
std::string rule_by_entry(const Design& design, Phrase phrase) {
  constexpr std::size_t most_entries = 5;
  Phrases phrases;
  for (const Entry& entry : design.entries) {
    if (const std::string said = phrase(entry); !said.empty()) {
      phrases.push_back(fmt::format("{} {}", entry.id, said));
    }
  }
  return first_few(phrases, ", ", most_entries);
}

std::string changes_rule(const Design& design) {
  return rule_by_entry(design, [](const Entry& entry) {
    constexpr std::size_t most_changes = 4;
    Phrases changes;
    for (const RuleChange& change : entry.changes) changes.push_back(change_text(change));
    return changes.empty() ? "" : "(" + first_few(changes, ", ", most_changes) + ")";
  });
}

std::string replaces_rule(const Design& design) {
  return rule_by_entry(design, [&](const Entry& entry) {
    return entry.replaces.empty() ? ""
                                  : "for " + short_list(ids_of_entries(design, entry.replaces));
  });
}

std::string deadlines_rule(const Design& design) {
  return rule_by_entry(design, [](const Entry& entry) {
    return entry.until_level == no_limit ? "" : fmt::format("after level {}", entry.until_level);
  });
}

std::string values_rule(const Design& design) {
  Phrases kinds;
  const auto add = [&](const char* kind, auto is_of_kind) {
    const auto count = std::ranges::count_if(design.entries, is_of_kind);
    if (count > 0) kinds.push_back(kind + count_of(count, "entry", "entries"));
  };
  add("by rank for ", [](const Entry& entry) { return entry.values.size() > 1; });
  add("by rarity for ", [](const Entry& entry) { return !entry.rarity_values.empty(); });
  return join(kinds, "; ");
}

std::string start_rule(const Design& design) {
  Phrases owned;
  for (const auto& start : design.start) {
    owned.push_back(id_at_rank(design.entries[start.entry], start.rank));
  }
  return first_few(owned, ", ");
}

std::string tree_rule(const Design& design) {
  if (design.skill_count() == 0) return {};
  const auto paying = std::ranges::count_if(
      design.entries, [](const Entry& entry) { return entry.has_cost_below_zero(); });
  return fmt::format(
      "{}; {} a level{}", count_of(design.skill_count(), "skill"),
      count_of(design.points_per_level, "point"),
      paying == 0 ? "" : ", and more from " + count_of(paying, "skill") + " with a cost below 0");
}

/// Says how to play the design's players with a taste, if none of them was played.
std::string unplayed_players(const Design& design, std::span<const Scenario> scenarios) {
  const auto has_taste = [](const Scenario& one) {
    return one.setup.policy.kind == Policy::Kind::taste;
  };
  if (design.players.empty() || std::ranges::any_of(scenarios, has_taste)) return {};
  Phrases names;
  for (const Player& player : design.players) names.push_back(player.id);
  return "; --policy player:each plays " + short_list(std::move(names));
}

}  // namespace

Table rules_in_force(const Design& design, std::span<const Scenario> scenarios) {
  Table table{{{}, {}}};
  const auto add = [&](const char* topic, const std::string& rule) {
    if (!rule.empty()) table.rows.push_back({faint(topic), rule});
  };
  const auto is_ever_on = [&](bool Tricks::*trick) {
    return std::ranges::any_of(scenarios,
                               [&](const Scenario& one) { return one.setup.tricks.*trick; });
  };
  if (design.upgrade_count > 0) {
    add("Pool", pool_rule(design));
    add("Odds", odds_rule(design));
    add("Sources", sources_rule(design));
    add("Hand", recipes_rule(design));
    add("Pity", pity_rule(design));
    add("Tricks", tricks_rule(design));
    if (is_ever_on(&Tricks::synergy)) add("Synergy", synergy_rule(design));
    if (is_ever_on(&Tricks::reroll_banish)) add("Rerolls", rerolls_rule(design));
  } else {
    add("Pool", "no upgrades, so no hands, no tricks and no pity");
  }
  if (!design.levels_stated) {
    add("Levels", fmt::format("{} (assumed: the design does not say)", design.levels));
  }
  add("Slots", slots_rule(design));
  add("Changes", changes_rule(design));
  add("Replaces", replaces_rule(design));
  add("Expiry", deadlines_rule(design));
  add("Values", values_rule(design));
  add("Start", start_rule(design));
  add("Tree", tree_rule(design));

  Phrases variants;
  Phrases players;
  for (const auto& scenario : scenarios) {
    if (scenario.variant) add_if_new(variants, *scenario.variant);
    add_if_new(players, fmt::format("{} ({})", scenario.policy(),
                                    player_habit(scenario.design(), scenario.setup.policy)));
  }
  const bool shown_above = scenarios.front().variant == scenarios.back().variant;
  add("Variant", first_few(variants, ", ") + (shown_above ? "" : ", on top of the rules above"));
  add("Player", first_few(players, ", ") + unplayed_players(design, scenarios));
  return table;
}

Section rules_section(Text introduction) {
  return {"Rules", "Rules in force", std::move(introduction), Section::Placement::appendix};
}

}  // namespace perksim::cli
