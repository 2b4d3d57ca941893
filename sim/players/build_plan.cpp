#include "sim/players/build_plan.hpp"

#include <algorithm>

namespace perksim {
namespace {

/// Goes through the items, cheapest first, and keeps each that fits with those kept so far.
std::vector<NodeIndex> items_to_give_up(PathFinder& finder, const BuildSection& section,
                                        std::int64_t max_steps) {
  std::vector<NodeIndex> waived = section.other_items;
  waived.insert(waived.end(), section.items.begin(), section.items.end());
  std::ranges::sort(waived);
  PathQuery query = section.query();
  query.aim = Aim::any;
  const std::int64_t last_step = finder.steps() + max_steps;
  for (const NodeIndex item : section.items) {
    if (finder.steps() > last_step || waived.size() == section.other_items.size() + 1) break;
    std::vector<NodeIndex> fewer = waived;
    std::erase(fewer, item);
    query.waived_parts = fewer;
    if (finder.find(query, (last_step - finder.steps()) / 2).exists()) waived = std::move(fewer);
  }
  return waived;
}

}  // namespace

std::size_t BuildPlans::bytes() const {
  constexpr std::size_t per_fork = 80;
  std::size_t size = sizeof(PathStep) * paths.path.steps.size();
  for (const TiedPaths& tied : paths.ties) {
    size += sizeof(tied) + per_fork * tied.relaxation.trees.forks.size() +
            sizeof(PathStep) * (tied.relaxation.steps.size() + tied.example.size());
  }
  return size;
}

std::int64_t steps_during_a_run(const BuildSection& section) {
  return 200'000 + 1'500 * static_cast<std::int64_t>(section.member_count);
}

BuildPlans make_plans(PathFinder& finder, const BuildSection& section, std::int64_t max_steps) {
  BuildPlans plans{.waived_items = section.other_items};
  PathQuery query = section.query();
  if (!section.has_skills) {
    // Luck chooses among cards, so their ties need no drawing.
    plans.paths.path = finder.find(query, max_steps);
  } else {
    plans.paths = finder.find_with_ties(query, max_steps);
  }
  plans.is_complete = plans.paths.path.exists();
  plans.is_proved = plans.paths.path.is_proved;
  if (plans.is_complete || !section.has_skills) return plans;

  plans.waived_items = items_to_give_up(finder, section, max_steps);
  query.waived_parts = plans.waived_items;
  plans.paths = finder.find_with_ties(query, max_steps);
  return plans;
}

std::vector<PathStep> draw_plan(PathFinder& finder, const BuildSection& section,
                                const BuildPlans& plans, Random& random) {
  PathQuery query = section.query();
  query.waived_parts = plans.waived_items;
  return finder.draw(query, plans.paths, random);
}

}  // namespace perksim
