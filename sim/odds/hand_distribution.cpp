#include "sim/odds/hand_distribution.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "sim/rules/pity.hpp"

namespace perksim {
namespace {

/// Draws a hand card by card in every possible way, joining the ways that lead to the same state.
class HandEnumerator {
 public:
  HandEnumerator(const Candidates& candidates, const PityState& pity, ExactBudget& budget)
      : candidates_(candidates),
        design_(*candidates.design),
        budget_(budget),
        next_card_(candidates),
        first_misses_(pity.misses),
        forced_(forced_rarity(candidates, pity)),
        places_(candidates.has_recipe() ? candidates.offer_rules->offer_size
                                        : candidates.cards_drawn()),
        rarity_count_(design_.rarities.end_index()),
        distribution_{.in_hand = std::vector<double>(candidates.kinds.size()),
                      .cards = std::vector<double>(rarity_count_),
                      .sizes = std::vector<double>(places_ + 1),
                      .is_admitted = std::vector<bool>(candidates.groups.size())} {
    if (candidates.has_recipe()) distribution_.in_place.assign(places_, distribution_.in_hand);
  }

  std::optional<HandDistribution> enumerate() {
    Layer layer{{{{}, {first_misses_}}, 1.0}};
    for (int place = 0; place < places_; ++place) {
      budget_.steps -= std::ssize(layer) * next_card_.size();
      Layer next;
      for (const auto& [state, chance] : layer) {
        if (budget_.is_spent()) return std::nullopt;
        const std::size_t known = next.size();
        draw(state, chance, place, next);
        budget_.states -= static_cast<std::int64_t>(next.size() - known);
      }
      layer = std::move(next);
    }
    add_whole_hands(layer);

    for (std::size_t kind = 0; kind < distribution_.in_hand.size(); ++kind) {
      if (budget_.is_spent()) return std::nullopt;
      if (!candidates_.tricks.pick_three) {
        set_chance_with_repeats(kind);
        continue;
      }
      distribution_.in_hand[kind] /= candidates_.kinds[kind].count;
      for (auto& by_kind : distribution_.in_place) by_kind[kind] /= candidates_.kinds[kind].count;
    }
    return std::move(distribution_);
  }

 private:
  struct State {
    std::vector<std::uint32_t> out;  ///< kinds that the next card must avoid, ascending
    PityEnding ending;
    int cards = 0;

    bool operator<(const State& other) const {
      return std::tie(ending, out, cards) < std::tie(other.ending, other.out, other.cards);
    }
  };
  using Layer = std::map<State, double>;

  void draw(const State& state, double chance, int place, Layer& next) {
    next_card_.set_out(state.out, true);
    const CardDistribution& card =
        next_card_.next_card(state.ending.misses, place, forced_at(place));
    if (!card.has_card) next[state] += chance;
    for (std::size_t group = 0; group < card.is_admitted.size(); ++group) {
      if (card.is_admitted[group]) distribution_.is_admitted[group] = true;
    }
    const bool all_differ = candidates_.tricks.pick_three;
    const bool kinds_matter = all_differ && place + 1 < places_;
    for (RarityIndex rarity{0}; rarity < rarity_count_; ++rarity) {
      if (card.rarities[rarity] == 0) continue;
      distribution_.cards[rarity] += chance * card.rarities[rarity];
      const PityEnding ending = ending_after(candidates_, state.ending, rarity);
      if (!kinds_matter) next[{{}, ending, state.cards + 1}] += chance * card.rarities[rarity];
      for (std::size_t group = 0; group < card.per_weight.size() && all_differ; ++group) {
        const double per_weight = chance * card.per_weight[group][rarity];
        for (const std::uint32_t kind : next_card_.kinds(group, rarity)) {
          const double drawn = per_weight * next_card_.weight_left(kind);
          add_showing(kind, place, drawn);
          if (kinds_matter && drawn > 0) {
            next[{with(state.out, kind), ending, state.cards + 1}] += drawn;
          }
        }
      }
    }
    next_card_.set_out(state.out, false);
  }

  static std::vector<std::uint32_t> with(std::vector<std::uint32_t> kinds, std::uint32_t kind) {
    kinds.insert(std::ranges::upper_bound(kinds, kind), kind);
    return kinds;
  }

  void add_showing(std::size_t kind, int place, double chance) {
    distribution_.in_hand[kind] += chance;
    if (!distribution_.in_place.empty()) distribution_.in_place[place][kind] += chance;
  }

  void add_whole_hands(const Layer& hands) {
    std::vector<double>& sizes = distribution_.sizes;
    for (const auto& [state, chance] : hands) {
      distribution_.endings[state.ending] += chance;
      sizes[state.cards] += chance;
    }
    // This makes a size that is certain exactly 1.
    const double sum = std::accumulate(sizes.begin(), sizes.end(), 0.0);
    for (double& chance : sizes) chance /= sum;
  }

  /// The chance of an upgrade when a hand may hold it twice: the sum, over all places, of the
  /// chance that it first appears there.
  void set_chance_with_repeats(std::size_t kind) {
    constexpr int steps_per_lookup = 16;
    std::map<int, double> not_yet{{first_misses_, 1.0}};  // by misses
    for (int place = 0; place < places_; ++place) {
      budget_.steps -= std::ssize(not_yet) * rarity_count_ * steps_per_lookup;
      std::map<int, double> next;
      for (const auto& [misses, chance] : not_yet) {
        const CardDistribution& card = card_from_full_pool(misses, place);
        if (!card.has_card) next[misses] += chance;
        for (RarityIndex rarity{0}; rarity < rarity_count_; ++rarity) {
          const double hit = card.chance(candidates_.kinds[kind], rarity);
          const double other = card.rarities[rarity] - hit;
          add_showing(kind, place, chance * hit);
          if (other > 0) next[ending_after(candidates_, {misses}, rarity).misses] += chance * other;
        }
      }
      not_yet = std::move(next);
    }
  }

  const CardDistribution& card_from_full_pool(int misses, int place) {
    // Past the forced card and the recipe's list, all places are alike.
    const int alike_from = std::max(1, static_cast<int>(candidates_.place_filters.size()) - 1);
    const auto [known, is_new] =
        full_pool_cards_.try_emplace({misses, std::min(place, alike_from)});
    if (is_new) known->second = next_card_.next_card(misses, place, forced_at(place));
    return known->second;
  }

  ForcedRarity forced_at(int place) const { return place == 0 ? forced_ : ForcedRarity(); }

  const Candidates& candidates_;
  const Design& design_;
  ExactBudget& budget_;
  NextCardCalculator next_card_;
  int first_misses_;
  ForcedRarity forced_;
  int places_;
  RarityIndex rarity_count_;
  HandDistribution distribution_;
  std::map<std::pair<int, int>, CardDistribution> full_pool_cards_;  ///< by misses and place
};

}  // namespace

std::optional<HandDistribution> hand_distribution(const Candidates& candidates,
                                                  const PityState& pity, ExactBudget& budget) {
  return HandEnumerator(candidates, pity, budget).enumerate();
}

}  // namespace perksim
