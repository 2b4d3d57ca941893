#include "sim/design/schedule.hpp"

#include <algorithm>

namespace perksim {

bool covers(const Source& source, Level level) {
  if (!source.levels.empty()) return std::ranges::binary_search(source.levels, level);
  return level >= source.from && level <= source.to.value_or(level) && level % source.every == 0;
}

std::vector<SourceChance> sources_at(const Design& design, Level level) {
  auto winner = static_cast<SourceIndex>(design.sources.size() - 1);
  while (winner > 0 && !covers(design.sources[winner], level)) --winner;
  if (!design.sources[winner].weight) return {{winner, 1}};

  std::vector<SourceChance> chances;
  for (SourceIndex index{0}; index <= winner; ++index) {
    const Source& source = design.sources[index];
    if (source.weight > 0 && covers(source, level)) chances.push_back({index, *source.weight});
  }
  return chances;
}

std::vector<double> stated_odds(const Design& design, SourceIndex source, Level level) {
  std::vector<double> odds = design.sources[source].odds;
  if (!odds.empty()) return odds;
  for (const Rarity& rarity : design.rarities) {
    const double moved = std::max(0.0, rarity.weight + rarity.per_level * (level - rarity.from));
    odds.push_back(level < rarity.from ? 0 : std::min(moved, rarity.max.value_or(moved)));
  }
  return odds;
}

int offer_size_of(const Design& design, SourceIndex source) {
  return design.sources[source].offer_size.value_or(design.offer_size);
}

bool belongs_to(const Entry& upgrade, SourceIndex source) {
  return upgrade.sources.empty() || std::ranges::binary_search(upgrade.sources, source);
}

}  // namespace perksim
