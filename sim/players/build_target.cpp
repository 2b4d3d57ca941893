#include "sim/players/build_target.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "sim/odds/hand_distribution.hpp"

namespace perksim {
namespace {

/// Roughly how many cards of each upgrade a run shows, with nothing locked and no pity.
std::vector<double> expected_showings(const Holdings& holdings, Tricks tricks) {
  struct Alike {
    OfferRules latest;
    double cards = 0;
  };
  const Design& design = holdings.design();
  const OfferSchedule schedule(design, tricks);
  std::map<std::pair<SourceIndex, RaritySet>, Alike> possible_offers;
  for (Level level = 1; level <= design.levels; ++level) {
    double total = 0;
    for (const OfferRules& offer_rules : schedule.at(level)) total += offer_rules.weight;
    for (const OfferRules& offer_rules : schedule.at(level)) {
      Alike& alike = possible_offers[{offer_rules.source, offer_rules.rarities}];
      alike.latest = offer_rules;
      alike.latest.has_pity = false;
      alike.cards += offer_rules.offer_size * (offer_rules.weight / total);
    }
  }
  tricks.synergy = tricks.no_dead_picks = false;
  std::vector<double> showings(design.upgrade_count);
  for (const auto& [key, alike] : possible_offers) {
    const auto candidates = Candidates::of(holdings, tricks, alike.latest);
    const CardLaw law = first_card_law(candidates, {});
    for (EntryIndex upgrade = 0; upgrade < design.upgrade_count; ++upgrade) {
      const std::uint32_t kind = candidates.kind_of[upgrade];
      if (kind != none) showings[upgrade] += alike.cards * law.chance(candidates.kinds[kind]);
    }
  }
  return showings;
}

void price_picks(const Holdings& holdings, Tricks tricks, PlanGraph& graph) {
  constexpr double units_per_level = 8;
  constexpr double dearest = 1e6;
  const std::vector<double> showings = expected_showings(holdings, tricks);
  const double run = units_per_level * holdings.design().levels;
  for (PlanGraph::Member& member : graph.members) {
    if (member.entry >= showings.size()) continue;
    const double shown = showings[member.entry];
    const double wait = shown * dearest > run ? run / shown : dearest;
    member.pick_price = std::max<std::int64_t>(1, static_cast<std::int64_t>(wait));
  }
}

std::vector<BuildTarget::Rivalry> rivalries_with(const PlanGraph& graph) {
  const Design& design = *graph.design;
  std::vector<bool> is_held(design.names.size());
  std::vector<bool> is_excluded(design.names.size());
  std::vector<bool> is_needed_slot(design.slots.size());
  for (const PlanGraph::Member& member : graph.members) {
    const Entry& entry = design.entries[member.entry];
    is_held[member.entry] = true;
    for (const NameIndex name : entry.provides) is_held[name] = true;
    for (const Exclusion& exclusion : entry.excludes) is_excluded[exclusion.name] = true;
    if (entry.slot != none) is_needed_slot[entry.slot] = true;
  }
  std::vector<BuildTarget::Rivalry> rivalries(design.entry_count());
  for (EntryIndex index = 0; index < design.entry_count(); ++index) {
    const Entry& entry = design.entries[index];
    if (is_excluded[index] ||
        std::ranges::any_of(entry.provides, [&](NameIndex name) { return is_excluded[name]; }) ||
        std::ranges::any_of(entry.excludes,
                            [&](const Exclusion& it) { return is_held[it.name]; })) {
      rivalries[index] = BuildTarget::Rivalry::exclusion;
    } else if (entry.slot != none && is_needed_slot[entry.slot]) {
      rivalries[index] = BuildTarget::Rivalry::slot;
    }
  }
  return rivalries;
}

}  // namespace

BuildTarget::BuildTarget(const Holdings& holdings, Tricks tricks, const Requirement& build)
    : graph(holdings.design(), tricks, build),
      rivalries(rivalries_with(graph)),
      involves_cards(graph.has_upgrades) {
  const Design& design = holdings.design();
  if (graph.has_upgrades) price_picks(holdings, tricks, graph);
  std::set<Level> levels;
  for (const PlanGraph::Member& member : graph.members) {
    if (design.entries[member.entry].is_drawn()) drawn_members.push_back(member.entry);
    levels.insert(member.last_chance);
  }
  last_chances.assign(levels.begin(), levels.end());
  for (EntryIndex upgrade = 0; upgrade < design.upgrade_count; ++upgrade) {
    involves_cards = involves_cards || is_contested(upgrade);
  }
}

}  // namespace perksim
