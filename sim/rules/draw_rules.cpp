#include "sim/rules/draw_rules.hpp"

#include <algorithm>
#include <bit>

#include "sim/design/schedule.hpp"
#include "sim/rules/pity.hpp"

namespace perksim {
namespace {

bool passes_tricks(const Holdings& holdings, Tricks tricks, const OfferRules& offer_rules,
                   EntryIndex index) {
  const Entry& upgrade = holdings.design().entries[index];
  return (holdings.blocks(index) & barring_blocks(upgrade, tricks)) == 0 &&
         belongs_to(upgrade, offer_rules.source);
}

/// The nearest commoner rarity that is available, or failing that the nearest rarer one.
RarityIndex downgraded(RarityIndex rarity, RaritySet available) {
  const RaritySet commoner = available & (only(rarity) - 1);
  return commoner != 0 ? rarest_of(commoner) : commonest_of(available);
}

/// Odds are relative, but a draw by `weights` multiplies them by weights as low as 10^-200, which
/// must not round them all to 0. Scaling by a power of two changes no ratio.
void avoid_underflow(std::span<double> odds) {
  if (std::ranges::max(odds) >= 1 / limits::weight) return;
  for (double& share : odds) share *= 0x1p600;
}

}  // namespace

RaritySet rarities_of(const Entry& upgrade) {
  RaritySet set = 0;
  for (const RarityIndex rarity : upgrade.rarities) set |= only(rarity);
  return set;
}

RaritySet rare_rarities(const Design& design) {
  return design.rare_tier == none ? 0 : from_rarity(design.rare_tier);
}

RaritySet candidate_rarities(const Holdings& holdings, Tricks tricks, const OfferRules& offer_rules,
                             EntryIndex upgrade) {
  const Entry& entry = holdings.design().entries[upgrade];
  if (!entry.is_drawn() || !passes_tricks(holdings, tricks, offer_rules, upgrade)) return 0;
  if (weight_in_force(holdings.design(), offer_rules, upgrade) == 0) return 0;
  return rarities_of(entry) & offer_rules.rarities;
}

bool passes_filter(const Holdings& holdings, CardFilter filter, EntryIndex upgrade) {
  switch (filter.kind) {
    case CardFilter::Kind::any: return true;
    case CardFilter::Kind::owned: return holdings.rank(upgrade) > 0;
    case CardFilter::Kind::unowned: return holdings.rank(upgrade) == 0;
    case CardFilter::Kind::tag: break;
  }
  return std::ranges::binary_search(holdings.design().tags[filter.tag].holders, upgrade);
}

bool fallback_fits(const Holdings& holdings, Tricks tricks, const OfferRules& offer_rules,
                   EntryIndex upgrade) {
  return tricks.no_dead_picks && holdings.design().entries[upgrade].fallback &&
         passes_tricks(holdings, tricks, offer_rules, upgrade);
}

void rarity_odds(const Design& design, const OfferRules& offer_rules, int misses,
                 RaritySet available, std::span<double> odds) {
  const auto count = static_cast<RarityIndex>(offer_rules.percentages.size());
  const bool has_bonus = offer_rules.has_pity && contains(available, design.rare_tier);
  const double bonus = has_bonus ? pity_bonus(*design.pity, misses) : 0;
  shift_odds(offer_rules.percentages, design.rare_tier, bonus, odds);

  bool any_left = false;
  for (RarityIndex rarity{0}; rarity < count; ++rarity) {
    any_left = any_left || (contains(available, rarity) && odds[rarity] > 0);
  }
  if (!any_left) shift_odds(offer_rules.percentages, design.rare_tier, 0, odds);

  const bool downgrades = design.draw == DrawRule::tiers &&
                          design.empty_rarity == EmptyRarityRule::downgrade && available != 0;
  for (RarityIndex rarity{0}; rarity < count; ++rarity) {
    if (contains(available, rarity)) continue;
    if (downgrades) odds[downgraded(rarity, available)] += odds[rarity];
    odds[rarity] = 0;
  }
  avoid_underflow(odds);
}

RarityIndex guaranteed_rarity(const Design& design, RaritySet available) {
  const RaritySet rare = available & rare_rarities(design);
  return rare != 0 ? commonest_of(rare) : none;
}

RarityIndex least_guaranteed_rarity(const Pity& pity, std::span<const int> droughts,
                                    RaritySet available) {
  for (std::size_t index = pity.guarantees.size(); index-- > 0;) {
    const Guarantee& guarantee = pity.guarantees[index];
    if (droughts[index] < guarantee.choices - 1) continue;
    const RaritySet enough = available & from_rarity(guarantee.rarity);
    if (enough != 0) return commonest_of(enough);
  }
  return none;
}

}  // namespace perksim
