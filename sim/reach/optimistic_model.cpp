#include "sim/reach/optimistic_model.hpp"

#include <algorithm>
#include <numeric>

#include "sim/design/schedule.hpp"
#include "sim/rules/draw_rules.hpp"

namespace perksim {
namespace {

/// At how many levels something can be dealt, and the first of them.
struct OfferLevels {
  std::int64_t count = 0;
  Level first = no_limit;

  void add(const OfferLevels& more) {
    count += more.count;
    first = std::min(first, more.first);
  }
};

/// The offers of the levels that have been added so far, by source and rarity.
class OffersSoFar {
 public:
  explicit OffersSoFar(const Design& design)
      : hands_(design.sources.size()),
        anywhere_(design.rarities.size()),
        by_source_(design.sources.size(), anywhere_) {}

  void add_level(Level level) { levels_.add({1, level}); }

  void add_hand(Level level, SourceIndex source, RaritySet rarities) {
    const OfferLevels once{1, level};
    hands_[source].add(once);
    for_each_rarity(rarities, [&](RarityIndex rarity) {
      by_source_[source][rarity].add(once);
      anywhere_[rarity].add(once);
    });
  }

  const OfferLevels& hands_of(SourceIndex source) const { return hands_[source]; }

  /// A level counts once for each source and rarity that can deal the upgrade.
  OfferLevels of(const Entry& upgrade) const {
    OfferLevels sum;
    const auto add = [&](const OfferLevels& hands, const std::vector<OfferLevels>& by_rarity) {
      if (upgrade.fallback) sum.add(hands);
      for (const RarityIndex rarity : upgrade.rarities) sum.add(by_rarity[rarity]);
    };
    if (upgrade.sources.empty()) add(levels_, anywhere_);
    for (const SourceIndex source : upgrade.sources) add(hands_[source], by_source_[source]);
    return sum;
  }

 private:
  OfferLevels levels_;
  std::vector<OfferLevels> hands_;
  std::vector<OfferLevels> anywhere_;
  std::vector<std::vector<OfferLevels>> by_source_;
};

RaritySet rarities_offered(const Design& design, Tricks tricks, SourceIndex source, Level level) {
  const bool odds_apply = tricks.rarity_weights && design.odds_origin != OddsOrigin::missing;
  const std::vector<double> odds = stated_odds(design, source, level);
  RaritySet rarities = 0;
  for (RarityIndex rarity{0}; rarity < design.rarities.size(); ++rarity) {
    if (!odds_apply || odds[rarity] > 0) rarities |= only(rarity);
  }
  return rarities;
}

bool goes_on_after(const Source& source, Level level) {
  return (source.levels.empty() ? source.to.value_or(no_limit) : source.levels.back()) > level;
}

std::vector<Rank> starting_ranks_of(const Design& design) {
  std::vector<Rank> ranks(design.entries.size());
  for (const StartingRank& owned : design.start) ranks[owned.entry] = owned.rank;
  return ranks;
}

}  // namespace

OptimisticModel::OptimisticModel(const Design& design, bool rules_damaged)
    : design_(design),
      rules_damaged_(rules_damaged),
      assumes_leaves_fixed_(true),
      starting_ranks_(starting_ranks_of(design)) {
  sum_prices();
  index_names();
  Tricks with_fallbacks = design.tricks;
  with_fallbacks.no_dead_picks = true;
  count_offers(with_fallbacks);
}

OptimisticModel::OptimisticModel(const Design& design, Tricks tricks)
    : design_(design), starting_ranks_(starting_ranks_of(design)) {
  sum_prices();
  index_names();
  count_offers(tricks);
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

void OptimisticModel::count_offers(Tricks tricks) {
  source_levels_.resize(design_.sources.size());
  max_offers_.assign(design_.upgrade_count, design_.levels);
  first_offers_.assign(design_.upgrade_count, 1);
  if (design_.upgrade_count == 0) return;

  std::vector<std::vector<EntryIndex>> by_last_level(design_.levels + 1);
  for (EntryIndex upgrade{0}; upgrade < design_.upgrade_count; ++upgrade) {
    const Entry& entry = design_.entries[upgrade];
    if (entry.damaged) continue;
    if (entry.has_no_level() || !(entry.fallback ? tricks.no_dead_picks : entry.is_drawn())) {
      max_offers_[upgrade] = 0;
    } else if (!rules_damaged_) {
      by_last_level[std::min(entry.until_level, design_.levels)].push_back(upgrade);
    }
  }

  OffersSoFar offers(design_);
  offers_.resize(design_.levels + 1);
  for (Level level = 1; level <= design_.levels; ++level) {
    offers.add_level(level);
    for (const SourceChance& chance : sources_at(design_, level)) {
      const RaritySet rarities = rarities_offered(design_, tricks, chance.source, level);
      offers_[level].push_back({chance.source, rarities});
      offers.add_hand(level, chance.source, rarities);
    }
    for (const EntryIndex upgrade : by_last_level[level]) {
      const OfferLevels found = offers.of(design_.entries[upgrade]);
      max_offers_[upgrade] = static_cast<Level>(std::min<std::int64_t>(found.count, level));
      if (found.count > 0) first_offers_[upgrade] = found.first;
    }
  }
  for (SourceIndex source{0}; source < design_.sources.size(); ++source)
    source_levels_[source] = static_cast<Level>(offers.hands_of(source).count);
}

bool OptimisticModel::is_offered_at(const Entry& upgrade, Level level) const {
  if (upgrade.damaged || rules_damaged_) return true;
  return std::ranges::any_of(offers_[level], [&](const Offer& offer) {
    return belongs_to(upgrade, offer.source) &&
           (upgrade.fallback || (rarities_of(upgrade) & offer.rarities) != 0);
  });
}

Level OptimisticModel::next_offer(EntryIndex upgrade, Level level) const {
  const Entry& entry = design_.entries[upgrade];
  for (level = std::max(level, first_offers_[upgrade]); level <= design_.levels; ++level) {
    if (is_offered_at(entry, level)) return level;
  }
  const bool goes_on = entry.damaged || entry.sources.empty() ||
                       std::ranges::any_of(entry.sources, [&](SourceIndex source) {
                         return goes_on_after(design_.sources[source], design_.levels);
                       });
  return goes_on ? level : no_limit;
}

Level OptimisticModel::last_offer(EntryIndex upgrade) const {
  Level level = can_be_offered(upgrade) ? design_.levels : 0;
  while (level > 0 && !is_offered_at(design_.entries[upgrade], level)) --level;
  return level;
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

Level OptimisticModel::min_level(GoalIndex goal) const {
  return is_build(goal) || design_.entries[goal].damaged ? 1 : design_.entries[goal].min_level;
}

Level OptimisticModel::until_level(GoalIndex goal) const {
  if (is_build(goal) || design_.entries[goal].damaged) return no_limit;
  return design_.entries[goal].until_level;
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
