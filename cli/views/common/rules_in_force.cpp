#include "cli/views/common/rules_in_force.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "cli/views/common/design_text.hpp"
#include "cli/views/common/numbers.hpp"
#include "cli/views/common/phrases.hpp"
#include "cli/views/common/stated_odds.hpp"
#include "sim/base/text.hpp"

namespace perksim::cli {
namespace {

using Phrases = std::vector<std::string>;

std::string pool_rule(const Design& design) {
  const auto fallbacks = std::ranges::count_if(design.entries, &Entry::fallback);
  std::string text = count_of(design.upgrade_count - fallbacks, "upgrade");
  if (fallbacks > 0) text += " and " + count_of(fallbacks, "fallback");
  return text + "; " + count_of(design.offer_size, "card") + " a hand";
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

std::string sources_rule(const Design& design) {
  Phrases sources;
  for (SourceIndex index{1}; index < design.sources.size(); ++index) {
    const Source& source = design.sources[index];
    Phrases details;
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
  return text + "; " + show_odds(design.owned_chance) + " of draws keep to owned upgrades";
}

std::string rerolls_rule(const Design& design) {
  return fmt::format("{} and {} a run; a skip earns {}",
                     count_of(design.starting_rerolls, "reroll"),
                     count_of(design.starting_banishes, "banish", "banishes"),
                     count_of(design.skip_rerolls, "reroll"));
}

std::string slots_rule(const Design& design) {
  Phrases slots;
  for (const auto& slot : design.slots) {
    slots.push_back(fmt::format("{} holds {}", slot.id, slot.capacity));
  }
  return first_few(slots, ", ");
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
  return fmt::format("{}; {} a level", count_of(design.skill_count(), "skill"),
                     count_of(design.points_per_level, "point"));
}

std::string_view policy_description(Policy policy) {
  switch (policy.kind) {
    case Policy::Kind::random: return "picks at random";
    case Policy::Kind::synergy: return "goes for tags that it owns";
    case Policy::Kind::greedy: return "goes for the highest value";
    case Policy::Kind::build: break;
  }
  return "aims for that build";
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
  add("Start", start_rule(design));
  add("Tree", tree_rule(design));

  Phrases variants;
  Phrases players;
  for (const auto& scenario : scenarios) {
    if (scenario.variant) add_if_new(variants, *scenario.variant);
    add_if_new(players, fmt::format("{} ({})", scenario.policy(),
                                    policy_description(scenario.setup.policy)));
  }
  const bool shown_above = scenarios.front().variant == scenarios.back().variant;
  add("Variant", first_few(variants, ", ") + (shown_above ? "" : ", on top of the rules above"));
  add("Player", first_few(players, ", "));
  return table;
}

Section rules_section(Text introduction) {
  return {"Rules", "Rules in force", std::move(introduction), Section::Placement::appendix};
}

}  // namespace perksim::cli
