#include <algorithm>

#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "sim/design/schedule.hpp"
#include "sim/lint/checks.hpp"
#include "sim/lint/codes.hpp"

namespace perksim {
namespace {

/// The cards of one rarity that an ordinary level can deal.
struct RarityCards {
  double total_weight = 0;
  double top_weight = 0;
  EntryIndex heaviest = none;  ///< among those that have no other rarity
};

ChangeTotals rules_at_start(const Design& design) {
  ChangeTotals rules(design);
  for (const StartingRank& owned : design.start) {
    for (const RuleChange& change : design.entries[owned.entry].changes)
      rules.add(change, owned.rank);
  }
  return rules;
}

bool can_change_later(const OptimisticModel& model) {
  const Design& design = model.design();
  const auto moves_chances = [](const RuleChange& change) {
    return change.rule == RuleChange::Rule::rarity_odds ||
           change.rule == RuleChange::Rule::upgrade_weight;
  };
  for (EntryIndex index{0}; index < design.entry_count(); ++index) {
    const Entry& entry = design.entries[index];
    if (model.starting_rank(index) < entry.max_rank &&
        std::ranges::any_of(entry.changes, moves_chances))
      return true;
  }
  return false;
}

std::vector<RarityCards> cards_by_rarity(const LintContext& context, const ChangeTotals& rules) {
  const Design& design = context.design();
  std::vector<RarityCards> all(design.rarities.size());
  for (EntryIndex index{0}; index < design.upgrade_count; ++index) {
    const Entry& upgrade = design.entries[index];
    if (!context.can_be_offered(index) || upgrade.is_unlinked ||
        !belongs_to(upgrade, level_up_source))
      continue;
    for (const RarityIndex rarity : upgrade.rarities) {
      RarityCards& cards = all[rarity];
      cards.total_weight += rules.weight(index);
      cards.top_weight = std::max(cards.top_weight, rules.weight(index));
      // A card that has to be unlocked is often made likely, so that it shows once it is.
      if (upgrade.rarities.size() > 1 || !upgrade.requirement.is_empty()) continue;
      if (cards.heaviest == none || rules.weight(index) > rules.weight(cards.heaviest))
        cards.heaviest = index;
    }
  }
  return all;
}

/// By rarity, the chance that a card of weight 1 is the one drawn at this level.
std::vector<double> chances_per_weight(const Design& design, const ChangeTotals& rules,
                                       const std::vector<RarityCards>& cards, Level level) {
  std::vector<double> chances = stated_odds(design, level_up_source, level);
  double total = 0;
  for (RarityIndex rarity{0}; rarity < chances.size(); ++rarity) {
    const double weight = cards[rarity].total_weight;
    chances[rarity] = weight == 0 ? 0 : rules.odds(level_up_source, rarity, chances[rarity]);
    if (weight > 0 && design.draw == DrawRule::tiers) chances[rarity] /= weight;
    total += chances[rarity] * weight;
  }
  for (double& chance : chances) chance = total > 0 ? chance / total : 0;
  return chances;
}

/// Places that are kept for a tag give its cards other chances.
bool deals_by_tags(const Recipe& recipe) {
  return std::ranges::any_of(recipe, [](const RecipePlace& place) {
    return std::ranges::count(place.filters, CardFilter::Kind::tag, &CardFilter::kind) > 0;
  });
}

bool has_own_odds_in_order(LintContext& context) {
  const Design& design = context.design();
  const bool are_own =
      design.odds_origin == OddsOrigin::stated || design.odds_origin == OddsOrigin::by_weight;
  return are_own && design.tricks.rarity_weights && !context.model().is_anything_damaged() &&
         context.model().source_levels(level_up_source) > 0 &&

         std::ranges::count(context.findings(), &codes::rarity_order, &Finding::code) == 0;
}

}  // namespace

void check_rarity_inversions(LintContext& context) {
  if (!has_own_odds_in_order(context) || deals_by_tags(context.design().recipe)) return;
  constexpr double rounding = 1 + 1e-9;
  const Design& design = context.design();
  const ChangeTotals rules = rules_at_start(design);
  const std::vector<RarityCards> cards = cards_by_rarity(context, rules);
  // Odds that move with the level are meant to favour rarer cards at some point, so a card counts
  // only if it is the likelier one both when its rarity joins and at the end of the run.
  const std::vector<double> last = chances_per_weight(design, rules, cards, design.levels);
  for (RarityIndex rarity{1}; rarity < cards.size(); ++rarity) {
    if (cards[rarity].heaviest == none) continue;
    const double weight = rules.weight(cards[rarity].heaviest);
    const std::vector<double> first =
        chances_per_weight(design, rules, cards, design.rarities[rarity].from);
    for (RarityIndex commoner{0}; commoner < rarity; ++commoner) {
      const double top = cards[commoner].top_weight;
      const auto is_inverted = [&](const std::vector<double>& chances) {
        return chances[commoner] > 0 &&
               chances[rarity] * weight > chances[commoner] * top * rounding;
      };
      if (!is_inverted(first) || !is_inverted(last)) continue;
      const std::string id = in_quotes(design.rarities[rarity].id);
      context.report(
          codes::rarity_inversion, cards[rarity].heaviest, {},
          {fmt::format("is of the rarity {}, but likelier than any card of {}: {:.3g}% of draws, "
                       "against at most {:.3g}%{}",
                       id, in_quotes(design.rarities[commoner].id), 100 * first[rarity] * weight,
                       100 * first[commoner] * top,
                       can_change_later(context.model()) ? ", at the start of a run" : ""),
           design.draw == DrawRule::tiers ? fmt::format("add cards to {}, or lower its odds", id)
                                          : "lower its weight, or correct its rarity"});
      break;
    }
  }
}

}  // namespace perksim
