#include "tests/odds/odds_by_hand.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "sim/design/schedule.hpp"

namespace perksim {
namespace {

class EveryHand {
 public:
  EveryHand(const OddsQuery& query, SourceIndex source, std::vector<double>& chances)
      : design_(query.design()),
        holdings_(query.holdings),
        tricks_(query.tricks),
        source_(source),
        odds_(stated_odds(design_, source, holdings_.level())),
        has_pity_(design_.pity && design_.sources[source].pity && tricks_.rarity_weights),
        is_due_(has_pity_ && design_.pity->guarantee &&
                query.pity.drought >= *design_.pity->guarantee - 1),
        chances_(chances) {
    const double sum = std::accumulate(odds_.begin(), odds_.end(), 0.0);
    for (double& share : odds_) share *= 100 / sum;
  }

  void follow(double chance, int misses) {
    const Tiers all = tiers(false);
    if (all.empty() || std::ssize(hand_) == offer_size_of(design_, source_)) return finish(chance);
    const auto rare = all.lower_bound(design_.rare_tier);
    if (hand_.empty() && is_due_ && rare != all.end()) return draw({*rare}, chance, misses);
    const Tiers owned = tiers(true);
    const double narrowed = tricks_.synergy && !owned.empty() ? design_.owned_chance : 0;
    draw(all, chance * (1 - narrowed), misses);
    draw(owned, chance * narrowed, misses);
  }

 private:
  using Tiers = std::map<RarityIndex, std::map<EntryIndex, double>>;

  bool may_show(EntryIndex index) const {
    const Entry& upgrade = design_.entries[index];
    return (holdings_.blocks(index) & block::banished) == 0 && belongs_to(upgrade, source_) &&
           (!tricks_.no_dead_picks || holdings_.is_live(index)) &&
           !(tricks_.synergy && upgrade.combo && !holdings_.holds(upgrade.requirement));
  }

  Tiers tiers(bool only_owned) const {
    Tiers found;
    for (EntryIndex index{0}; index < design_.upgrade_count; ++index) {
      const Entry& upgrade = design_.entries[index];
      if (upgrade.fallback || upgrade.weight == 0 || !may_show(index)) continue;
      if (only_owned && holdings_.rank(index) == 0) continue;
      if (tricks_.pick_three && std::ranges::count(hand_, index) > 0) continue;
      double weight = tricks_.rarity_weights ? upgrade.weight
                                             : 1 / static_cast<double>(upgrade.rarities.size());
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

  void draw(const Tiers& tiers, double chance, int misses) {
    if (chance == 0) return;
    const auto odds = tier_odds(tiers, misses);
    for (const auto& [rarity, cards] : tiers) {
      int next = misses;
      if (has_pity_ && std::ranges::count(design_.pity->counts, rarity) > 0) ++next;
      if (has_pity_ && rarity >= design_.rare_tier) next = 0;
      for (const auto& [upgrade, weight] : cards) {
        hand_.push_back(upgrade);
        follow(chance * odds.at(rarity) / total(odds) * weight / total(cards), next);
        hand_.pop_back();
      }
    }
  }

  void finish(double chance) {
    for (const EntryIndex upgrade : std::set(hand_.begin(), hand_.end()))
      chances_[upgrade] += chance;
    auto gap = tricks_.no_dead_picks ? offer_size_of(design_, source_) - std::ssize(hand_) : 0;
    for (EntryIndex index{0}; index < design_.upgrade_count && gap > 0; ++index) {
      if (!design_.entries[index].fallback || !may_show(index)) continue;
      chances_[index] += chance;
      --gap;
    }
  }

  const Design& design_;
  const Holdings& holdings_;
  Tricks tricks_;
  SourceIndex source_;
  std::vector<double> odds_;
  bool has_pity_;
  bool is_due_;
  std::vector<double>& chances_;
  std::vector<EntryIndex> hand_;
};

}  // namespace

std::vector<double> odds_by_brute_force(const OddsQuery& query) {
  std::vector<double> chances(query.design().upgrade_count);
  const auto sources = sources_at(query.design(), query.holdings.level());
  double total = 0;
  for (const SourceChance& source : sources) total += source.weight;
  for (const SourceChance& source : sources) {
    EveryHand(query, source.source, chances).follow(source.weight / total, query.pity.misses);
  }
  return chances;
}

}  // namespace perksim
