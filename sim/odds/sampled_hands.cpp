#include "sim/odds/sampled_hands.hpp"

#include <algorithm>
#include <utility>

#include "sim/rules/dealer.hpp"
#include "sim/sampling/sampler_choice.hpp"

namespace perksim {
namespace {

/// Returns how many of its cards were drawn.
int count_hand(const Design& design, const Hand& hand, SampledHands& sample) {
  int drawn = 0;
  bool has_rare = false;
  for (std::size_t position = 0; position < hand.size(); ++position) {
    const Card card = hand[position];
    if (card.rarity == none) continue;
    ++drawn;
    ++sample.cards[card.rarity];
    if (hand.position_of(card.upgrade) == position) ++sample.showings[card.upgrade];
    has_rare = has_rare || design.is_rare(card.rarity);
  }
  ++sample.offers;
  if (has_rare) ++sample.rare_offers;
  return drawn;
}

/// The work of dealing a hand, in ordinary cards. For each filter that a recipe tries, the cards so
/// far have to be kept out again.
std::uint64_t work_of_hand(const OfferRules& offer_rules) {
  constexpr std::uint64_t kept_out_per_card = 4;
  const auto size = static_cast<std::uint64_t>(offer_rules.offer_size);
  if (offer_rules.recipe == nullptr) return size;
  std::uint64_t work = 0;
  for (std::uint64_t place = 0; place < size; ++place) {
    work += place_of(*offer_rules.recipe, place).filters.size() * (1 + place / kept_out_per_card);
  }
  return work;
}

/// Rolls how many choices a source gives.
class ChoiceRoller {
 public:
  explicit ChoiceRoller(const std::vector<ChoiceCount>& outcomes) {
    for (const ChoiceCount& outcome : outcomes) {
      counts_.push_back(outcome.count);
      odds_.push_back(outcome.odds);
    }
  }

  template <class Roller>
  int roll(Roller& roller) const {
    return counts_[counts_.size() == 1 ? 0 : weighted_choice(odds_, roller.roll())];
  }

 private:
  std::vector<int> counts_;
  std::vector<double> odds_;
};

template <Sampler CardSampler>
SampledHands deal_hands(const OddsQuery& query, PityMemory memory, std::uint64_t cards) {
  constexpr std::uint64_t fewest_hands = 100;
  const Design& design = query.design();
  std::vector<double> weights;
  std::vector<ChoiceRoller> choices;
  std::vector<std::vector<std::uint64_t>> sizes;
  std::uint64_t most_work = 1;
  for (const OfferRules& offer_rules : query.possible_offers) {
    weights.push_back(offer_rules.weight);
    choices.emplace_back(query.choices_of(offer_rules));
    sizes.emplace_back(offer_rules.offer_size + 1);
    most_work = std::max(most_work, work_of_hand(offer_rules));
  }
  SampledHands sample{
      .choices = std::min(std::max(cards / most_work, fewest_hands), query.most_hands),
      .showings = std::vector<std::uint64_t>(design.upgrade_count),
      .cards = std::vector<std::uint64_t>(design.rarities.size()),
      .sizes = std::move(sizes)};

  Holdings holdings = query.holdings;
  // A sampler must start with no changes on record, and this drops them.
  holdings.set_ranks(holdings.ranks(), holdings.level());
  Dealer<CardSampler> dealer(holdings, query.tricks, CardSampler(holdings, query.tricks));
  dealer.restart(Random(query.seed));
  std::vector<int> droughts = query.pity.droughts;
  droughts.resize(dealer.droughts().size());
  std::size_t source = 0;
  int owed = 0;
  for (std::uint64_t choice = 0; choice < sample.choices; ++choice) {
    if (memory == PityMemory::same_each_time) {
      dealer.resume(query.pity.misses, query.pity.drought, droughts);
      owed = 0;
    }
    if (owed == 0) {
      source = weighted_choice(weights, dealer.roll());
      owed = choices[source].roll(dealer);
      if (owed == 0) continue;
    }
    --owed;
    const OfferRules& offer_rules = query.possible_offers[source];
    if (!dealer.open(offer_rules)) {
      ++sample.sizes[source][0];
      continue;
    }
    ++sample.sizes[source][count_hand(design, dealer.deal().hand, sample)];
    if (!offer_rules.is_simple) dealer.close_in_full();
    dealer.close();
  }
  return sample;
}

}  // namespace

SampledHands sample_hands(const OddsQuery& query, PityMemory memory) {
  constexpr std::uint64_t fast_cards = 10'000'000;
  constexpr std::uint64_t scanned_upgrades = 200'000'000;
  const Design& design = query.design();
  return with_sampler(design, query.tricks, [&]<Sampler CardSampler>() {
    const std::uint64_t scanned_cards = scanned_upgrades / (design.upgrade_count + 1);
    const bool scans = std::is_same_v<CardSampler, PlainSampler>;
    return deal_hands<CardSampler>(query, memory,
                                   scans ? std::min(scanned_cards, fast_cards) : fast_cards);
  });
}

}  // namespace perksim
