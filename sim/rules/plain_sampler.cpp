#include "sim/rules/plain_sampler.hpp"

#include <algorithm>
#include <iterator>

#include "sim/rules/draw_rules.hpp"

namespace perksim {

bool PlainSampler::has_candidate(const OfferRules& offer_rules) const {
  return members_.any_of(offer_rules.source, [&](EntryIndex upgrade) {
    return candidate_rarities(holdings_, tricks_, offer_rules, upgrade) != 0;
  });
}

std::size_t PlainSampler::least_candidates(CardFilter filter) const {
  Candidates candidates;
  find_candidates(filter, candidates);
  return candidates.size();
}

void PlainSampler::find_candidates(CardFilter filter, Candidates& candidates) const {
  candidates.clear();
  members_.for_each(offer_rules_->source, [&](EntryIndex upgrade) {
    const RaritySet rarities = candidate_rarities(holdings_, tricks_, *offer_rules_, upgrade);
    if (rarities == 0 || !passes_filter(holdings_, filter, upgrade)) return;
    candidates.push_back(
        {upgrade, rarities, card_weight(holdings_, tricks_, *offer_rules_, upgrade)});
  });
}

void PlainSampler::keep_out(EntryIndex upgrade) {
  std::erase_if(candidates_, [&](const Candidate& other) { return other.upgrade == upgrade; });
}

RaritySet PlainSampler::available() const {
  RaritySet rarities = 0;
  for (const Candidate& candidate : candidates_) rarities |= candidate.rarities;
  return rarities;
}

Card PlainSampler::draw_owned(int misses) {
  Candidates owned;
  std::copy_if(candidates_.begin(), candidates_.end(), std::back_inserter(owned),
               [&](const Candidate& candidate) { return holdings_.rank(candidate.upgrade) > 0; });
  return draw_among(owned.empty() ? candidates_ : owned, misses);
}

Card PlainSampler::draw_among(const Candidates& candidates, int misses) {
  if (tricks_.rarity_weights) {
    const RarityIndex rarity = choose_rarity(candidates, misses);
    return {choose_upgrade(candidates, only(rarity)), rarity};
  }
  const EntryIndex upgrade = choose_upgrade(candidates, ~RaritySet{0});
  const auto& rarities = holdings_.design().entries[upgrade].rarities;
  weights_.assign(rarities.size(), 1);
  return {upgrade, rarities[rarities.size() > 1 ? weighted_choice(weights_, roll()) : 0]};
}

RarityIndex PlainSampler::choose_rarity(const Candidates& candidates, int misses) {
  const Design& design = holdings_.design();
  if (design.rarities.size() == 1) return RarityIndex{0};

  RaritySet present = 0;
  for (const Candidate& candidate : candidates) present |= candidate.rarities;
  weights_.resize(design.rarities.size());
  rarity_odds(design, *offer_rules_, misses, present, weights_);
  if (design.draw == DrawRule::weights) {
    for (RarityIndex rarity{0}; rarity < weights_.size(); ++rarity) {
      double summed_weight = 0;
      for (const Candidate& candidate : candidates) {
        if (contains(candidate.rarities, rarity)) summed_weight += candidate.weight;
      }
      weights_[rarity] *= summed_weight;
    }
  }
  return static_cast<RarityIndex>(weighted_choice(weights_, roll()));
}

EntryIndex PlainSampler::choose_upgrade(const Candidates& candidates, RaritySet rarities) {
  weights_.clear();
  for (const Candidate& candidate : candidates) {
    weights_.push_back((candidate.rarities & rarities) != 0 ? candidate.weight : 0);
  }
  return candidates[weighted_choice(weights_, roll())].upgrade;
}

}  // namespace perksim
