#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "sim/design/schedule.hpp"
#include "sim/design/used_rules.hpp"
#include "sim/lint/blocked_entries.hpp"
#include "sim/lint/checks.hpp"

// Finds the upgrades that cannot be taken without an entry that multiplies their weight by 0. A
// choice keeps the weights that it opened with, so such a card can still be had if that entry is
// gained while the hand is open. For a skill `play` allows that. For an upgrade it takes a hand
// that holds dead cards and gives several picks.

namespace perksim {
namespace {

/// Each group of upgrades takes one pass over the requirement graph.
constexpr std::int64_t most_nodes_in_all_passes = 20'000'000;

/// Some upgrades, by the entries that switch them off.
using SwitchGroups = std::map<std::vector<GoalIndex>, std::vector<EntryIndex>>;

/// Whether a card that is dead in its hand can be picked once an earlier pick has made it live.
bool can_pick_a_revived_card(const Design& design) {
  return !design.tricks.no_dead_picks && uses_several_picks(design);
}

/// Groups the upgrades that have a requirement. Only entries before `end` count as switches.
SwitchGroups group_by_switches(const Design& design, EntryIndex end) {
  std::map<EntryIndex, std::vector<GoalIndex>> switches;
  for (EntryIndex entry{0}; entry < end; ++entry) {
    for (const RuleChange& change : design.entries[entry].changes) {
      if (change.factor != 0) continue;
      for (const EntryIndex upgrade : change.upgrades) {
        if (upgrade == entry || design.entries[upgrade].requirement.is_empty()) continue;
        std::vector<GoalIndex>& own = switches[upgrade];
        if (own.empty() || own.back() != entry) own.push_back(entry);
      }
    }
  }
  SwitchGroups groups;
  for (const auto& each : switches) groups[each.second].push_back(each.first);
  return groups;
}

Reachability reachable_without(const LintContext& context, std::span<const GoalIndex> refused) {
  Reachability reach = ignoring_min_spent(context.graph());
  reach.propagate([&](GoalIndex goal) {
    return context.model().can_be_offered(goal) && !std::ranges::binary_search(refused, goal);
  });
  return reach;
}

/// By upgrade, the entries before `end` that switch it off, where it needs one of them.
std::map<EntryIndex, std::vector<GoalIndex>> find_switched_off(LintContext& context,
                                                               EntryIndex end) {
  if (!has_gated_offers(context.model()) || can_pick_a_revived_card(context.design())) return {};
  const SwitchGroups groups = group_by_switches(context.design(), end);
  if (groups.empty()) return {};
  const Reachability with_all = reachable_without(context, {});
  std::map<EntryIndex, std::vector<GoalIndex>> found;
  std::vector<GoalIndex> unchecked;
  std::int64_t nodes_left = most_nodes_in_all_passes;
  for (const auto& group : groups) {
    nodes_left -= context.graph().size();
    if (nodes_left < 0) {
      unchecked.insert(unchecked.end(), group.second.begin(), group.second.end());
      continue;
    }
    const Reachability without = reachable_without(context, group.first);
    std::vector<GoalIndex> switches = group.first;
    std::erase_if(switches, [&](GoalIndex entry) { return !with_all.is_reached(entry); });
    for (const EntryIndex upgrade : group.second) {
      if (with_all.is_reached(upgrade) && !without.is_reached(upgrade)) found[upgrade] = switches;
    }
  }
  context.report_cut_short(
      fmt::format(R"(a "*0" on {} that it needs)",
                  end == context.design().upgrade_count ? "an upgrade" : "a skill"),
      std::move(unchecked));
  return found;
}

Diagnosis needs_its_switch(const OptimisticModel& model, std::span<const GoalIndex> switches) {
  const bool is_one = switches.size() == 1;
  return {fmt::format("it cannot be taken before {}{}, which {} its weight by 0",
                      is_one ? "" : "one of ", labels_of(model, switches),
                      is_one ? "multiplies" : "each multiply"),
          R"(leave it out of that "*0" change, or drop the requirement)"};
}

}  // namespace

void bar_switched_off(LintContext& context) {
  for (const auto& each : find_switched_off(context, context.design().upgrade_count))
    context.bar_upgrade(each.first, needs_its_switch(context.model(), each.second));
}

void check_switched_off_by_skills(LintContext& context, const Reachability& reachable) {
  if (context.design().skill_count() == 0) return;
  const auto switched_off = find_switched_off(context, context.design().entry_count());
  if (switched_off.empty()) return;
  report_owed_choices(context, reachable, [&](GoalIndex goal) -> std::optional<Diagnosis> {
    const auto found = switched_off.find(EntryIndex{goal});
    if (found == switched_off.end()) return std::nullopt;
    Diagnosis fault = needs_its_switch(context.model(), found->second);
    fault.problem.insert(0, "can be had only by buying a skill while a hand is open: ");
    return fault;
  });
}

}  // namespace perksim
