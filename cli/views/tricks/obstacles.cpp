#include "cli/views/tricks/obstacles.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <optional>

#include "sim/design/schedule.hpp"
#include "sim/design/used_rules.hpp"

namespace perksim::cli {
namespace {

/// The reason and the fix; empty if the trick can matter.
using Explanation = std::optional<Text>;

template <class Test>
bool any_drawn_upgrade(const Design& design, Test test) {
  return std::ranges::any_of(design.entries, [&](const Entry& entry) {
    return entry.is_drawn() && std::invoke(test, entry);
  });
}

bool picks_at_random(const Setup& setup) { return setup.policy.kind == Policy::Kind::random; }

Explanation why_pick_three_is_ineffective(const Setup& setup) {
  for (SourceIndex source{0}; source < setup.design->sources.size(); ++source) {
    if (offer_size_of(*setup.design, source) > 1) return {};
  }
  using enum RuleChange::Rule;
  if (!picks_at_random(setup) || uses_changes_to(*setup.design, {offer_size, source_offer_size}))
    return {};
  return "a hand has one card, and the random player never skips. Try " +
         code("--set offer_size=3");
}

/// Even a single rarity's odds matter if they can fall to 0.
bool odds_change(const Design& design) {
  using enum RuleChange::Rule;
  return uses_changes_to(design, {rarity_odds, source_rarity_odds});
}

Explanation why_rarity_weights_is_ineffective(const Setup& setup) {
  const Design& design = *setup.design;
  const auto first = std::ranges::find_if(design.entries, &Entry::is_drawn);
  const bool weights_differ = any_drawn_upgrade(
      design, [&](const Entry& upgrade) { return upgrade.weight != first->weight; });
  const bool weights_change = uses_changes_to(design, {RuleChange::Rule::upgrade_weight});
  if (design.rarities.size() > 1 || weights_differ || weights_change || odds_change(design))
    return {};
  return "all upgrades are equally likely. Give them a " + code("rarity") + " or a " +
         code("weight");
}

Explanation why_synergy_is_ineffective(const Setup& setup) {
  const Design& design = *setup.design;
  if (design.owned_chance > 0 || any_drawn_upgrade(design, &Entry::combo)) return {};
  if (!any_drawn_upgrade(design, [](const Entry& upgrade) { return !upgrade.tags.empty(); })) {
    return "no upgrade has a tag. Give related ones the same " + code("tags");
  }
  if (design.synergy_multiplier != 1) return {};
  return "its multiplier is 1. Try " + code("--set synergy_multiplier=2");
}

Explanation why_reroll_banish_is_ineffective(const Setup& setup) {
  const Design& design = *setup.design;
  if (picks_at_random(setup)) {
    return "the random player never rerolls or banishes. Try " +
           code(design.tags.empty() ? "--policy greedy" : "--policy synergy");
  }
  using enum RuleChange::Rule;
  const bool earns_rerolls = (design.skip_rerolls > 0 && setup.tricks.pick_three) ||
                             uses_free_rerolls(design) ||
                             uses_changes_to(design, {rerolls, banishes});
  if (design.starting_rerolls > 0 || design.starting_banishes > 0 || earns_rerolls) return {};
  return "the player has no rerolls and no banishes. Try " + code("--set starting_rerolls=2");
}

Explanation why_no_dead_picks_is_ineffective(const Setup& setup) {
  const Design& design = *setup.design;
  const bool has_exclusion_or_fallback = std::ranges::any_of(
      design.entries, [](const Entry& entry) { return !entry.excludes.empty() || entry.fallback; });
  const bool can_die = any_drawn_upgrade(design, [](const Entry& upgrade) {
    return upgrade.max_rank != no_limit || !upgrade.requirement.is_empty() ||
           upgrade.slot != none || upgrade.min_level > 1 || upgrade.until_level != no_limit;
  });
  if (has_exclusion_or_fallback || can_die || uses_replaces(design)) return {};
  return "no upgrade can ever be dead. Say where one stops with " + code("max_rank") + " or " +
         code("requires");
}

/// In the order of `all_tricks`.
constexpr std::array<Explanation (*)(const Setup&), all_tricks.size()> ineffectiveness_checks{
    why_pick_three_is_ineffective, why_rarity_weights_is_ineffective, why_synergy_is_ineffective,
    why_reroll_banish_is_ineffective, why_no_dead_picks_is_ineffective};

}  // namespace

std::optional<Text> why_trick_is_ineffective(std::size_t trick, const Setup& setup) {
  return ineffectiveness_checks.at(trick)(setup);
}

}  // namespace perksim::cli
