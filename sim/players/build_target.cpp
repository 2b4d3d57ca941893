#include "sim/players/build_target.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "sim/odds/hand_distribution.hpp"

namespace perksim {
namespace {

/// Roughly how many times a run offers each upgrade, if nothing is locked and there is no pity or
/// recipe.
std::vector<double> expected_offers(const Holdings& holdings, Tricks tricks) {
  struct OfferGroup {
    const OfferRules* latest = nullptr;
    double cards = 0;
  };
  const Design& design = holdings.design();
  OfferSchedule schedule(design, tricks);
  ChangedSources sources(design);
  sources.catch_up(holdings);
  std::map<std::pair<SourceIndex, RaritySet>, OfferGroup> possible_offers;
  for (Level level = 1; level <= design.levels; ++level) {
    double total = 0;
    for (const OfferRules& stated : schedule.at(level))
      total += design.sources[stated.source].extra ? 0 : sources.weight(stated.source);
    for (const OfferRules& stated : schedule.at(level)) {
      const Source& source = design.sources[stated.source];
      const double chance =
          source.extra ? sources.chance(stated.source) : sources.weight(stated.source) / total;
      OfferGroup& group = possible_offers[{stated.source, stated.rarities}];
      group.latest = &stated;
      group.cards += sources.offer_size(stated.source) * chance * mean_choices_of(source);
    }
  }
  tricks.synergy = tricks.no_dead_picks = false;
  std::vector<double> offers(design.upgrade_count);
  for (const auto& [key, group] : possible_offers) {
    OfferRules rules = schedule.rules_in_force(*group.latest, holdings);
    rules.has_pity = false;
    rules.recipe = nullptr;
    const auto candidates = Candidates::of(holdings, tricks, rules);
    const CardDistribution distribution = first_card_distribution(candidates, {});
    for (EntryIndex upgrade{0}; upgrade < design.upgrade_count; ++upgrade) {
      const std::uint32_t kind = candidates.kind_of[upgrade];
      if (kind != none)
        offers[upgrade] += group.cards * distribution.chance(candidates.kinds[kind]);
    }
  }
  return offers;
}

/// The same, but a card that no hand holds at first is judged as if all that raises odds were
/// owned.
std::vector<double> expected_offers_once_raised(const Holdings& holdings, Tricks tricks) {
  const Design& design = holdings.design();
  std::vector<double> offers = expected_offers(holdings, tricks);
  std::vector<Rank> ranks = holdings.ranks();
  for (EntryIndex entry{0}; entry < design.entry_count(); ++entry) {
    const std::vector<RuleChange>& changes = design.entries[entry].changes;
    if (std::ranges::any_of(changes, &RuleChange::raises)) ranks[entry] = std::max(ranks[entry], 1);
  }
  if (ranks == holdings.ranks()) return offers;
  Holdings raised = holdings;
  raised.set_ranks(ranks, holdings.level());
  const std::vector<double> later = expected_offers(raised, tricks);
  for (EntryIndex upgrade{0}; upgrade < design.upgrade_count; ++upgrade) {
    if (offers[upgrade] == 0) offers[upgrade] = later[upgrade];
  }
  return offers;
}

std::vector<std::int64_t> pick_prices(const Holdings& holdings, Tricks tricks) {
  constexpr double units_per_level = 8;
  constexpr double max_price = 1e6;
  const Design& design = holdings.design();
  std::vector<std::int64_t> prices;
  if (design.upgrade_count == 0) return prices;
  const std::vector<double> offers = expected_offers_once_raised(holdings, tricks);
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
