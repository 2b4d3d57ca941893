#include "sim/reach/optimistic_model.hpp"

#include <algorithm>

#include "sim/design/run_limits.hpp"
#include "sim/design/used_rules.hpp"
#include "sim/rules/draw_rules.hpp"

namespace perksim {
namespace {

/// How many times something can be dealt, and the first level at which it can.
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
  OffersSoFar(const Design& design, const PickSchedule& picks)
      : picks_(picks),
        hands_(design.sources.size()),
        anywhere_(design.rarities.size()),
        by_source_(design.sources.size(), anywhere_),
        has_recipes_(uses_recipe(design)) {}

  void add_level(Level level) {
    std::int64_t of_rival = 0;
    for (const PickSchedule::Offer& offer : picks_.offers_at(level)) {
      const OfferLevels added{offer.copies, level};
      hands_[offer.source].add(added);
      for_each_rarity(offer.stated | offer.raised, [&](RarityIndex rarity) {
        by_source_[offer.source][rarity].add(added);
        anywhere_[rarity].add(added);
      });
      const bool shares_turns = offer.first == picks_.first_turn(level);
      all_.add({shares_turns ? 0 : offer.copies, level});
      if (shares_turns) of_rival = std::max<std::int64_t>(of_rival, offer.copies);
    }
    all_.count += of_rival;
  }

  /// A hand counts once for each of its rarities that the upgrade has, up to the number of hands.
  OfferLevels of(const Entry& upgrade) const {
    OfferLevels sum;
    const auto add = [&](const OfferLevels& hands, const std::vector<OfferLevels>& by_rarity) {
      if (upgrade.fallback) sum.add(hands);
      for (const RarityIndex rarity : upgrade.rarities) sum.add(by_rarity[rarity]);
    };
    const auto add_source = [&](SourceIndex source) {
      if (picks_.admits(source, upgrade)) add(hands_[source], by_source_[source]);
    };
    if (!upgrade.sources.empty()) {
      std::ranges::for_each(upgrade.sources, add_source);
    } else if (has_recipes_) {
      for (SourceIndex source{0}; source < hands_.size(); ++source) add_source(source);
    } else {
      add(all_, anywhere_);
    }
    sum.count = std::min(sum.count, all_.count);
    return sum;
  }

 private:
  const PickSchedule& picks_;
  OfferLevels all_;
  std::vector<OfferLevels> hands_;
  std::vector<OfferLevels> anywhere_;
  std::vector<std::vector<OfferLevels>> by_source_;
  bool has_recipes_;
};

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
      enablers_(design),
      picks_(design, design.tricks, enablers_),
      starting_ranks_(starting_ranks_of(design)) {
  sum_prices();
  sum_payouts();
  index_names();
  find_conditional_offers();
  Tricks with_fallbacks = design.tricks;
  with_fallbacks.no_dead_picks = true;
  count_offers(with_fallbacks);
}

OptimisticModel::OptimisticModel(const Design& design, Tricks tricks)
    : design_(design),
      enablers_(design),
      picks_(design, tricks, enablers_),
      starting_ranks_(starting_ranks_of(design)) {
  sum_prices();
  sum_payouts();
  index_names();
  find_conditional_offers();
  count_offers(tricks);
}

void OptimisticModel::sum_prices() {
  price_sums_.resize(design_.entries.size());
  for (EntryIndex skill = design_.upgrade_count; skill < design_.entry_count(); ++skill) {
    const std::vector<Points>& costs = design_.entries[skill].costs;
    if (costs.size() == 1) continue;
    std::vector<Points>& sums = price_sums_[skill] = {0};
    for (const Points cost : costs) sums.push_back(sums.back() + std::max<Points>(0, cost));
  }
}

void OptimisticModel::sum_payouts() {
  if (enablers_.payers().empty()) return;
  constexpr Points most = Points{1} << 60;
  for (const EntryIndex payer : enablers_.payers())
    payouts_of_all_ranks_ = std::min(most, payouts_of_all_ranks_ + paid_by(payer, max_rank(payer)));
  const double in_a_run = most_paid_out(design_, RuleChange::Rule::points);
  const bool is_fewer = in_a_run < static_cast<double>(payouts_of_all_ranks_);
  payouts_of_run_ = is_fewer ? static_cast<Points>(in_a_run) : payouts_of_all_ranks_;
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
  const Turn most = std::clamp<Turn>(picks_.turns_by(design_.levels), design_.levels, no_limit);
  max_offers_.assign(design_.upgrade_count, static_cast<Level>(most));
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

  OffersSoFar offers(design_, picks_);
  for (Level level = 1; level <= design_.levels; ++level) {
    offers.add_level(level);
    for (const EntryIndex upgrade : by_last_level[level]) {
      const OfferLevels found = offers.of(design_.entries[upgrade]);
      max_offers_[upgrade] = static_cast<Level>(std::min<std::int64_t>(found.count, no_limit));
      if (found.count > 0) first_offers_[upgrade] = found.first;
    }
  }
}

void OptimisticModel::find_conditional_offers() {
  if (!enablers_.make_order_matter()) return;
  for (EntryIndex upgrade{0}; upgrade < design_.upgrade_count; ++upgrade) {
    const Entry& entry = design_.entries[upgrade];
    bool is_conditional = !enablers_.weight_raisers(upgrade).empty();
    for (SourceIndex index{0}; index < design_.sources.size() && !is_conditional; ++index) {
      const Source& source = design_.sources[index];
      const PickSchedule::Offer& offer = picks_.whole_run_of(index);
      is_conditional = (!source.requirement.is_empty() || starts_at_zero(source) ||
                        (rarities_of(entry) & offer.raised) != 0) &&
                       picks_.can_hold(offer, entry);
    }
    has_conditional_offers_.push_back(is_conditional && !is_always_offered(entry));
  }
}

bool OptimisticModel::is_offered_at(const Entry& upgrade, Level level) const {
  const auto holds_it = [&](const PickSchedule::Offer& offer) {
    return picks_.can_hold(offer, upgrade);
  };
  return is_always_offered(upgrade) || picks_.first_offer_for(upgrade, level, holds_it) != nullptr;
}

Level OptimisticModel::next_offer(EntryIndex upgrade, Level level) const {
  return picks_.level_of(next_turn(upgrade, picks_.first_turn(level),
                                   [](const PickSchedule::Offer& /*offer*/) { return true; }));
}

SourceIndex OptimisticModel::only_source_of(EntryIndex upgrade) const {
  const Entry& entry = design_.entries[upgrade];
  SourceIndex found = none;
  for (SourceIndex source{0}; source < design_.sources.size(); ++source) {
    if (!picks_.admits(source, entry)) continue;
    if (found != none) return none;
    found = source;
  }
  return is_always_offered(entry) ? none : found;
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
    return std::min(unlimited_points, skill.cost_of(1) * (rank - starting_ranks_[entry]));
  const auto up_to = [&](std::size_t top) { return running[std::min(top, skill.costs.size())]; };
  return std::min(unlimited_points, up_to(rank) - up_to(starting_ranks_[entry]));
}

/// A starting rank pays what its changes say, but was not bought and so has no cost to pay back.
Points OptimisticModel::paid_by(EntryIndex entry, Rank rank) const {
  const Entry& payer = design_.entries[entry];
  Points paid = std::min(limits::points, payer.payout(RuleChange::Rule::points)) * rank;
  if (payer.is_skill) paid += payer.paid_by_costs(starting_ranks_[entry], rank);
  return std::min(unlimited_points, paid);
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
