#include <algorithm>
#include <functional>
#include <map>
#include <numeric>
#include <optional>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "sim/design/names.hpp"
#include "sim/design/run_limits.hpp"
#include "sim/design/schedule.hpp"
#include "sim/lint/checks.hpp"
#include "sim/lint/codes.hpp"
#include "sim/lint/slot_bounds.hpp"

namespace perksim {
namespace {

/// Whether an upgrade is restricted to certain sources, and at least one of them offers it.
bool is_source_only(const OptimisticModel& model, EntryIndex upgrade) {
  const Entry& entry = model.design().entries[upgrade];
  return !entry.sources.empty() && !entry.damaged && model.can_be_offered(upgrade);
}

/// An upper bound on how many of a run's sure choices can hold any such upgrade; nothing if there
/// is no such upgrade.
std::optional<std::int64_t> choices_of_source_only(const LintContext& context) {
  const OptimisticModel& model = context.model();
  const Design& design = model.design();
  std::set<SourceIndex> sources;
  for (EntryIndex upgrade{0}; upgrade < design.upgrade_count; ++upgrade) {
    const auto& own = design.entries[upgrade].sources;
    if (is_source_only(model, upgrade)) sources.insert(own.begin(), own.end());
  }
  if (sources.empty()) return std::nullopt;
  std::int64_t choices = 0;
  for (const SourceIndex source : sources)
    choices += context.rule_bounds().of(source).share_of_sure_choices;
  return choices;
}

/// An upper bound on the picks of one run. Upgrades are put into disjoint groups of which only
/// so many can be owned together, and each group counts its members with the most ranks.
class PickBound {
 public:
  enum class Among : std::uint8_t { all, offered_by_every_source };

  PickBound(const LintContext& context, Among among)
      : design_(context.design()), uncounted_(design_.entries.size()) {
    const OptimisticModel& model = context.model();
    for (EntryIndex upgrade{0}; upgrade < design_.upgrade_count; ++upgrade) {
      // An upgrade that is never offered by mistake has a finding of its own, so it still counts.
      const bool is_start_only = model.starting_rank(upgrade) > 0 && !model.can_be_offered(upgrade);
      const Entry& entry = design_.entries[upgrade];
      if (among == Among::offered_by_every_source && is_source_only(model, upgrade)) continue;
      if (entry.damaged || (entry.is_drawn() && !is_start_only)) {
        uncounted_[upgrade] =
            std::max(0, context.rule_bounds().top_rank(upgrade) - model.starting_rank(upgrade));
      }
    }
    for (const StartingRank& owned : design_.start)
      picks_ += std::exchange(uncounted_[owned.entry], 0);
    count_slots(context.rule_bounds());
    count_replacers(context);
    count_shared_names();
    count_cliques();
    picks_ += std::accumulate(uncounted_.begin(), uncounted_.end(), std::int64_t{0});
  }

  std::int64_t picks() const { return picks_; }

 private:
  void count_group(const std::vector<EntryIndex>& members, std::int64_t room) {
    std::vector<Rank> ranks;
    ranks.reserve(members.size());
    for (const EntryIndex member : members) ranks.push_back(std::exchange(uncounted_[member], 0));
    std::ranges::sort(ranks, std::greater{});
    const auto end = ranks.begin() + std::clamp<std::int64_t>(room, 0, std::ssize(ranks));
    picks_ += std::accumulate(ranks.begin(), end, std::int64_t{0});
  }

  void count_slots(const RuleBounds& bounds) {
    std::vector<std::vector<EntryIndex>> members(design_.slots.size());
    for (EntryIndex index{0}; index < design_.entry_count(); ++index) {
      const Entry& entry = design_.entries[index];
      if (entry.slot == none || entry.damaged || inherits_a_place(design_, entry)) continue;
      if (uncounted_[index] > 0) members[entry.slot].push_back(index);
    }
    for (SlotIndex slot{0}; slot < members.size(); ++slot) {
      const std::int64_t room = bounds.most_room(slot);
      if (std::ssize(members[slot]) > room) count_group(members[slot], room);
    }
  }

  /// Those that inherit a place, and that nothing replaces in turn, must all fit in the slot at
  /// once.
  void count_replacers(const LintContext& context) {
    std::map<SlotIndex, std::vector<EntryIndex>> replacers;
    for (EntryIndex index{0}; index < design_.upgrade_count; ++index) {
      const Entry& entry = design_.entries[index];
      if (!entry.damaged && inherits_a_place(design_, entry) &&
          context.model().enablers().replacers_of(index).empty())
        replacers[entry.slot].push_back(index);
    }
    std::vector<std::int64_t> taken_at_start(design_.slots.size());
    for (const StartingRank& owned : design_.start) {
      if (const SlotIndex slot = design_.entries[owned.entry].slot; slot != none)
        ++taken_at_start[slot];
    }
    for (const auto& [slot, members] : replacers) {
      const std::int64_t room = context.rule_bounds().most_room(slot) + taken_at_start[slot];
      if (std::ssize(members) > room) count_group(members, room);
    }
  }

  /// Of the upgrades that both provide a name and exclude it, only one can be owned.
  void count_shared_names() {
    std::vector<std::vector<EntryIndex>> members(design_.names.size());
    for (EntryIndex upgrade{0}; upgrade < design_.upgrade_count; ++upgrade) {
      for (const Exclusion& exclusion : design_.entries[upgrade].excludes) {
        if (holds_name(design_, upgrade, exclusion.name)) {
          members[exclusion.name].push_back(upgrade);
        }
      }
    }
    for (const auto& group : members) count_group(group, 1);
  }

  /// Of upgrades that all exclude each other by id, only one can be owned. These are cliques in the
  /// graph of exclusions, and are found greedily.
  void count_cliques() {
    std::vector<std::vector<EntryIndex>> neighbours(design_.upgrade_count);
    for (EntryIndex upgrade{0}; upgrade < design_.upgrade_count; ++upgrade) {
      for (const Exclusion& exclusion : design_.entries[upgrade].excludes) {
        const EntryIndex other = entry_of(exclusion.name);
        if (other >= design_.upgrade_count || other == upgrade) continue;
        neighbours[upgrade].push_back(other);
        neighbours[other].push_back(upgrade);
      }
    }
    for (auto& list : neighbours) std::ranges::sort(list);
    for (EntryIndex upgrade{0}; upgrade < design_.upgrade_count; ++upgrade) {
      if (uncounted_[upgrade] == 0 || neighbours[upgrade].empty()) continue;
      std::vector<EntryIndex> group{upgrade};
      for (const EntryIndex neighbour : neighbours[upgrade]) {
        const auto is_adjacent = [&](EntryIndex member) {
          return std::ranges::binary_search(neighbours[neighbour], member);
        };
        if (uncounted_[neighbour] > 0 && std::ranges::all_of(group, is_adjacent))
          group.push_back(neighbour);
      }
      count_group(group, 1);
    }
  }

  const Design& design_;
  std::vector<Rank> uncounted_;  ///< ranks that no group has counted yet
  std::int64_t picks_ = 0;
};

/// An upper bound on the sure choices with a pick that follows from `until_level`: all of them up
/// to any level, and after it only as many as there are ranks of what is still open.
std::int64_t picks_before_closing(const OptimisticModel& model, const RuleBounds& bounds) {
  const Design& design = model.design();
  std::vector<std::int64_t> ranks_closing_at(design.levels + 1);
  for (EntryIndex upgrade{0}; upgrade < design.upgrade_count; ++upgrade) {
    // One that is never offered has a finding of its own, so it counts for the whole run.
    const Level until = model.can_be_offered(upgrade) ? model.until_level(upgrade) : no_limit;
    ranks_closing_at[std::min(until, design.levels)] +=
        std::max(0, model.max_rank(upgrade) - model.starting_rank(upgrade));
  }
  std::int64_t picks = bounds.sure_choices_by(design.levels);
  std::int64_t still_open = 0;
  for (Level level = design.levels - 1; level > 0; --level) {
    still_open += ranks_closing_at[level + 1];
    picks = std::min(picks, bounds.sure_choices_by(level) + still_open);
  }
  return picks;
}

constexpr std::string_view fallback_cure = R"(a fallback such as {"id": "heal", "fallback": true})";

/// Reports a pool that has fewer ranks than a run has choices. Returns whether it has.
bool check_pool_size(LintContext& context) {
  const Design& design = context.design();
  const OptimisticModel& model = context.model();
  Level fallback_levels = 0;
  for (EntryIndex upgrade{0}; upgrade < design.upgrade_count; ++upgrade) {
    if (!design.entries[upgrade].fallback) continue;
    const Level until = model.can_be_offered(upgrade) ? model.until_level(upgrade) : no_limit;
    fallback_levels = std::max(fallback_levels, until);
  }
  if (fallback_levels >= design.levels) return false;
  const RuleBounds& bounds = context.rule_bounds();
  std::int64_t picks = PickBound(context, PickBound::Among::all).picks();
  if (const std::optional<std::int64_t> of_sources = choices_of_source_only(context)) {
    picks = std::min(
        picks, *of_sources + PickBound(context, PickBound::Among::offered_by_every_source).picks());
  }
  picks = std::min(picks + bounds.sure_choices_by(fallback_levels),
                   picks_before_closing(model, bounds));
  const std::int64_t choices = bounds.sure_choices_by(design.levels);
  if (picks >= choices) return false;
  Level dry_by = 1;
  while (bounds.sure_choices_by(dry_by) <= picks) ++dry_by;
  const std::string levels = count_of(design.levels, "level");
  const std::string supply =
      most_picks(design) == design.levels && has_one_choice_a_level(design)
          ? fmt::format("holds at most {} for a run of {}", count_of(picks, "pick"), levels)
          : fmt::format("has cards for at most {} of the {} that every run of {} gives",
                        with_commas(picks), count_of(choices, "choice"), levels);
  context.report(codes::pool_runs_dry, design.place,
                 fmt::format("the pool {}, so it runs dry by level {}", supply, dry_by),
                 fmt::format("add ranks or upgrades, or {}", fallback_cure));
  return true;
}

/// Whether each place of a recipe finds a card whenever there is a candidate.
bool fills_every_place(const Recipe& recipe) {
  return std::ranges::all_of(recipe, [](const RecipePlace& place) {
    const auto any = std::ranges::find(place.filters, CardFilter{});
    return any != place.filters.end() &&
           (place.odds.empty() || place.odds[any - place.filters.begin()] > 0);
  });
}

/// An upper bound on the choices for which a source has a card, if the player takes every pick;
/// nothing if it has a fallback.
///
/// Call an upgrade *steady* if it is a candidate for as long as it has ranks. A full hand of steady
/// cards uses up a rank for each pick or, with `once`, for each card. A short one uses up a rank of
/// every steady card that is left, so it can come only as often as one of them has ranks. Any other
/// hand is charged to one rank of a card that is not steady.
std::optional<std::int64_t> most_choices_served(const LintContext& context, SourceIndex source,
                                                const std::vector<bool>& is_independent) {
  const Design& design = context.design();
  const RuleBounds& bounds = context.rule_bounds();
  std::int64_t steady_cards = 0;
  std::int64_t steady_ranks = 0;
  std::int64_t short_hands = 0;
  std::int64_t other_ranks = 0;
  const auto has_odds = [&](RarityIndex rarity) { return bounds.always_has_odds(source, rarity); };
  for (EntryIndex index{0}; index < design.upgrade_count; ++index) {
    const Entry& upgrade = design.entries[index];
    if (!belongs_to(upgrade, source)) continue;
    if (upgrade.fallback) return std::nullopt;
    const Rank ranks = upgrade.max_rank - context.model().starting_rank(index);
    if (!upgrade.is_drawn() || ranks <= 0) continue;
    if (is_independent[index] && bounds.lowest().weight(index) > 0 &&
        std::ranges::any_of(upgrade.rarities, has_odds)) {
      ++steady_cards;
      steady_ranks += ranks;
      short_hands = std::max<std::int64_t>(short_hands, ranks);
    } else {
      other_ranks += ranks;
    }
  }
  const int hand = bounds.lowest().offer_size(source);
  const int picks = std::min(hand, picks_of(design, source));
  const bool once = shows_once(design, source);
  std::int64_t full_hands = (steady_ranks - short_hands) / (once ? hand : picks);
  if (once && hand > picks)
    full_hands =
        std::min(full_hands, steady_cards < hand ? 0 : (steady_cards - hand) / (hand - picks) + 1);
  return full_hands + short_hands + other_ranks;
}

/// Reports the first source whose hands use up its cards too fast, through `once` or `picks`.
void check_pool_drain(LintContext& context) {
  const Design& design = context.design();
  // Otherwise dead cards or duplicates fill a hand.
  if (!design.tricks.no_dead_picks || !design.tricks.pick_three) return;
  std::vector<bool> is_independent;
  for (SourceIndex source{0}; source < design.sources.size(); ++source) {
    const bool once = shows_once(design, source);
    if ((!once && picks_of(design, source) == 1) || !fills_every_place(recipe_of(design, source)))
      continue;
    if (std::ranges::any_of(design.entries, &Entry::damaged)) return;
    if (is_independent.empty()) is_independent = independent_entries(context.model());
    const SourceRun& run = context.rule_bounds().of(source);
    const std::int64_t choices = std::ssize(run.sure_levels) * run.least_choices;
    const std::optional<std::int64_t> served = most_choices_served(context, source, is_independent);
    if (!served || *served >= choices) continue;
    const std::string whose =
        design.sources.size() == 1
            ? "of a run"
            : fmt::format("of the source {}", in_quotes(design.sources[source].id));
    context.report(
        codes::pool_runs_dry, design.sources[source].place,
        fmt::format(
            "with {}, the pool has cards for at most {} of the {} {}, so it runs dry by level {}",
            once ? "\"once\"" : count_of(picks_of(design, source), "pick") + " a hand",
            with_commas(*served), count_of(choices, "choice"), whose,
            run.sure_levels[*served / run.least_choices]),
        fmt::format("add upgrades, {}, or add {}", once ? "lower offer_size" : "lower \"picks\"",
                    fallback_cure));
    return;
  }
}

}  // namespace

void check_pool(LintContext& context) {
  const Design& design = context.design();
  if (!design.levels_stated || design.upgrade_count == 0 || context.model().rules_damaged()) return;
  if (!check_pool_size(context)) check_pool_drain(context);
}

}  // namespace perksim
