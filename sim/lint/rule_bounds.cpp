#include "sim/lint/rule_bounds.hpp"

#include <algorithm>
#include <limits>
#include <numeric>
#include <utility>

#include "sim/design/names.hpp"
#include "sim/design/run_limits.hpp"
#include "sim/design/schedule.hpp"
#include "sim/lint/offer_gate.hpp"
#include "sim/lint/recipe_lists.hpp"
#include "sim/lint/slot_bounds.hpp"

namespace perksim {
namespace {

int least_choices_of(const Source& source) {
  const auto least =
      std::ranges::find_if(source.choices, [](const ChoiceCount& each) { return each.odds > 0; });
  return least == source.choices.end() ? 1 : least->count;
}

void note_odds(SourceRun& run, const std::vector<double>& odds, Level level) {
  for (std::size_t rarity = 0; rarity < odds.size(); ++rarity) {
    run.top_odds[rarity] = std::max(run.top_odds[rarity], odds[rarity]);
    run.least_odds[rarity] =
        level == run.first ? odds[rarity] : std::min(run.least_odds[rarity], odds[rarity]);
    if (odds[rarity] > 0) run.first_odds[rarity] = std::min(run.first_odds[rarity], level);
  }
}

/// The sources that might occur at a level, less those that one which is always open overrules.
std::vector<SourceIndex> sources_in_play_at(const Design& design, Level level,
                                            const std::vector<bool>& is_always_open) {
  std::vector<SourceIndex> sources = possible_sources_at(design, level);
  if (is_always_open.empty()) return sources;
  SourceIndex last_open = level_up_source;
  SourceIndex last_weighted = level_up_source;
  for (const SourceIndex source : competing_sources_at(design, level)) {
    if (is_always_open[source]) last_open = source;
    if (design.sources[source].weight) last_weighted = source;
  }
  std::erase_if(sources, [&](SourceIndex index) {
    const Source& source = design.sources[index];
    const bool may_be_rolled =
        last_weighted >= last_open && (source.weight || index == level_up_source);
    return index < last_open && !source.extra && !may_be_rolled;
  });
  return sources;
}

/// Whether a level can fall to `level-up`: no other source is open, or all the open rivals weigh 0.
/// Unlike `possible_sources_at`, it knows which changed weights stay above 0.
bool may_fall_to_level_up(const Design& design, Level level, const ChangeTotals& lowest,
                          const std::vector<bool>& is_always_open) {
  bool may_fall = true;
  for (const SourceIndex index : competing_sources_at(design, level)) {
    if (index == level_up_source) continue;
    const Source& source = design.sources[index];
    const bool may_weigh_0 = source.weight && lowest.frequency(index) == 0;
    const bool may_close =
        is_conditional(source) && (is_always_open.empty() || !is_always_open[index]);
    if (!may_close && source.weight && !may_weigh_0) return false;
    may_fall = may_weigh_0 || (may_close && may_fall);
  }
  return may_fall;
}

/// The highest rank of an upgrade whose own changes may take its weight to 0. `copies` is how often
/// it can be picked from one hand, which keeps the weights that it opened with.
Rank rank_left_by_own_changes(const OptimisticModel& model, const ChangeTotals& highest,
                              EntryIndex index, int copies) {
  const Entry& upgrade = model.design().entries[index];
  const auto is_off_at = [&](Rank rank) { return highest.weight_at_rank(index, rank) == 0; };
  if (!upgrade.is_drawn() || is_off_at(0) || !is_off_at(upgrade.max_rank)) return upgrade.max_rank;
  Rank last_on = 0;
  for (Rank first_off = upgrade.max_rank; first_off - last_on > 1;) {
    const Rank middle = std::midpoint(last_on, first_off);
    (is_off_at(middle) ? first_off : last_on) = middle;
  }
  if (model.starting_rank(index) > last_on) return model.starting_rank(index);
  return last_on + std::min(copies, upgrade.max_rank - last_on);
}

/// By slot, how many entries and sources might take a place after the start.
std::vector<std::int64_t> entrants_of_slots(const OptimisticModel& model,
                                            const std::vector<bool>& is_always_open) {
  const Design& design = model.design();
  std::vector<std::int64_t> entrants(design.slots.size());
  for (EntryIndex entry{0}; entry < design.entry_count(); ++entry) {
    const SlotIndex slot = design.entries[entry].slot;
    if (slot != none && model.starting_rank(entry) == 0) ++entrants[slot];
  }
  std::vector<bool> is_counted(design.sources.size());
  for (Level level = 1; level <= design.levels; ++level) {
    for (const SourceIndex source : sources_in_play_at(design, level, is_always_open))
      is_counted[source] = true;
  }
  for (SourceIndex index{0}; index < design.sources.size(); ++index) {
    // One of weight 0 takes no place, but overrules others only while one is left for it.
    const Source& source = design.sources[index];
    if (source.slot != none && (is_counted[index] || source.weight == 0)) ++entrants[source.slot];
  }
  return entrants;
}

/// By source, whether it is a conditional rival that is open from the start and can never close;
/// empty if none is. It takes all those as open that are so at the start, and then drops those
/// whose slot could fill without them.
std::vector<bool> always_open_rivals(const OptimisticModel& model) {
  const Design& design = model.design();
  const auto competes = [](const Source& source) {
    return !source.extra && is_conditional(source);
  };
  if (std::ranges::none_of(design.sources, competes) || model.is_anything_damaged()) return {};
  const Holdings start(design);
  std::vector<bool> is_open;
  for (SourceIndex source{0}; source < design.sources.size(); ++source)
    is_open.push_back(competes(design.sources[source]) && start.is_open(source));
  for (bool has_dropped = true; std::exchange(has_dropped, false);) {
    const std::vector<std::int64_t> entrants = entrants_of_slots(model, is_open);
    for (SourceIndex source{0}; source < design.sources.size(); ++source) {
      const SlotIndex slot = design.sources[source].slot;
      if (!is_open[source] || slot == none || entrants[slot] <= start.room_in(slot)) continue;
      is_open[source] = false;
      has_dropped = true;
    }
  }
  return is_open;
}

}  // namespace

std::vector<bool> independent_entries(const OptimisticModel& model) {
  const Design& design = model.design();
  const std::vector<bool> is_excluded = excluded_entries(design);
  std::vector<bool> is_independent;
  for (EntryIndex index{0}; index < design.entry_count(); ++index) {
    const Entry& entry = design.entries[index];
    const bool is_bound = is_excluded[index] || !entry.requirement.is_empty() ||
                          entry.slot != none || !entry.excludes.empty() || entry.min_level > 1 ||
                          entry.until_level < design.levels ||
                          !model.enablers().replacers_of(index).empty();
    is_independent.push_back(!is_bound);
  }
  return is_independent;
}

RuleBounds::RuleBounds(const OptimisticModel& model)
    : design_(model.design()),
      highest_(design_),
      lowest_(design_),
      sure_choices_(design_.levels + 1),
      room_(room_at_start(model)) {
  for (EntryIndex entry{0}; entry < design_.entry_count(); ++entry) {
    top_ranks_.push_back(model.max_rank(entry));
    add_room_made(model, entry, model.starting_rank(entry), model.max_rank(entry), room_);
    for (const RuleChange& change : design_.entries[entry].changes)
      (change.raises() ? highest_ : lowest_).add(change, model.max_rank(entry));
  }
  const std::vector<double> no_odds(design_.rarities.size());
  for (const Source& source : design_.sources) {
    sources_.push_back({.top_odds = no_odds,
                        .least_odds = no_odds,
                        .first_odds = std::vector<Level>(no_odds.size(), no_limit),
                        .least_choices = least_choices_of(source)});
  }
  if (design_.upgrade_count == 0) return;
  const std::vector<bool> is_always_open = always_open_rivals(model);
  for (Level level = 1; level <= design_.levels; ++level) {
    std::vector<SourceIndex> possible = sources_in_play_at(design_, level, is_always_open);
    if (!may_fall_to_level_up(design_, level, lowest_, is_always_open))
      std::erase(possible, level_up_source);
    add_level(level, possible);
  }
  if (!has_gated_offers(model)) return;
  limit_ranks(model);
  limit_lists(model);
}

void RuleBounds::limit_ranks(const OptimisticModel& model) {
  std::vector<int> copies;
  for (SourceIndex source{0}; source < sources_.size(); ++source) {
    const int picks = std::min(picks_of(design_, source), highest_.offer_size(source));
    copies.push_back(design_.tricks.pick_three || !may_deal(source) ? 1 : picks);
  }
  const int most_copies = std::ranges::max(copies);
  for (EntryIndex index{0}; index < design_.upgrade_count; ++index) {
    const Entry& upgrade = design_.entries[index];
    if (upgrade.changes.empty()) continue;
    int own_copies = upgrade.sources.empty() ? most_copies : 1;
    for (const SourceIndex source : upgrade.sources)
      own_copies = std::max(own_copies, copies[source]);
    top_ranks_[index] = rank_left_by_own_changes(model, highest_, index, own_copies);
  }
}

void RuleBounds::limit_lists(const OptimisticModel& model) {
  const auto is_list = [](const RecipePlace& place) {
    return place.odds.empty() && place.filters.size() > 1;
  };
  std::vector<bool> is_independent;
  for (SourceIndex source{0}; source < sources_.size(); ++source) {
    if (!may_deal(source) || std::ranges::none_of(recipe_of(design_, source), is_list)) continue;
    if (is_independent.empty()) is_independent = independent_entries(model);
    sources_[source].filters_in_reach =
        count_filters_in_reach(model, *this, source, is_independent);
  }
}

std::size_t RuleBounds::filters_in_reach(SourceIndex source, std::size_t place) const {
  const std::vector<std::size_t>& counts = sources_[source].filters_in_reach;
  return counts.empty() ? recipe_of(design_, source)[place].filters.size() : counts[place];
}

void RuleBounds::add_level(Level level, const std::vector<SourceIndex>& possible) {
  std::vector<SourceIndex> rivals;
  int of_rival = std::numeric_limits<int>::max();
  std::int64_t of_extras = 0;
  for (const SourceIndex index : possible) {
    const Source& source = design_.sources[index];
    SourceRun& run = sources_[index];
    run.first = std::min(run.first, level);
    run.last = level;
    note_odds(run, stated_odds(design_, index, level), level);
    if (!source.extra) {
      rivals.push_back(index);
      of_rival = std::min(of_rival, run.least_choices);
    } else if (!is_conditional(source) && lowest_.frequency(index) >= 1) {
      run.sure_levels.push_back(level);
      run.share_of_sure_choices += run.least_choices;
      of_extras += run.least_choices;
    }
  }
  const auto weighted = std::ranges::count_if(
      rivals, [&](SourceIndex rival) { return design_.sources[rival].weight.has_value(); });
  for (const SourceIndex rival : rivals) {
    sources_[rival].share_of_sure_choices += of_rival;
    sources_[rival].has_rival |= weighted > 1;
    if (rivals.size() == 1) sources_[rival].sure_levels.push_back(level);
  }
  sure_choices_[level] = sure_choices_[level - 1] + of_rival + of_extras;
}

bool RuleBounds::may_deal(SourceIndex source) const {
  return sources_[source].last > 0 && most_choices_of(design_.sources[source]) > 0 &&
         highest_.frequency(source) > 0;
}

bool RuleBounds::may_have_odds(SourceIndex source, RarityIndex rarity) const {
  return !odds_apply(design_, design_.tricks) ||
         highest_.odds(source, rarity, sources_[source].top_odds[rarity]) > 0;
}

bool RuleBounds::always_has_odds(SourceIndex source, RarityIndex rarity) const {
  return !odds_apply(design_, design_.tricks) ||
         lowest_.odds(source, rarity, sources_[source].least_odds[rarity]) > 0;
}

}  // namespace perksim
