#include "sim/sampling/pool_survey.hpp"

#include <algorithm>
#include <limits>

#include "sim/design/schedule.hpp"
#include "sim/rules/draw_rules.hpp"

namespace perksim {
namespace {

std::vector<SourceIndex> deck_sources_of(const Design& design) {
  std::vector<SourceIndex> firsts(design.sources.size(), none);
  for (const Entry& entry : design.entries) {
    for (const SourceIndex source : entry.sources) firsts[source] = source;
  }
  const auto first_unnamed = std::find(firsts.begin(), firsts.end(), none);
  std::replace(first_unnamed, firsts.end(), none,
               static_cast<SourceIndex>(first_unnamed - firsts.begin()));
  return firsts;
}

std::size_t largest_urn_of(const Design& design, Tricks tricks, SourceIndex source) {
  std::vector<std::size_t> sizes(design.rarities.size());
  for (const Entry& entry : design.entries) {
    if (!entry.is_drawn() || !belongs_to(entry, source)) continue;
    for_each_rarity(tricks.rarity_weights ? rarities_of(entry) : 1,
                    [&](RarityIndex urn) { ++sizes[urn]; });
  }
  return std::ranges::max(sizes);
}

}  // namespace

PoolSurvey::PoolSurvey(const Design& design, Tricks tricks)
    : deck_sources(deck_sources_of(design)) {
  constexpr double pool_mass = 0x1p62;
  constexpr double least_mass = 0x1p24;  // rounding then changes no weight by a part in 10^7
  constexpr std::size_t most_places = 10'000'000;

  double total_weight = 0;
  double least_weight = std::numeric_limits<double>::infinity();
  for (const Entry& entry : design.entries) {
    if (!entry.is_drawn()) continue;
    total_weight += base_weight(entry, tricks);
    least_weight = std::min(least_weight, base_weight(entry, tricks));
    cards += entry.rarities.size();
    rolls_rarities = rolls_rarities || entry.rarities.size() > 1;
  }
  mass_per_weight = cards > 0 ? pool_mass / total_weight : 1;
  suits_urns = least_weight * mass_per_weight >= least_mass;

  std::size_t places = 0;
  for (SourceIndex source = 0; source < deck_sources.size() && suits_urns; ++source) {
    if (deck_sources[source] != source) continue;
    suits_urns = places <= most_places;
    places += design.entry_count() + cards;
    largest_urn = std::max(largest_urn, largest_urn_of(design, tricks, source));
  }
}

}  // namespace perksim
