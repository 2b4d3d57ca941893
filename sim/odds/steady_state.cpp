#include "sim/odds/steady_state.hpp"

#include <algorithm>
#include <limits>
#include <map>
#include <tuple>
#include <utility>

#include "sim/design/schedule.hpp"
#include "sim/odds/markov_chain.hpp"
#include "sim/odds/sampled_hands.hpp"
#include "sim/rules/draw_rules.hpp"
#include "sim/rules/pity.hpp"

namespace perksim {
namespace {

/// Indices into a chain state's rewards; the cards of each rarity come last.
namespace reward {
constexpr std::size_t offers = 0;
constexpr std::size_t rare_offers = 1;
constexpr std::size_t cards = 2;
}  // namespace reward

bool candidates_affect_rarity(const OddsQuery& query) {
  if (!query.tricks.rarity_weights || query.design().draw == DrawRule::weights) return true;
  return std::ranges::any_of(query.possible_offers, [&](const OfferRules& offer_rules) {
    const auto candidates = Candidates::of(query.holdings, query.tricks, offer_rules);
    return std::ranges::any_of(candidates.kinds, &Candidates::Kind::is_owned);
  });
}

/// One card that never runs out for each rarity that the source has upgrades of.
Candidates endless_candidates(const OddsQuery& query, const OfferRules& offer_rules) {
  const Design& design = query.design();
  RaritySet stocked = 0;
  for (const Entry& entry : design.entries) {
    if (entry.is_drawn() && belongs_to(entry, offer_rules.source)) stocked |= rarities_of(entry);
  }
  Candidates candidates{&design, query.tricks, &offer_rules};
  candidates.tricks.pick_three = false;
  for (RarityIndex rarity{0}; rarity < design.rarities.size(); ++rarity) {
    if (contains(stocked & offer_rules.rarities, rarity)) {
      candidates.kinds.push_back({.rarities = only(rarity), .count = 1});
    }
  }
  return candidates;
}

/// The count of misses past which more of them change no odds, if it is at most `limit`.
int settled_misses(const Pity& pity, std::int64_t limit) {
  if (pity.step == 0) return 0;
  for (int misses = pity.after; misses <= limit; ++misses) {
    const double bonus = pity_bonus(pity, misses);
    if (pity.step > 0 ? bonus >= std::min(pity.cap, 100.0) : bonus <= -100) return misses;
  }
  return std::numeric_limits<int>::max();
}

/// Finds the states that pity can reach between two choices, and the moves among them.
class PityChain {
 public:
  PityChain(const OddsQuery& query, bool uses_candidates) : query_(query), budget_(query.budget) {
    // A chain that needs a large hand worked out for each count of misses should give up early.
    constexpr std::int64_t budget_divisor = 4;
    budget_.states /= budget_divisor;
    budget_.steps /= budget_divisor;
    for (const OfferRules& offer_rules : query.possible_offers) {
      sources_.push_back(uses_candidates ? Candidates::of(query.holdings, query.tricks, offer_rules)
                                         : endless_candidates(query, offer_rules));
      const Candidates& source = sources_.back();
      has_hand_.push_back(source.cards_drawn() > 0 ||
                          !fallbacks_shown(query.holdings, source).empty());
      if (!offer_rules.has_pity) continue;
      const Pity& pity = *query.design().pity;
      most_misses_ = settled_misses(pity, budget_.states);
      if (guaranteed_rarity(query.design(), source.available()) != none) {
        most_drought_ = pity.guarantee.value_or(1) - 1;
      }
    }
  }

  std::optional<std::vector<double>> mean_rewards() {
    constexpr std::int64_t weight_of_a_state = 4;  // its memory, in partly drawn hands
    std::vector<PityState> unexplored{{}};
    found_[{}];
    while (!unexplored.empty()) {
      const PityState pity = unexplored.back();
      unexplored.pop_back();
      budget_.states -= weight_of_a_state;
      Found& state = found_[pity];
      if (budget_.is_spent() || !explore(pity, state)) return std::nullopt;
      for (const auto& [next, chance] : state.moves) {
        if (found_.try_emplace(next).second) unexplored.push_back(next);
      }
    }
    return steady_state_rewards(numbered_states(), budget_.steps);
  }

 private:
  struct Found {
    std::map<PityState, double> moves;
    std::vector<double> rewards;
    std::size_t index = 0;
  };

  bool explore(PityState pity, Found& state) {
    state.rewards.resize(reward::cards + query_.design().rarities.size());
    for (std::size_t source = 0; source < sources_.size(); ++source) {
      const double share = query_.chance_of(query_.possible_offers[source]);
      if (!has_hand_[source]) {
        state.moves[pity] += share;
        continue;
      }
      const std::optional<HandDistribution>& distribution = distribution_of(source, pity);
      if (!distribution) return false;
      state.rewards[reward::offers] += share;
      for (std::size_t rarity = 0; rarity < distribution->cards.size(); ++rarity) {
        state.rewards[reward::cards + rarity] += share * distribution->cards[rarity];
      }
      for (const auto& [ending, chance] : distribution->endings) {
        const int drought = ending.has_rare ? 0 : std::min(pity.drought + 1, most_drought_);
        state.moves[{std::min(ending.misses, most_misses_), drought}] += share * chance;
        if (ending.has_rare) state.rewards[reward::rare_offers] += share * chance;
      }
    }
    return true;
  }

  const std::optional<HandDistribution>& distribution_of(std::size_t source, PityState pity) {
    const auto [known, is_new] =
        distributions_.try_emplace({source, pity.misses, is_guaranteed(sources_[source], pity)});
    if (is_new) known->second = hand_distribution(sources_[source], pity, budget_);
    return known->second;
  }

  /// Numbers the states by drought and then by misses, so that a move goes a little way up or back
  /// to a low state.
  std::vector<ChainState> numbered_states() {
    std::vector<std::pair<int, Found*>> order;
    for (auto& [pity, state] : found_) order.emplace_back(pity.drought, &state);
    std::ranges::stable_sort(order, {}, &std::pair<int, Found*>::first);
    for (std::size_t index = 0; index < order.size(); ++index) order[index].second->index = index;

    std::vector<ChainState> states(order.size());
    for (auto& [pity, state] : found_) {
      ChainState& numbered = states[state.index];
      for (const auto& [next, chance] : state.moves) numbered.moves[found_[next].index] = chance;
      numbered.rewards = std::move(state.rewards);
    }
    return states;
  }

  const OddsQuery& query_;
  ExactBudget budget_;
  std::vector<Candidates> sources_;
  std::vector<bool> has_hand_;
  int most_misses_ = 0;
  int most_drought_ = 0;
  std::map<PityState, Found> found_;
  std::map<std::tuple<std::size_t, int, bool>, std::optional<HandDistribution>> distributions_;
};

std::vector<double> rewards_of(const SampledHands& sample) {
  std::vector<double> rewards(reward::cards);
  rewards[reward::offers] = static_cast<double>(sample.offers);
  rewards[reward::rare_offers] = static_cast<double>(sample.rare_offers);
  for (const std::uint64_t cards : sample.cards) rewards.push_back(static_cast<double>(cards));
  return rewards;
}

void set_steady_state_figures(const Design& design, const std::vector<double>& rewards,
                              SteadyState& figures) {
  double cards = 0;
  double rare_cards = 0;
  for (RarityIndex rarity{0}; rarity < design.rarities.size(); ++rarity) {
    cards += rewards[reward::cards + rarity];
    if (design.is_rare(rarity)) rare_cards += rewards[reward::cards + rarity];
  }
  for (RarityIndex rarity{0}; cards > 0 && rarity < design.rarities.size(); ++rarity) {
    figures.shares.push_back(rewards[reward::cards + rarity] / cards);
  }
  if (design.rare_tier != none && rewards[reward::offers] > 0) {
    figures.rare_offer_rate = std::min(1.0, rewards[reward::rare_offers] / rewards[reward::offers]);
  }
  if (rare_cards > cards * std::numeric_limits<double>::min()) {
    figures.cards_per_rare = cards / rare_cards;
  }
}

}  // namespace

SteadyState steady_state(const OddsQuery& query) {
  SteadyState figures{.depends_on_candidates = candidates_affect_rarity(query)};
  auto rewards = PityChain(query, figures.depends_on_candidates).mean_rewards();
  if (!rewards) {
    const SampledHands sample = sample_hands(query, PityMemory::carried_on);
    rewards = rewards_of(sample);
    figures.simulated_hands = sample.choices;
    figures.depends_on_candidates = true;
  }
  set_steady_state_figures(query.design(), *rewards, figures);
  return figures;
}

}  // namespace perksim
