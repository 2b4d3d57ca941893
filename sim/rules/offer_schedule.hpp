#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include "sim/base/weighted_choice.hpp"
#include "sim/design/schedule.hpp"
#include "sim/rules/changed_rules.hpp"
#include "sim/rules/rarity_set.hpp"

namespace perksim {

/// The rules of one offer: what a source gives at a level. A hand depends only on these, on the
/// holdings and on pity. The dealer, the samplers and the exact odds get all their rules from here.
struct OfferRules {
  Level level = 1;
  SourceIndex source = level_up_source;
  int offer_size = 0;
  std::uint32_t odds_id = 0;  ///< offers that share it have the same odds and pity
  bool has_pity = false;      ///< the design, the source and the tricks all allow it
  /// The choice is an ordinary hand and one pick: it needs none of the last four members, its
  /// source has no slot, and the design keeps no more than one guarantee.
  bool is_simple = true;
  RaritySet rarities = 0;                   ///< those that it offers
  const ChangedWeights* weights = nullptr;  ///< null while all upgrades weigh what they state
  double weight = 1;                    ///< its chance, relative to the other sources of its level
  std::span<const double> percentages;  ///< the odds of each rarity, before pity
  const Recipe* recipe = nullptr;       ///< null if it has none
  int picks = 1;
  int free_rerolls = 0;
  bool once = false;
};

/// Whether every offer of a design is simple.
bool has_only_simple_offers(const Design& design);

/// Says which sources make a level's offers, and by what rules. What the design states is computed
/// once; what the holdings change is computed when they do.
class OfferSchedule {
 public:
  OfferSchedule(const Design& design, Tricks tricks);
  OfferSchedule(const OfferSchedule&) = delete;
  OfferSchedule& operator=(const OfferSchedule&) = delete;

  /// The stated rules of each of `possible_sources_at` a level, from 1 to the design's last.
  std::span<const OfferRules> at(Level level) const { return levels_[level - 1].offers; }
  /// The stated rules of any source, even one that does not cover the level.
  const OfferRules& stated_rules(SourceIndex source, Level level);

  /// The rules in force for an offer, given what is owned. This is the one place where changes are
  /// applied. The answer, and copies of it, hold until the next call for the same source or for
  /// other holdings. All calls must be about one Holdings object.
  const OfferRules& rules_in_force(const OfferRules& stated, const Holdings& holdings) {
    if (holdings.rule_gains().empty()) [[likely]]
      return stated;
    return changed_rules(stated, holdings);
  }

  /// The sources of which one is drawn for a level, given what is owned, with their weights.
  std::span<const SourceChance> rivals(Level level, const Holdings& holdings);
  /// The chance that an extra source occurs at a level that it covers; 0 if it is not open.
  double chance_of_extra(SourceIndex source, const Holdings& holdings);

  /// The stated rules of a level that always earns one choice from the same source; else null.
  const OfferRules* only_choice_at(Level level) const { return only_choices_[level - 1]; }
  /// Rolls which sources occur at a level and how many choices each gives, and calls `owe` with the
  /// stated rules of each choice. Returns those of the level's own source. `roll()` gives a number
  /// in [0, 1).
  template <class Roll, class Owe>
  const OfferRules& settle(Level level, const Holdings& holdings, Roll roll, Owe owe);

 private:
  struct LevelOffers {
    std::vector<OfferRules> offers;
    std::vector<std::size_t> extras;  ///< the positions of those offers whose source is extra
    std::vector<SourceIndex> competing;
    std::vector<SourceChance> stated_rivals;
    WeightedOptions stated_weights;  ///< for each of the offers, its weight among those rivals
    bool has_conditions = false;     ///< some competing source is conditional
    bool has_changes = false;        ///< some competing source's weight can change

    bool has_stated_rivals(const Holdings& holdings) const {
      return !has_conditions && (!has_changes || holdings.rule_gains().empty());
    }
  };
  struct ChangedOffer {
    OfferRules rules;
    std::vector<double> percentages;
    std::uint64_t version = 0;
    std::uint32_t stated_odds_id = none;
  };
  /// Odds that changes have led to lately, so that they keep their `odds_id` when they come again.
  struct KnownOdds {
    std::vector<double> percentages;
    bool has_pity = false;
    std::uint32_t id = 0;
  };
  struct StatedOdds {
    std::vector<double> odds;
    std::vector<double> percentages;
  };

  OfferRules make_rules(SourceIndex index, Level level);
  RaritySet offered_rarities(std::span<const double> percentages) const;
  const OfferRules& changed_rules(const OfferRules& stated, const Holdings& holdings);
  std::uint32_t id_of_changed_odds(const std::vector<double>& percentages, bool has_pity);
  SourceIndex choose_rival(std::span<const SourceChance> chances, double number);
  int choose_count(const Source& source, double number);

  const Design& design_;
  Tricks tricks_;
  std::vector<const OfferRules*> only_choices_;
  std::vector<LevelOffers> levels_;
  std::deque<OfferRules> uncovered_;
  std::deque<StatedOdds> stated_odds_;  ///< by `odds_id`
  std::map<std::pair<std::vector<double>, bool>, std::uint32_t> stated_odds_ids_;

  ChangedSources changed_sources_;
  ChangedWeights changed_weights_;
  std::vector<ChangedOffer> changed_offers_;  ///< the latest for each source
  std::vector<KnownOdds> known_odds_;
  std::uint32_t next_odds_id_;
  std::vector<SourceChance> rivals_;
  std::vector<double> weights_;
};

template <class Roll, class Owe>
const OfferRules& OfferSchedule::settle(Level level, const Holdings& holdings, Roll roll, Owe owe) {
  const LevelOffers& offers = levels_[level - 1];
  const auto draw_rival = [&]() -> const OfferRules& {
    if (offers.has_stated_rivals(holdings)) {
      const double number = offers.stated_rivals.size() > 1 ? roll() : 0;
      return offers.offers[offers.stated_weights.choose(number)];
    }
    const std::span<const SourceChance> chances = rivals(level, holdings);
    return stated_rules(chances.size() > 1 ? choose_rival(chances, roll()) : chances[0].source,
                        level);
  };
  const auto add_choices = [&](const OfferRules& stated) {
    const Source& source = design_.sources[stated.source];
    if (source.choices.empty()) return owe(stated);
    int count = source.choices.size() > 1 ? choose_count(source, roll()) : source.choices[0].count;
    for (; count > 0; --count) owe(stated);
  };
  const OfferRules& own = draw_rival();
  add_choices(own);
  for (const std::size_t extra : offers.extras) {
    const OfferRules& stated = offers.offers[extra];
    const double chance = chance_of_extra(stated.source, holdings);
    if (chance >= 1 || (chance > 0 && roll() < chance)) add_choices(stated);
  }
  return own;
}

}  // namespace perksim
