#include "sim/audit/evidence.hpp"

#include <algorithm>

namespace perksim {
namespace {

template <class List>
void add_each(List& sums, const List& others) {
  for (std::size_t index = 0; index < others.size(); ++index) sums[index] += others[index];
}

}  // namespace

void DrawsByChance::add(double weight, double chance, bool is_hit) {
  if (chance <= 0 || chance >= 1) return;
  bins[static_cast<std::size_t>(chance * static_cast<double>(bins.size() - 1))].add(weight, chance,
                                                                                    is_hit);
}

SeenAndExpected DrawsByChance::total() const {
  SeenAndExpected sum;
  for (const DrawBin& bin : bins) sum += bin.hits;
  return sum;
}

OddsEvidence::OddsEvidence(const Design& design)
    : rarities(design.sources.size()),
      unknown_cards(rarities.size()),
      cards(design.upgrade_count),
      cards_among_like(design.upgrade_count),
      cards_at_moments(design.upgrade_count) {}

OddsEvidence& OddsEvidence::operator+=(const OddsEvidence& other) {
  for (std::size_t source = 0; source < rarities.size(); ++source) {
    rarities[source].resize(std::max(rarities[source].size(), other.rarities[source].size()));
    add_each(rarities[source], other.rarities[source]);
  }
  add_each(unknown_cards, other.unknown_cards);
  add_each(cards, other.cards);
  add_each(cards_among_like, other.cards_among_like);
  for (std::size_t card = 0; card < cards.size(); ++card)
    add_each(cards_at_moments[card], other.cards_at_moments[card]);
  for (const auto& [situation, bin] : other.pity) pity[situation] += bin;
  for (const auto& [situation, bin] : other.pity_without_reset)
    pity_without_reset[situation] += bin;
  add_each(owned_tag.bins, other.owned_tag.bins);
  add_each(owned_tag_among_new.bins, other.owned_tag_among_new.bins);
  add_each(owned.bins, other.owned.bins);
  return *this;
}

}  // namespace perksim
