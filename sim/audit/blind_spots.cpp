#include "sim/audit/blind_spots.hpp"

#include <algorithm>

#include "sim/audit/pity_fit.hpp"
#include "sim/audit/surprise.hpp"
#include "sim/rules/draw_rules.hpp"

namespace perksim {
namespace {

std::optional<double> rounded_error(std::optional<double> error) {
  if (error) error = to_significant_digits(*error, 2);
  return error;
}

/// As a share of how often the rarity comes.
std::optional<double> rarity_error(const SeenAndExpected& sums, double needed) {
  const auto excess = noticeable_excess(sums, needed);
  if (!excess) return std::nullopt;
  return *excess / sums.expected;
}

/// As a share of the card's weight. The likelier a card is already, the less more weight adds.
std::optional<double> weight_error(const SeenAndExpected& sums, double needed) {
  const auto excess = noticeable_excess(sums, needed);
  if (!excess) return std::nullopt;
  const double room = sums.variance - (1 - sums.variance / sums.expected) * *excess;
  if (room <= 0) return std::nullopt;
  return *excess / room;
}

std::optional<double> multiplier_error(const DrawsByChance& draws, double multiplier,
                                       double needed) {
  const SeenAndExpected sums = draws.total();
  const auto excess = noticeable_excess(sums, needed);
  if (!excess) return std::nullopt;
  constexpr double largest_factor = 1000;
  const double factor = odds_factor_for(draws, sums.expected + *excess);
  if (factor > largest_factor) return std::nullopt;
  return multiplier * (factor - 1);
}

}  // namespace

BlindSpots blind_spots(const OddsCase& odds, const Thresholds& needed) {
  const Design& design = odds.design;
  const OddsEvidence& evidence = odds.evidence;

  BlindSpots spots;
  for (SourceIndex source{0}; design.rarities.size() > 1 && source < design.sources.size();
       ++source) {
    const auto& sums = evidence.rarities[source];
    const std::string name = design.sources.size() > 1 ? design.sources[source].id : "";
    for (RarityIndex rarity{0}; rarity < design.rarities.size(); ++rarity) {
      const bool has_no_evidence = sums.empty() && odds.first.sources[source].line > 0;
      const auto error = sums.empty() ? std::nullopt : rarity_error(sums[rarity], needed.rarity);
      if (error || has_no_evidence)
        spots.rarities.push_back({design.rarities[rarity].id, name, rounded_error(error)});
    }
  }
  for (EntryIndex upgrade{0}; upgrade < design.upgrade_count; ++upgrade) {
    const Entry& card = design.entries[upgrade];
    if (card.is_drawn())
      spots.cards.push_back(
          {card.id, "", rounded_error(weight_error(evidence.cards[upgrade], needed.card))});
  }
  if (design.pity && odds.tricks.rarity_weights) {
    spots.rules.push_back({"pity.step", "",
                           rounded_error(noticeable_step_error(*design.pity, evidence.pity,
                                                               noticeable_gain(needed.pity)))});
  }
  const double multiplier = synergy_factor(design, odds.tricks, true);
  if (multiplier != 1 && !design.tags.empty()) {
    spots.rules.push_back(
        {"synergy_multiplier", "",
         rounded_error(multiplier_error(evidence.owned_tag, multiplier, needed.synergy))});
  }
  return spots;
}

}  // namespace perksim
