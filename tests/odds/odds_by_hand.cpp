#include "tests/odds/odds_by_hand.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "sim/design/schedule.hpp"

namespace perksim {
namespace {

class EveryHand {
 public:
  EveryHand(const OddsQuery& query, RulesByHand& rules, SourceIndex source, BruteForceOdds& found)
      : design_(query.design()),
        holdings_(query.holdings),
        tricks_(query.tricks),
        pity_(query.pity),
        rules_(rules),
        odds_(rules.odds(source)),
        size_(rules.offer_size(source)),
        recipe_(design_.sources[source].recipe.empty() ? design_.recipe
                                                       : design_.sources[source].recipe),
        has_pity_(design_.pity && design_.sources[source].pity && tricks_.rarity_weights),
        found_(found) {
    for (EntryIndex index{0}; index < design_.upgrade_count; ++index) {
      if (may_show(index, source)) shown_[index] = rules.weight(index);
    }
  }

  void follow(double chance, int misses, int place = 0) {
    if (chance == 0) return;
    if (place == size_) return finish(chance);
    const Tiers all = tiers({});
    if (place == 0 && follow_guarantee(all, chance, misses)) return;
    if (!recipe_.empty()) return follow_recipe(chance, misses, place);
    if (all.empty()) return finish(chance);
    const Tiers owned = tiers({CardFilter::Kind::owned});
    const double narrowed = tricks_.synergy && !owned.empty() ? design_.owned_chance : 0;
    draw(all, chance * (1 - narrowed), misses, place);
    draw(owned, chance * narrowed, misses, place);
  }

 private:
  using Tiers = std::map<RarityIndex, std::map<EntryIndex, double>>;

  /// Returns false if no guarantee forces the first card.
  bool follow_guarantee(const Tiers& all, double chance, int misses) {
    if (!has_pity_) return false;
    const Pity& pity = *design_.pity;
    auto least = all.end();
    if (pity.guarantee && pity_.drought + 1 >= *pity.guarantee) {
      least = all.lower_bound(design_.rare_tier);
    }
    for (std::size_t index = 0; index < pity.guarantees.size(); ++index) {
      if (pity_.droughts[index] + 1 < pity.guarantees[index].choices) continue;
      const auto enough = all.lower_bound(pity.guarantees[index].rarity);
      rules_.note(least != all.end(), enough == all.end() ? "only a commoner guarantee is honoured"
                                                          : "two guarantees are due");
      if (enough != all.end()) least = enough;
    }
    if (least == all.end()) return false;
    rules_.note(!recipe_.empty(), "a forced card in a recipe");
    if (pity.guarantee) {
      draw({*least}, chance, misses, 0);
      return true;
    }
    const auto odds = tier_odds(all, misses);
    for (const auto& [rolled, share] : odds) {
      rules_.note(share > 0 && rolled > least->first, "a rarity above the guarantee is rolled");
      const RarityIndex rarity = std::max(rolled, least->first);
      draw_of(rarity, all.at(rarity), chance * share / total(odds), misses, 0);
    }
    return true;
  }

  void follow_recipe(double chance, int misses, int place) {
    const RecipePlace& listed = place < std::ssize(recipe_) ? recipe_[place] : recipe_.back();
    rules_.note(tricks_.synergy && design_.owned_chance > 0, "a recipe beside owned_chance");
    std::map<std::size_t, double> usable;
    for (std::size_t option = 0; option < listed.filters.size(); ++option) {
      if (tiers(listed.filters[option]).empty()) continue;
      if (listed.odds.empty() && usable.empty()) usable[option] = 1;
      if (!listed.odds.empty() && listed.odds[option] > 0) usable[option] = listed.odds[option];
    }
    rules_.note(usable.size() > 1, "a filter is rolled");
    rules_.note(listed.odds.empty() && usable.contains(1), "a list goes on to its second filter");
    rules_.note(usable.empty() && !tiers({}).empty(), "a place is left out");
    if (usable.empty()) follow(chance, misses, place + 1);
    for (const auto& [option, odds] : usable) {
      const Tiers narrowed = tiers(listed.filters[option]);
      rules_.note(has_pity_ && !narrowed.contains(design_.rare_tier) &&
                      tiers({}).contains(design_.rare_tier),
                  "a filter leaves out the pity rarity");
      draw(narrowed, chance * odds / total(usable), misses, place);
    }
  }

  bool may_show(EntryIndex index, SourceIndex source) const {
    const Entry& upgrade = design_.entries[index];
    return (holdings_.blocks(index) & block::banished) == 0 && belongs_to(upgrade, source) &&
           (!tricks_.no_dead_picks || rules_.is_live(index)) &&
           !(tricks_.synergy && upgrade.combo && !holdings_.holds(upgrade.requirement));
  }

  bool passes(CardFilter filter, EntryIndex index) const {
    if (filter.kind == CardFilter::Kind::any) return true;
    if (filter.kind == CardFilter::Kind::tag) {
      return std::ranges::count(design_.entries[index].tags, filter.tag) > 0;
    }
    return (holdings_.rank(index) > 0) == (filter.kind == CardFilter::Kind::owned);
  }

  Tiers tiers(CardFilter filter) const {
    Tiers found;
    for (const auto& [index, in_force] : shown_) {
      const Entry& upgrade = design_.entries[index];
      if (upgrade.fallback || in_force == 0 || !passes(filter, index)) continue;
      if (tricks_.pick_three && std::ranges::count(hand_, index, &Card::upgrade) > 0) continue;
      double weight =
          tricks_.rarity_weights ? in_force : 1 / static_cast<double>(upgrade.rarities.size());
      if (tricks_.synergy && holdings_.has_owned_tag(index)) weight *= design_.synergy_multiplier;
      for (const RarityIndex rarity : upgrade.rarities) {
        if (odds_[rarity] > 0 || !tricks_.rarity_weights) found[rarity][index] = weight;
      }
    }
    return found;
  }

  std::vector<double> shifted(double bonus) const {
    std::vector<double> thresholds(odds_.size() + 1);
    for (std::size_t j = odds_.size(); j-- > 0;) thresholds[j] = thresholds[j + 1] + odds_[j];
    for (RarityIndex j{1}; bonus != 0 && j <= design_.rare_tier; ++j) {
      const double floor = thresholds[design_.rare_tier + 1];
      thresholds[j] = std::max(floor, std::min(thresholds[0], thresholds[j] + bonus));
    }
    std::vector<double> odds;
    for (std::size_t j = 0; j < odds_.size(); ++j) {
      odds.push_back(odds_[j] > 0 ? thresholds[j] - thresholds[j + 1] : 0);
    }
    return odds;
  }

  template <class Key>
  static double total(const std::map<Key, double>& weights) {
    double sum = 0;
    for (const auto& [key, weight] : weights) sum += weight;
    return sum;
  }

  std::map<RarityIndex, double> tier_odds(const Tiers& tiers, int misses) const {
    double bonus = 0;
    if (has_pity_ && tiers.contains(design_.rare_tier)) {
      const Pity& pity = *design_.pity;
      bonus = std::min(pity.cap, pity.start + pity.step * std::max(0, misses - pity.after));
    }
    std::vector<double> odds = shifted(bonus);
    if (std::ranges::none_of(tiers, [&](const auto& tier) { return odds[tier.first] > 1e-12; })) {
      odds = odds_;
    }
    std::map<RarityIndex, double> found;
    for (const auto& [rarity, cards] : tiers) {
      found[rarity] = tricks_.rarity_weights ? odds[rarity] : 1;
      if (!tricks_.rarity_weights || design_.draw == DrawRule::weights)
        found[rarity] *= total(cards);
    }
    const bool downgrades = tricks_.rarity_weights && design_.draw == DrawRule::tiers &&
                            design_.empty_rarity == EmptyRarityRule::downgrade;
    for (RarityIndex rarity{0}; downgrades && rarity < odds.size(); ++rarity) {
      if (tiers.contains(rarity)) continue;
      const auto rarer = found.upper_bound(rarity);
      (rarer == found.begin() ? rarer : std::prev(rarer))->second += odds[rarity];
    }
    return found;
  }

  void draw(const Tiers& tiers, double chance, int misses, int place) {
    if (chance == 0) return;
    const auto odds = tier_odds(tiers, misses);
    for (const auto& [rarity, cards] : tiers) {
      draw_of(rarity, cards, chance * odds.at(rarity) / total(odds), misses, place);
    }
  }

  void draw_of(RarityIndex rarity, const std::map<EntryIndex, double>& cards, double chance,
               int misses, int place) {
    if (has_pity_ && std::ranges::count(design_.pity->counts, rarity) > 0) ++misses;
    if (has_pity_ && rarity >= design_.rare_tier) misses = 0;
    for (const auto& [upgrade, weight] : cards) {
      hand_.push_back({upgrade, rarity});
      follow(chance * weight / total(cards), misses, place + 1);
      hand_.pop_back();
    }
  }

  void finish(double chance) {
    std::set<EntryIndex> upgrades;
    bool has_rare = false;
    for (const Card card : hand_) {
      upgrades.insert(card.upgrade);
      has_rare = has_rare || card.rarity >= design_.rare_tier;
    }
    for (const EntryIndex upgrade : upgrades) found_.in_hand[upgrade] += chance;
    if (!hand_.empty()) found_.first_card[hand_[0].upgrade] += chance;
    if (has_rare) found_.rare_offer += chance;
    auto gap = tricks_.no_dead_picks ? size_ - std::ssize(hand_) : 0;
    for (const auto& [index, weight] : shown_) {
      if (!design_.entries[index].fallback || gap == 0) continue;
      rules_.note(!recipe_.empty() && !tiers({}).empty(), "a fallback fills a place left out");
      found_.in_hand[index] += chance;
      --gap;
    }
  }

  const Design& design_;
  const Holdings& holdings_;
  Tricks tricks_;
  const PityState& pity_;
  RulesByHand& rules_;
  std::vector<double> odds_;
  int size_;
  const Recipe& recipe_;
  bool has_pity_;
  BruteForceOdds& found_;
  std::map<EntryIndex, double> shown_;  ///< the upgrades that may show, with their weights
  std::vector<Card> hand_;
};

}  // namespace

BruteForceOdds odds_by_brute_force(const OddsQuery& query, RulesByHand& rules,
                                   std::optional<SourceIndex> named) {
  const std::vector<double> zeros(query.design().upgrade_count);
  BruteForceOdds found{zeros, zeros};
  if (named) {
    EveryHand(query, rules, *named, found).follow(1, query.pity.misses);
    return found;
  }
  for (const auto& [source, chance] : rules.rivals()) {
    double all = 0;
    double with_none = 0;
    for (const ChoiceCount& outcome : query.design().sources[source].choices) {
      all += outcome.odds;
      with_none += outcome.count == 0 ? outcome.odds : 0;
    }
    rules.note(with_none > 0, "a source may give no choice");
    EveryHand(query, rules, source, found)
        .follow(all > 0 ? chance * (all - with_none) / all : chance, query.pity.misses);
  }
  return found;
}

}  // namespace perksim
