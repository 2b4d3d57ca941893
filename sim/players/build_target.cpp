#include "sim/players/build_target.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "sim/odds/hand_distribution.hpp"

namespace perksim {
namespace {

/// Roughly how many times a run offers each upgrade, if nothing is locked and there is no pity.
std::vector<double> expected_offers(const Holdings& holdings, Tricks tricks) {
  struct OfferGroup {
    OfferRules latest;
    double cards = 0;
  };
  const Design& design = holdings.design();
  const OfferSchedule schedule(design, tricks);
  std::map<std::pair<SourceIndex, RaritySet>, OfferGroup> possible_offers;
  for (Level level = 1; level <= design.levels; ++level) {
    double total = 0;
    for (const OfferRules& offer_rules : schedule.at(level)) total += offer_rules.weight;
    for (const OfferRules& offer_rules : schedule.at(level)) {
      OfferGroup& group = possible_offers[{offer_rules.source, offer_rules.rarities}];
      group.latest = offer_rules;
      group.latest.has_pity = false;
      group.cards += offer_rules.offer_size * (offer_rules.weight / total);
    }
  }
  tricks.synergy = tricks.no_dead_picks = false;
  std::vector<double> offers(design.upgrade_count);
  for (const auto& [key, group] : possible_offers) {
    const auto candidates = Candidates::of(holdings, tricks, group.latest);
    const CardDistribution distribution = first_card_distribution(candidates, {});
    for (EntryIndex upgrade{0}; upgrade < design.upgrade_count; ++upgrade) {
      const std::uint32_t kind = candidates.kind_of[upgrade];
      if (kind != none)
        offers[upgrade] += group.cards * distribution.chance(candidates.kinds[kind]);
    }
  }
  return offers;
}

std::vector<std::int64_t> pick_prices(const Holdings& holdings, Tricks tricks) {
  constexpr double units_per_level = 8;
  constexpr double max_price = 1e6;
  const Design& design = holdings.design();
  std::vector<std::int64_t> prices;
  if (design.upgrade_count == 0) return prices;
  const std::vector<double> offers = expected_offers(holdings, tricks);
  const double run = units_per_level * design.levels;
  for (EntryIndex upgrade{0}; upgrade < design.upgrade_count; ++upgrade) {
    double offered = offers[upgrade];
    const Level until = design.entries[upgrade].until_level;
    if (until < design.levels) offered *= static_cast<double>(until) / design.levels;
    // The order of a file moves the last digits of a chance, which must not move a price.
    constexpr double slack = 1e-6;
    const double wait = offered * max_price > run ? run / offered + slack : max_price;
    prices.push_back(std::max<std::int64_t>(1, static_cast<std::int64_t>(wait)));
  }
  return prices;
}

}  // namespace

BuildTarget::BuildTarget(const Holdings& holdings, Tricks tricks, BuildIndex build)
    : model(holdings.design(), tricks),
      graph(model),
      bounds(model, graph, pick_prices(holdings, tricks)),
      finder(bounds),
      sections(sections_of(bounds, build)) {}

}  // namespace perksim
