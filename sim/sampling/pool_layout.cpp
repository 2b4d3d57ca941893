#include "sim/sampling/pool_layout.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "sim/design/schedule.hpp"
#include "sim/design/source_members.hpp"
#include "sim/rules/draw_rules.hpp"
#include "sim/sampling/listed_candidates.hpp"

namespace perksim {
namespace {

std::vector<SourceIndex> pool_sources_of(const Design& design) {
  std::vector<SourceIndex> firsts(design.sources.size(), none);
  for (const Entry& entry : design.entries) {
    for (const SourceIndex source : entry.sources) firsts[source] = source;
  }
  const auto first_unnamed = std::find(firsts.begin(), firsts.end(), none);
  std::replace(first_unnamed, firsts.end(), SourceIndex{none},
               static_cast<SourceIndex>(first_unnamed - firsts.begin()));
  return firsts;
}

std::size_t largest_table_of(const Design& design, Tricks tricks, const SourceMembers& members,
                             SourceIndex source) {
  std::vector<std::size_t> sizes(design.rarities.size());
  members.for_each(source, [&](EntryIndex upgrade) {
    const Entry& entry = design.entries[upgrade];
    if (!entry.is_drawn()) return;
    for_each_rarity(tricks.rarity_weights ? rarities_of(entry) : 1,
                    [&](RarityIndex table) { ++sizes[table]; });
  });
  return std::ranges::max(sizes);
}

bool changes_weights(const Entry& entry) {
  return std::ranges::count(entry.changes, RuleChange::Rule::upgrade_weight, &RuleChange::rule) > 0;
}

}  // namespace

PoolLayout::PoolLayout(const Design& design, Tricks tricks)
    : pool_sources(pool_sources_of(design)) {
  constexpr double scaled_total = 0x1p62;
  constexpr std::size_t most_items = 10'000'000;

  double total_weight = 0;
  double least_weight = std::numeric_limits<double>::infinity();
  double most_weight = 0;
  for (const Entry& entry : design.entries) {
    if (!entry.is_drawn()) continue;
    cards += entry.rarities.size();
    rolls_rarities = rolls_rarities || entry.rarities.size() > 1;
    if (entry.weight == 0) continue;
    const double weight = base_weight(entry.weight, tricks);
    total_weight += weight;
    least_weight = std::min(least_weight, weight);
    most_weight = std::max(most_weight, weight);
  }
  if (total_weight == 0) total_weight = least_weight = most_weight = 1;
  weight_scale = {scaled_total / total_weight,
                  scaled_total / static_cast<double>(std::max<std::size_t>(cards, 1))};
  if (std::ranges::any_of(design.entries, changes_weights)) {
    // The stated weights go in the middle of the range, which leaves them room in both directions.
    weight_scale.factor =
        std::sqrt(WeightScale::least * weight_scale.most / (least_weight * most_weight));
  }
  suits_fast_sampler = least_weight * weight_scale.factor >= WeightScale::least;

  const std::size_t pools_of_a_source =
      1 + std::ranges::count_if(recipe_filters(design),
                                [&](CardFilter filter) { return needs_own_pool(design, filter); });
  const SourceMembers members(design);
  std::size_t positions = 0;
  for (SourceIndex source{0}; source < pool_sources.size() && suits_fast_sampler; ++source) {
    if (pool_sources[source] != source) continue;
    positions += (design.entry_count() + cards) * (pools_of_a_source - 1);
    suits_fast_sampler = positions <= most_items;
    positions += design.entry_count() + cards;
    largest_table = std::max(largest_table, largest_table_of(design, tricks, members, source));
  }
}

}  // namespace perksim
