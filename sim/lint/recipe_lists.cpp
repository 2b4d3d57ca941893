#include "sim/lint/recipe_lists.hpp"

#include <algorithm>

#include "sim/design/card_places.hpp"
#include "sim/design/run_limits.hpp"
#include "sim/design/schedule.hpp"
#include "sim/lint/offer_gate.hpp"

namespace perksim {
namespace {

/// The most upgrades that can be kept out of one draw: those that are banished, the rest of the
/// hand and, in a reroll, the old hand.
double most_kept_out(const Design& design, const RuleBounds& bounds, SourceIndex source) {
  const int hand = bounds.highest().offer_size(source);
  if (!design.tricks.reroll_banish) return hand - 1;
  const bool may_reroll = design.starting_rerolls > 0 || design.skip_rerolls > 0 ||
                          free_rerolls_of(design, source) > 0 ||
                          most_paid_out(design, RuleChange::Rule::rerolls) > 0;
  return hand - 1 + (may_reroll ? hand : 0) + design.starting_banishes +
         most_paid_out(design, RuleChange::Rule::banishes);
}

/// The upgrades that are candidates of a source throughout every run, unless they are banished.
std::vector<EntryIndex> lasting_candidates(const OptimisticModel& model, const RuleBounds& bounds,
                                           SourceIndex source,
                                           const std::vector<bool>& is_independent) {
  const Design& design = model.design();
  std::vector<SourceIndex> with_once;
  for (SourceIndex each{0}; each < design.sources.size(); ++each) {
    if (shows_once(design, each) && bounds.may_deal(each)) with_once.push_back(each);
  }
  const std::int64_t picks = design.levels_stated ? most_picks(design) : no_limit;
  const auto has_odds = [&](RarityIndex rarity) { return bounds.always_has_odds(source, rarity); };
  std::vector<EntryIndex> lasting;
  for (EntryIndex index{0}; index < design.upgrade_count; ++index) {
    const Entry& upgrade = design.entries[index];
    const auto shows_it = [&](SourceIndex each) { return belongs_to(upgrade, each); };
    const bool has_ranks_left =
        upgrade.max_rank == no_limit || upgrade.max_rank - model.starting_rank(index) >= picks;
    if (has_ranks_left && is_independent[index] && upgrade.is_drawn() && shows_it(source) &&
        bounds.lowest().weight(index) > 0 && std::ranges::any_of(upgrade.rarities, has_odds) &&
        std::ranges::none_of(with_once, shows_it))
      lasting.push_back(index);
  }
  return lasting;
}

}  // namespace

std::vector<std::size_t> count_filters_in_reach(const OptimisticModel& model,
                                                const RuleBounds& bounds, SourceIndex source,
                                                const std::vector<bool>& is_independent) {
  const Design& design = model.design();
  const std::vector<EntryIndex> lasting = lasting_candidates(model, bounds, source, is_independent);
  const double kept_out = most_kept_out(design, bounds, source);
  std::vector<std::size_t> counts;
  for (const RecipePlace& place : recipe_of(design, source)) {
    std::size_t count = place.odds.empty() ? 0 : place.filters.size();
    const auto surely_passes = [&](EntryIndex index) {
      const auto passes_as = [&](bool is_owned) {
        return std::ranges::any_of(std::span(place.filters).first(count), [&](CardFilter filter) {
          return passes(filter, design.entries[index], is_owned);
        });
      };
      return passes_as(true) && (model.starting_rank(index) > 0 || passes_as(false));
    };
    while (count < place.filters.size() &&
           static_cast<double>(std::ranges::count_if(lasting, surely_passes)) <= kept_out)
      ++count;
    counts.push_back(count);
  }
  return counts;
}

}  // namespace perksim
