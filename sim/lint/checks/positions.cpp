#include <algorithm>
#include <map>
#include <utility>

#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "sim/design/names.hpp"
#include "sim/lint/checks.hpp"
#include "sim/lint/codes.hpp"

namespace perksim {
namespace {

/// The skills of one branch that have the same coordinates.
using Spot = std::vector<GoalIndex>;
using SpotsOfBranch = std::map<std::string_view, Spot>;

/// Whether a player chooses one of the skills or goes from one to the next, which games draw as a
/// single node.
bool is_one_choice(const OptimisticModel& model, const Spot& spot) {
  const Design& design = model.design();
  constexpr std::size_t most_options = 8;
  if (spot.size() > most_options) return false;
  const auto replaces_one_here = [&](GoalIndex skill) {
    return std::ranges::any_of(design.entries[skill].replaces,
                               [&](GoalIndex old) { return std::ranges::count(spot, old) > 0; });
  };
  const auto holds_one = [&](SlotIndex slot) {
    return design.slots[slot].capacity == 1 &&
           std::ranges::none_of(model.enablers().room_makers(slot), [&](EntryIndex maker) {
             return places_given(design.entries[maker], slot) > 0;
           });
  };
  return std::ranges::all_of(spot, [&](GoalIndex one) {
    const SlotIndex slot = design.entries[one].slot;
    return std::ranges::all_of(spot, [&](GoalIndex other) {
      return one == other || exclude_each_other(design, EntryIndex{one}, EntryIndex{other}) ||
             replaces_one_here(one) || replaces_one_here(other) ||
             (slot != none && slot == design.entries[other].slot && holds_one(slot));
    });
  });
}

/// Whether the positions are not meant as a layout: most skills are at one spot, or nearly all of
/// many share theirs, as when several trees are read as one.
bool are_placeholders(const std::vector<const Spot*>& spots) {
  constexpr std::size_t many = 10;
  std::size_t skills = 0;
  std::size_t sharing = 0;
  std::size_t fullest = 0;
  for (const Spot* spot : spots) {
    skills += spot->size();
    sharing += spot->size() > 1 ? spot->size() : 0;
    fullest = std::max(fullest, spot->size());
  }
  return (fullest > 2 && 2 * fullest > skills) || (sharing >= many && 4 * sharing > 3 * skills);
}

/// The spots that several skills share by mistake, in the order of their first skills.
std::vector<Spot> crowded_spots(const OptimisticModel& model) {
  const Design& design = model.design();
  std::map<BranchIndex, SpotsOfBranch> branches;
  SpotsOfBranch whole_tree;
  for (EntryIndex index = design.upgrade_count; index < design.entry_count(); ++index) {
    const Entry& skill = design.entries[index];
    if (skill.coordinates.empty() || skill.damaged || skill.is_unlinked) continue;
    branches[skill.branch][skill.coordinates].push_back(index);
    whole_tree[skill.coordinates].push_back(index);
  }
  std::vector<Spot> crowded;
  if (whole_tree.size() == 1) return crowded;
  for (const auto& branch : branches) {
    std::vector<const Spot*> spots;
    for (const auto& spot : branch.second) spots.push_back(&spot.second);
    if (are_placeholders(spots)) continue;
    for (const auto& [coordinates, spot] : branch.second) {
      const bool is_unset =
          spot.size() > 2 && coordinates.find_first_of("123456789") == std::string::npos;
      if (spot.size() > 1 && !is_unset && !is_one_choice(model, spot)) crowded.push_back(spot);
    }
  }
  std::ranges::sort(crowded);
  return crowded;
}

}  // namespace

void check_positions(LintContext& context) {
  constexpr std::size_t most_shown = 10;
  const Design& design = context.design();
  const std::vector<Spot> crowded = crowded_spots(context.model());
  for (const Spot& spot : std::span(crowded).first(std::min(crowded.size(), most_shown))) {
    const Entry& skill = design.entries[spot.back()];
    const std::string branch =
        skill.branch == none ? "" : " of the branch " + in_quotes(design.branches[skill.branch]);
    context.report(codes::same_position, spot.back(), {},
                   {fmt::format("shares {}{} with {}", printable(skill.coordinates), branch,
                                labels_of(context.model(), std::span(spot).first(spot.size() - 1))),
                    "move one of them, or the game may draw one over the other"});
  }
  if (crowded.size() <= most_shown) return;
  context.findings().back().hints.push_back("skills also share " +
                                            count_of(crowded.size() - most_shown, "more spot"));
}

}  // namespace perksim
