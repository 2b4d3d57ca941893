#include "sim/design/schedule.hpp"

#include <algorithm>

namespace perksim {

bool covers(const Source& source, Level level) {
  if (!source.levels.empty()) return std::ranges::binary_search(source.levels, level);
  return level >= source.from && level <= source.to.value_or(level) && level % source.every == 0;
}

double mean_choices_of(const Source& source) {
  if (source.choices.empty()) return 1;
  double choices = 0;
  double odds = 0;
  for (const ChoiceCount& each : source.choices) {
    choices += each.count * each.odds;
    odds += each.odds;
  }
  return choices / odds;
}

std::vector<SourceIndex> competing_sources_at(const Design& design, Level level) {
  std::vector<SourceIndex> competing;
  for (SourceIndex index{0}; index < design.sources.size(); ++index) {
    const Source& source = design.sources[index];
    if (!source.extra && covers(source, level)) competing.push_back(index);
  }
  return competing;
}

std::vector<SourceChance> sources_at(const Design& design, Level level) {
  std::vector<SourceChance> rivals;
  find_rivals(
      design, competing_sources_at(design, level), [](SourceIndex /*source*/) { return true; },
      [&](SourceIndex source) { return *design.sources[source].weight; }, rivals);
  return rivals;
}

/// Goes back through the file for as long as each source might be closed, and so let an earlier one
/// be the last that covers the level.
std::vector<SourceIndex> possible_sources_at(const Design& design, Level level) {
  std::vector<SourceIndex> possible;
  bool may_be_last = true;
  bool draws_by_weight = false;
  bool last_may_weigh_0 = false;
  bool has_sure_weight = false;
  for (auto index = static_cast<SourceIndex>(design.sources.size() - 1); index > 0; --index) {
    const Source& source = design.sources[index];
    if (!covers(source, level)) continue;
    if (source.extra) {
      if (source.chance != 0 || source.is_changed) possible.push_back(index);
      continue;
    }
    draws_by_weight = draws_by_weight || (may_be_last && source.weight);
    const bool may_weigh = source.weight > 0 || source.is_changed;
    if (source.weight ? draws_by_weight && may_weigh : may_be_last) possible.push_back(index);
    const bool surely_weighs = source.weight > 0 && !source.is_changed;
    last_may_weigh_0 = last_may_weigh_0 || (may_be_last && source.weight && !surely_weighs);
    if (is_conditional(source)) continue;
    may_be_last = false;
    has_sure_weight = has_sure_weight || surely_weighs;
  }
  if (may_be_last || (last_may_weigh_0 && !has_sure_weight)) possible.push_back(level_up_source);
  std::ranges::reverse(possible);
  return possible;
}

std::vector<double> stated_odds(const Design& design, SourceIndex source, Level level) {
  std::vector<double> odds = design.sources[source].odds;
  if (!odds.empty()) return odds;
  for (const Rarity& rarity : design.rarities) {
    const double moved =
        std::max(rarity.min.value_or(0), rarity.weight + rarity.per_level * (level - rarity.from));
    odds.push_back(level < rarity.from ? 0 : std::min(moved, rarity.max.value_or(moved)));
  }
  return odds;
}

int offer_size_of(const Design& design, SourceIndex source) {
  return design.sources[source].offer_size.value_or(design.offer_size);
}

int picks_of(const Design& design, SourceIndex source) {
  return design.sources[source].picks.value_or(design.picks);
}

int free_rerolls_of(const Design& design, SourceIndex source) {
  return design.sources[source].free_rerolls.value_or(design.free_rerolls);
}

bool shows_once(const Design& design, SourceIndex source) {
  return design.sources[source].once.value_or(design.once);
}

const Recipe& recipe_of(const Design& design, SourceIndex source) {
  const Recipe& own = design.sources[source].recipe;
  return own.empty() ? design.recipe : own;
}

std::vector<CardFilter> recipe_filters(const Design& design) {
  std::vector<CardFilter> filters;
  for (SourceIndex source{0}; source < design.sources.size(); ++source) {
    for (const RecipePlace& place : recipe_of(design, source)) {
      for (const CardFilter filter : place.filters) {
        if (std::ranges::count(filters, filter) == 0) filters.push_back(filter);
      }
    }
  }
  return filters;
}

bool belongs_to(const Entry& upgrade, SourceIndex source) {
  return upgrade.sources.empty() || std::ranges::binary_search(upgrade.sources, source);
}

}  // namespace perksim
