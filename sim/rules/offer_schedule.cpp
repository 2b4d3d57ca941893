#include "sim/rules/offer_schedule.hpp"

#include <map>
#include <utility>

#include "sim/design/schedule.hpp"
#include "sim/rules/pity.hpp"

namespace perksim {

OfferSchedule::OfferSchedule(const Design& design, Tricks tricks) {
  std::map<std::pair<std::vector<double>, bool>, std::uint32_t> odds_ids;
  std::vector<std::size_t> level_ends;
  for (Level level = 1; level <= design.levels; ++level) {
    for (const SourceChance& chance : sources_at(design, level)) {
      OfferRules offer_rules{level, chance.source, chance.weight,
                             offer_size_of(design, chance.source)};
      offer_rules.has_pity =
          tricks.rarity_weights && design.pity && design.sources[chance.source].pity;

      auto percentages = as_percentages(stated_odds(design, chance.source, level));
      for (RarityIndex rarity{0}; rarity < percentages.size(); ++rarity) {
        if (!tricks.rarity_weights || percentages[rarity] > 0) offer_rules.rarities |= only(rarity);
      }
      const auto next_id = static_cast<std::uint32_t>(percentages_.size());
      offer_rules.odds_id =
          odds_ids.try_emplace({percentages, offer_rules.has_pity}, next_id).first->second;
      if (offer_rules.odds_id == next_id) percentages_.push_back(std::move(percentages));
      offer_rules.percentages = percentages_[offer_rules.odds_id];
      offers_.push_back(offer_rules);
    }
    level_ends.push_back(offers_.size());
  }
  std::size_t start = 0;
  for (const std::size_t end : level_ends) {
    levels_.emplace_back(offers_.data() + start, end - start);
    start = end;
  }
}

}  // namespace perksim
