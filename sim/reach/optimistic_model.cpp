#include "sim/reach/optimistic_model.hpp"

#include <algorithm>
#include <numeric>

#include "sim/design/schedule.hpp"

namespace perksim {
namespace {

/// For each rarity, the number of levels at which a source can deal it.
using LevelsByRarity = std::vector<Level>;

void count_level(const Design& design, SourceIndex source, Level level, LevelsByRarity& counts) {
  const bool odds_apply = design.tricks.rarity_weights && design.odds_origin != OddsOrigin::missing;
  const std::vector<double> odds = stated_odds(design, source, level);
  for (RarityIndex rarity{0}; rarity < counts.size(); ++rarity) {
    if (!odds_apply || odds[rarity] > 0) ++counts[rarity];
  }
}

}  // namespace

OptimisticModel::OptimisticModel(const Design& design, bool rules_damaged)
    : design_(design), rules_damaged_(rules_damaged), starting_ranks_(design.entries.size()) {
  for (const StartingRank& owned : design.start) starting_ranks_[owned.entry] = owned.rank;
  sum_prices();
  index_names();
  count_offers();
}

void OptimisticModel::sum_prices() {
  price_sums_.resize(design_.entries.size());
  for (EntryIndex skill = design_.upgrade_count; skill < design_.entry_count(); ++skill) {
    const std::vector<Points>& costs = design_.entries[skill].costs;
    if (costs.size() == 1) continue;
    price_sums_[skill].resize(costs.size() + 1);
    std::partial_sum(costs.begin(), costs.end(), price_sums_[skill].begin() + 1);
  }
}

void OptimisticModel::index_names() {
  highest_ranked_.assign(design_.names.size(), none);
  has_top_rank_.resize(design_.names.size());
  for (NameIndex name{0}; name < design_.names.size(); ++name) {
    for (const EntryIndex holder : design_.names[name].holders) {
      const Entry& entry = design_.entries[holder];
      if (highest_ranked_[name] == none || max_rank(holder) > max_rank(highest_ranked_[name]))
        highest_ranked_[name] = holder;
      if (entry.damaged || entry.max_rank != no_limit) has_top_rank_[name] = true;
    }
  }
}

void OptimisticModel::count_offers() {
  source_levels_.resize(design_.sources.size());
  max_offers_.assign(design_.upgrade_count, design_.levels);
  if (design_.upgrade_count == 0) return;

  const LevelsByRarity zeros(design_.rarities.size());
  std::vector<LevelsByRarity> by_source(design_.sources.size(), zeros);
  LevelsByRarity anywhere = zeros;
  for (Level level = 1; level <= design_.levels; ++level) {
    for (const SourceChance& chance : sources_at(design_, level)) {
      ++source_levels_[chance.source];
      count_level(design_, chance.source, level, by_source[chance.source]);
      count_level(design_, chance.source, level, anywhere);
    }
  }

  for (EntryIndex upgrade{0}; upgrade < design_.upgrade_count; ++upgrade) {
    const Entry& entry = design_.entries[upgrade];
    if (entry.damaged) continue;
    std::int64_t sum = entry.sources.empty() && entry.fallback ? design_.levels : 0;
    const auto add = [&](const LevelsByRarity& levels) {
      for (const RarityIndex rarity : entry.rarities) sum += levels[rarity];
    };
    if (entry.sources.empty()) add(anywhere);
    for (const SourceIndex source : entry.sources) {
      add(by_source[source]);
      if (entry.fallback) sum += source_levels_[source];
    }
    if (!rules_damaged_ && sum < design_.levels) max_offers_[upgrade] = static_cast<Level>(sum);
    if (!entry.fallback && !entry.is_drawn()) max_offers_[upgrade] = 0;
  }
}

GoalIndex OptimisticModel::goal_count() const {
  return design_.entry_count() + static_cast<GoalIndex>(design_.builds.size());
}

const std::string& OptimisticModel::id(GoalIndex goal) const {
  return is_build(goal) ? build(goal).id : design_.entries[goal].id;
}

const Place& OptimisticModel::place(GoalIndex goal) const {
  return is_build(goal) ? build(goal).place : design_.entries[goal].place;
}

const Requirement& OptimisticModel::requirement(GoalIndex goal) const {
  return is_build(goal) ? build(goal).requirement : design_.entries[goal].requirement;
}

Rank OptimisticModel::max_rank(EntryIndex entry) const {
  return design_.entries[entry].damaged ? no_limit : design_.entries[entry].max_rank;
}

Points OptimisticModel::min_spent(GoalIndex goal) const {
  if (is_build(goal) || design_.entries[goal].damaged) return 0;
  return design_.entries[goal].min_spent;
}

Points OptimisticModel::price(EntryIndex entry, Rank rank) const {
  const Entry& skill = design_.entries[entry];
  if (!skill.is_skill || skill.damaged || rank <= starting_ranks_[entry]) return 0;
  const std::vector<Points>& running = price_sums_[entry];
  if (running.empty())
    return std::min(unlimited_points, skill.costs[0] * (rank - starting_ranks_[entry]));
  const auto up_to = [&](std::size_t top) { return running[std::min(top, skill.costs.size())]; };
  return std::min(unlimited_points, up_to(rank) - up_to(starting_ranks_[entry]));
}

Rank OptimisticModel::required_rank(const Requirement& leaf, EntryIndex holder) const {
  if (design_.entries[holder].damaged) return 1;
  const Rank asked = design_.rank_asked(leaf, holder);
  const bool has_no_top = leaf.count == Requirement::top_rank && asked == no_limit;
  return has_no_top || asked > max_rank(holder) ? 0 : asked;
}

std::size_t OptimisticModel::usable_tag_holders(TagIndex tag, GoalIndex owner) const {
  const std::vector<EntryIndex>& holders = design_.tags[tag].holders;
  const bool excludes_itself =
      starting_rank(owner) == 0 && std::ranges::binary_search(holders, owner);
  return holders.size() - (excludes_itself ? 1 : 0);
}

bool OptimisticModel::is_impossible(const Requirement& leaf, GoalIndex owner) const {
  if (leaf.kind == Requirement::Kind::tag) {
    return static_cast<std::size_t>(leaf.count) > usable_tag_holders(leaf.tag(), owner);
  }
  if (leaf.kind != Requirement::Kind::name) return false;
  if (leaf.count == Requirement::top_rank) return !has_top_rank_[leaf.target];
  return highest_ranked_[leaf.target] == none ||
         leaf.count > max_rank(highest_ranked_[leaf.target]);
}

}  // namespace perksim
