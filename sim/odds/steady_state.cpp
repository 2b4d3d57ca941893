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
    return candidates.has_recipe() || candidates.favours_owned();
  });
}

/// One card that never runs out for each rarity that the source has upgrades of.
Candidates endless_candidates(const OddsQuery& query, const OfferRules& offer_rules) {
  const Design& design = query.design();
  RaritySet stocked = 0;
  for (EntryIndex upgrade{0}; upgrade < design.upgrade_count; ++upgrade) {
    const Entry& entry = design.entries[upgrade];
    const bool is_drawn = entry.is_drawn() && weight_in_force(design, offer_rules, upgrade) > 0;
    if (is_drawn && belongs_to(entry, offer_rules.source)) stocked |= rarities_of(entry);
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

/// All that the next hand depends on: pity, and the choices that a source still owes in a row.
struct ChoiceState {
  PityState pity;
  std::size_t source = 0;  ///< among the possible offers; 0 if nothing is owed
  int owed = 0;

  bool operator<(const ChoiceState& other) const {
    return std::tie(pity, source, owed) < std::tie(other.pity, other.source, other.owed);
  }
};

/// Finds the states that pity can reach between two choices, and the moves among them.
class PityChain {
 public:
  PityChain(const OddsQuery& query, bool uses_candidates)
      : design_(query.design()), budget_(query.budget) {
    // A chain that needs a large hand worked out for each count of misses should give up early.
    constexpr std::int64_t budget_divisor = 4;
    budget_.states /= budget_divisor;
    budget_.steps /= budget_divisor;
    if (design_.pity) most_.droughts.resize(design_.pity->guarantees.size());
    for (const OfferRules& offer_rules : query.possible_offers) {
      Offer offer{uses_candidates ? Candidates::of(query.holdings, query.tricks, offer_rules)
                                  : endless_candidates(query, offer_rules),
                  query.chance_of(offer_rules), query.choices_of(offer_rules)};
      // With no rival between them, it is all the same how many hands come in a row.
      if (query.possible_offers.size() == 1 && offer.choices.back().count > 0) {
        offer.choices = {ChoiceCount()};
      }
      offer.has_fallback = !fitting_fallbacks(query.holdings, offer.candidates).empty();
      if (offer_rules.has_pity) widen_counters(offer.candidates.available());
      offers_.push_back(std::move(offer));
    }
  }

  std::optional<std::vector<double>> mean_rewards() {
    // Its memory, in partly drawn hands.
    const std::int64_t weight_of_a_state = 4 + std::ssize(most_.droughts) / 2;
    std::vector<ChoiceState> unexplored{{{.droughts = std::vector<int>(most_.droughts.size())}}};
    found_[unexplored[0]];
    while (!unexplored.empty()) {
      const ChoiceState now = std::move(unexplored.back());
      unexplored.pop_back();
      budget_.states -= weight_of_a_state;
      Found& state = found_[now];
      if (budget_.is_spent() || !explore(now, state)) return std::nullopt;
      for (const auto& [next, chance] : state.moves) {
        if (found_.try_emplace(next).second) unexplored.push_back(next);
      }
    }
    return steady_state_rewards(numbered_states(), budget_.steps);
  }

 private:
  struct Offer {
    Candidates candidates;
    double chance = 1;
    std::vector<ChoiceCount> choices;
    bool has_fallback = false;
  };
  struct Found {
    std::map<ChoiceState, double> moves;
    std::vector<double> rewards;
    std::size_t index = 0;
  };

  /// Lets each counter go as high as makes a difference to a source with pity and these rarities.
  void widen_counters(RaritySet available) {
    const Pity& pity = *design_.pity;
    most_.misses = settled_misses(pity, budget_.states);
    if (guaranteed_rarity(design_, available) != none) {
      most_.drought = pity.guarantee.value_or(1) - 1;
    }
    for (std::size_t index = 0; index < pity.guarantees.size(); ++index) {
      const Guarantee& guarantee = pity.guarantees[index];
      if ((available & from_rarity(guarantee.rarity)) == 0) continue;
      most_.droughts[index] = guarantee.choices - 1;
    }
  }

  bool explore(const ChoiceState& now, Found& state) {
    state.rewards.resize(reward::cards + design_.rarities.size());
    if (now.owed > 0) return add_choice(now, 1, state);
    for (std::size_t source = 0; source < offers_.size(); ++source) {
      for (const ChoiceCount& outcome : offers_[source].choices) {
        const double share = offers_[source].chance * outcome.odds;
        if (outcome.count == 0) {
          state.moves[now] += share;
        } else if (!add_choice({now.pity, source, outcome.count}, share, state)) {
          return false;
        }
      }
    }
    return true;
  }

  /// Adds the first of the choices that are owed, which comes with chance `share`.
  bool add_choice(const ChoiceState& now, double share, Found& state) {
    const std::optional<HandDistribution>& hand = distribution_of(now.source, now.pity);
    if (!hand) return false;
    ChoiceState next{now.pity, now.owed > 1 ? now.source : 0, now.owed - 1};
    if (hand->sizes[0] > 0 && !offers_[now.source].has_fallback) {
      state.moves[next] += share;
      return true;
    }
    state.rewards[reward::offers] += share;
    for (std::size_t rarity = 0; rarity < hand->cards.size(); ++rarity) {
      state.rewards[reward::cards + rarity] += share * hand->cards[rarity];
    }
    for (const auto& [ending, chance] : hand->endings) {
      next.pity = pity_after(now.pity, ending, most_);
      state.moves[next] += share * chance;
      if (ending.has_rare) state.rewards[reward::rare_offers] += share * chance;
    }
    // Choices in a row multiply a state's moves, and so its memory.
    if (next.owed > 0) budget_.states -= std::ssize(hand->endings);
    return !budget_.is_spent();
  }

  const std::optional<HandDistribution>& distribution_of(std::size_t source,
                                                         const PityState& pity) {
    const Candidates& candidates = offers_[source].candidates;
    const auto [known, is_new] =
        distributions_.try_emplace({source, pity.misses, forced_rarity(candidates, pity).rarity});
    if (is_new) known->second = hand_distribution(candidates, pity, budget_);
    return known->second;
  }

  /// The counters of a state, those that are reset most rarely first.
  std::vector<int> slowest_first(const PityState& pity) const {
    std::vector<int> counters{pity.drought};
    std::size_t left = pity.droughts.size();
    while (left > 0 && design_.is_rare(design_.pity->guarantees[left - 1].rarity)) {
      counters.push_back(pity.droughts[--left]);
    }
    counters.push_back(pity.misses);
    while (left > 0) counters.push_back(pity.droughts[--left]);
    return counters;
  }

  /// Numbers the states so that a move goes a little way up or back to a low state.
  std::vector<ChainState> numbered_states() {
    using Listed = std::pair<std::vector<int>, Found*>;
    std::vector<Listed> order;
    for (auto& [choice, state] : found_) order.emplace_back(slowest_first(choice.pity), &state);
    std::ranges::stable_sort(order,
                             [](const Listed& a, const Listed& b) { return a.first < b.first; });
    for (std::size_t index = 0; index < order.size(); ++index) order[index].second->index = index;

    std::vector<ChainState> states(order.size());
    for (auto& [choice, state] : found_) {
      ChainState& numbered = states[state.index];
      for (const auto& [next, chance] : state.moves) numbered.moves[found_[next].index] = chance;
      numbered.rewards = std::move(state.rewards);
    }
    return states;
  }

  const Design& design_;
  ExactBudget budget_;
  std::vector<Offer> offers_;
  PityState most_;  ///< the count of each counter past which nothing changes
  std::map<ChoiceState, Found> found_;
  /// By source, misses and forced rarity.
  std::map<std::tuple<std::size_t, int, RarityIndex>, std::optional<HandDistribution>>
      distributions_;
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
