#include "sim/odds/hand_distribution.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <tuple>
#include <utility>

#include "sim/rules/draw_rules.hpp"
#include "sim/rules/pity.hpp"

namespace perksim {
namespace {

/// Computes the distribution of the next card, while some candidates are already in the hand.
class NextCardCalculator {
 public:
  explicit NextCardCalculator(const Candidates& candidates)
      : candidates_(candidates), design_(*candidates.design), odds_(design_.rarities.size()) {
    for (auto& by_rarity : kinds_) by_rarity.resize(odds_.size());
    for (std::uint32_t index = 0; index < candidates.kinds.size(); ++index) {
      const Candidates::Kind& kind = candidates.kinds[index];
      weights_left_.push_back(kind.weight * kind.count);
      for (RarityIndex rarity{0}; rarity < odds_.size(); ++rarity) {
        if (contains(kind.rarities, rarity)) kinds_[kind.is_owned ? 1 : 0][rarity].push_back(index);
      }
      size_ += std::popcount(kind.rarities);
    }
  }

  std::int64_t size() const { return size_; }
  const std::vector<std::uint32_t>& kinds(std::size_t owned, RarityIndex rarity) const {
    return kinds_[owned][rarity];
  }
  double weight_left(std::uint32_t kind) const { return weights_left_[kind]; }

  /// Takes one member of each listed kind out of the draw, or puts them back. The list is sorted.
  void set_out(const std::vector<std::uint32_t>& drawn, bool is_out) {
    int out = 0;
    for (std::size_t position = 0; position < drawn.size(); ++position) {
      const Candidates::Kind& kind = candidates_.kinds[drawn[position]];
      out = position > 0 && drawn[position] == drawn[position - 1] ? out + 1 : 1;
      weights_left_[drawn[position]] = kind.weight * (kind.count - (is_out ? out : 0));
    }
  }

  const CardDistribution& next_card(int misses, bool is_forced) {
    sum_weights();
    distribution_.rarities.assign(odds_.size(), 0);
    for (auto& chances : distribution_.per_weight) chances.assign(odds_.size(), 0);
    const bool may_draw_owned =
        !is_forced && std::ranges::any_of(owned_totals_, [](double total) { return total > 0; });
    const double owned_only = may_draw_owned ? owned_only_chance(design_, candidates_.tricks) : 0;

    add_draw(totals_, 1 - owned_only, misses, is_forced, distribution_.per_weight[0]);
    distribution_.per_weight[1] = distribution_.per_weight[0];
    if (owned_only > 0)
      add_draw(owned_totals_, owned_only, misses, false, distribution_.per_weight[1]);
    return distribution_;
  }

 private:
  /// The totals are summed anew each time, since subtracting a heavy card from a total would lose
  /// the light ones.
  void sum_weights() {
    totals_.resize(odds_.size());
    owned_totals_.resize(odds_.size());
    const auto sum = [&](const std::vector<std::uint32_t>& listed) {
      double total = 0;
      for (const std::uint32_t kind : listed) total += weights_left_[kind];
      return total;
    };
    for (RarityIndex rarity{0}; rarity < odds_.size(); ++rarity) {
      owned_totals_[rarity] = sum(kinds_[1][rarity]);
      totals_[rarity] = owned_totals_[rarity] + sum(kinds_[0][rarity]);
    }
  }

  /// Adds a draw among candidates of these total weights, which happens with chance `share`.
  void add_draw(const std::vector<double>& totals, double share, int misses, bool is_forced,
                std::vector<double>& per_weight) {
    set_rarity_odds(totals, misses, is_forced);
    const double sum = std::accumulate(odds_.begin(), odds_.end(), 0.0);
    for (RarityIndex rarity{0}; rarity < odds_.size(); ++rarity) {
      if (odds_[rarity] == 0) continue;
      const double chance = share * (odds_[rarity] / sum);
      distribution_.rarities[rarity] += chance;
      per_weight[rarity] += chance / totals[rarity];
    }
  }

  void set_rarity_odds(const std::vector<double>& totals, int misses, bool is_forced) {
    RaritySet available = 0;
    for (RarityIndex rarity{0}; rarity < totals.size(); ++rarity) {
      if (totals[rarity] > 0) available |= only(rarity);
    }
    if (is_forced) {
      odds_.assign(odds_.size(), 0);
      odds_[guaranteed_rarity(design_, available)] = 1;
    } else if (!candidates_.tricks.rarity_weights) {
      odds_ = totals;
    } else {
      rarity_odds(design_, *candidates_.offer_rules, misses, available, odds_);
      if (design_.draw != DrawRule::weights) return;
      for (RarityIndex rarity{0}; rarity < totals.size(); ++rarity) {
        odds_[rarity] *= totals[rarity];
      }
    }
  }

  const Candidates& candidates_;
  const Design& design_;
  std::array<std::vector<std::vector<std::uint32_t>>, 2> kinds_;
  std::vector<double> weights_left_;  ///< by kind
  std::int64_t size_ = 0;
  std::vector<double> totals_;
  std::vector<double> owned_totals_;
  std::vector<double> odds_;
  CardDistribution distribution_;
};

/// Draws a hand card by card in every possible way, joining the ways that lead to the same state.
class HandEnumerator {
 public:
  HandEnumerator(const Candidates& candidates, PityState pity, ExactBudget& budget)
      : candidates_(candidates),
        budget_(budget),
        next_card_(candidates),
        first_misses_(pity.misses),
        is_guaranteed_(is_guaranteed(candidates, pity)),
        size_(candidates.cards_drawn()),
        rarity_count_(candidates.design->rarities.end_index()),
        distribution_{
            std::vector<double>(candidates.kinds.size()), std::vector<double>(rarity_count_), {}} {}

  std::optional<HandDistribution> enumerate() {
    Layer layer{{{{}, {first_misses_, false}}, 1.0}};
    for (int position = 0; position < size_; ++position) {
      budget_.steps -= std::ssize(layer) * next_card_.size();
      Layer next;
      for (const auto& [state, chance] : layer) {
        if (budget_.is_spent()) return std::nullopt;
        const std::size_t known = next.size();
        draw(state, chance, position, next);
        budget_.states -= static_cast<std::int64_t>(next.size() - known);
      }
      layer = std::move(next);
    }
    for (const auto& [state, chance] : layer) distribution_.endings[state.ending] += chance;

    for (std::size_t kind = 0; kind < distribution_.in_hand.size(); ++kind) {
      if (budget_.is_spent()) return std::nullopt;
      const Candidates::Kind& alike = candidates_.kinds[kind];
      double& chance = distribution_.in_hand[kind];
      chance = candidates_.tricks.pick_three ? chance / alike.count : chance_with_repeats(alike);
    }
    return std::move(distribution_);
  }

 private:
  struct State {
    std::vector<std::uint32_t> out;  ///< kinds that the next card must avoid, ascending
    HandDistribution::Ending ending;

    bool operator<(const State& other) const {
      return std::tie(ending, out) < std::tie(other.ending, other.out);
    }
  };
  using Layer = std::map<State, double>;

  void draw(const State& state, double chance, int position, Layer& next) {
    next_card_.set_out(state.out, true);
    const CardDistribution& card =
        next_card_.next_card(state.ending.misses, is_guaranteed_ && position == 0);
    const bool all_differ = candidates_.tricks.pick_three;
    const bool kinds_matter = all_differ && position + 1 < size_;
    for (RarityIndex rarity{0}; rarity < rarity_count_; ++rarity) {
      if (card.rarities[rarity] == 0) continue;
      distribution_.cards[rarity] += chance * card.rarities[rarity];
      const HandDistribution::Ending ending{
          misses_then(state.ending.misses, rarity),
          state.ending.has_rare || candidates_.design->is_rare(rarity)};
      if (!kinds_matter) next[{{}, ending}] += chance * card.rarities[rarity];
      for (std::size_t owned = 0; owned < 2 && all_differ; ++owned) {
        const double per_weight = chance * card.per_weight[owned][rarity];
        for (const std::uint32_t kind : next_card_.kinds(owned, rarity)) {
          const double drawn = per_weight * next_card_.weight_left(kind);
          distribution_.in_hand[kind] += drawn;
          if (kinds_matter && drawn > 0) next[{with(state.out, kind), ending}] += drawn;
        }
      }
    }
    next_card_.set_out(state.out, false);
  }

  static std::vector<std::uint32_t> with(std::vector<std::uint32_t> kinds, std::uint32_t kind) {
    kinds.insert(std::ranges::upper_bound(kinds, kind), kind);
    return kinds;
  }

  /// The chance of an upgrade when a hand may hold it twice: the sum, over all positions, of the
  /// chance that it first appears there.
  double chance_with_repeats(const Candidates::Kind& kind) {
    constexpr int steps_per_lookup = 16;
    double shown = 0;
    std::map<int, double> not_yet{{first_misses_, 1.0}};  // by misses
    for (int position = 0; position < size_; ++position) {
      budget_.steps -= std::ssize(not_yet) * rarity_count_ * steps_per_lookup;
      std::map<int, double> next;
      for (const auto& [misses, chance] : not_yet) {
        const CardDistribution& card = card_from_full_pool(misses, is_guaranteed_ && position == 0);
        for (RarityIndex rarity{0}; rarity < rarity_count_; ++rarity) {
          const double hit = card.chance(kind, rarity);
          const double other = card.rarities[rarity] - hit;
          shown += chance * hit;
          if (other > 0) next[misses_then(misses, rarity)] += chance * other;
        }
      }
      not_yet = std::move(next);
    }
    return shown;
  }

  const CardDistribution& card_from_full_pool(int misses, bool is_forced) {
    const auto [known, is_new] = full_pool_cards_.try_emplace({misses, is_forced});
    if (is_new) known->second = next_card_.next_card(misses, is_forced);
    return known->second;
  }

  int misses_then(int misses, RarityIndex drawn) const {
    if (!candidates_.offer_rules->has_pity) return misses;
    return misses_after(*candidates_.design, misses, drawn);
  }

  const Candidates& candidates_;
  ExactBudget& budget_;
  NextCardCalculator next_card_;
  int first_misses_;
  bool is_guaranteed_;
  int size_;
  RarityIndex rarity_count_;
  HandDistribution distribution_;
  std::map<std::pair<int, bool>, CardDistribution> full_pool_cards_;
};

}  // namespace

Candidates Candidates::of(const Holdings& holdings, Tricks tricks, const OfferRules& offer_rules) {
  const Design& design = holdings.design();
  Candidates candidates{
      &design, tricks, &offer_rules, {}, std::vector<std::uint32_t>(design.upgrade_count, none)};
  std::map<std::tuple<RaritySet, double, bool>, std::uint32_t> kind_indices;
  for (EntryIndex upgrade{0}; upgrade < design.upgrade_count; ++upgrade) {
    const RaritySet rarities = candidate_rarities(holdings, tricks, offer_rules, upgrade);
    if (rarities == 0) continue;
    // With no rarity roll the upgrade is drawn first, so its rarities share its weight.
    const int shares = tricks.rarity_weights ? 1 : std::popcount(rarities);
    const double weight = card_weight(holdings, tricks, offer_rules, upgrade) / shares;
    const bool is_owned = holdings.rank(upgrade) > 0 && owned_only_chance(design, tricks) > 0;
    const auto next_index = static_cast<std::uint32_t>(candidates.kinds.size());
    const std::uint32_t index =
        kind_indices.try_emplace({rarities, weight, is_owned}, next_index).first->second;
    if (index == next_index) candidates.kinds.push_back({rarities, weight, is_owned, 0});
    ++candidates.kinds[index].count;
    candidates.kind_of[upgrade] = index;
  }
  return candidates;
}

RaritySet Candidates::available() const {
  RaritySet rarities = 0;
  for (const Kind& kind : kinds) rarities |= kind.rarities;
  return rarities;
}

int Candidates::cards_drawn() const {
  int count = 0;
  for (const Kind& kind : kinds) count += kind.count;
  return tricks.pick_three || count == 0 ? std::min(count, offer_rules->offer_size)
                                         : offer_rules->offer_size;
}

bool is_guaranteed(const Candidates& candidates, PityState pity) {
  const Design& design = *candidates.design;
  return candidates.offer_rules->has_pity && guarantee_is_due(*design.pity, pity.drought) &&
         guaranteed_rarity(design, candidates.available()) != none;
}

double CardDistribution::chance(const Candidates::Kind& kind, RarityIndex rarity) const {
  if (!contains(kind.rarities, rarity)) return 0;
  return per_weight[kind.is_owned ? 1 : 0][rarity] * kind.weight;
}

double CardDistribution::chance(const Candidates::Kind& kind) const {
  double sum = 0;
  for (RarityIndex rarity{0}; rarity < rarities.size(); ++rarity) sum += chance(kind, rarity);
  return sum;
}

CardDistribution first_card_distribution(const Candidates& candidates, PityState pity) {
  return NextCardCalculator(candidates).next_card(pity.misses, is_guaranteed(candidates, pity));
}

std::optional<HandDistribution> hand_distribution(const Candidates& candidates, PityState pity,
                                                  ExactBudget& budget) {
  return HandEnumerator(candidates, pity, budget).enumerate();
}

}  // namespace perksim
