#include "sim/players/build_plan.hpp"

#include <algorithm>

namespace perksim {

std::int64_t steps_during_a_run(const BuildSection& section) {
  return 1'000'000 + 1'500 * static_cast<std::int64_t>(section.member_count);
}

BuildPlans::BuildPlans(PathFinder& finder, const BuildSection& section, std::int64_t max_steps)
    : section_(section), steps_for_each_part_(max_steps / std::ssize(section.items)) {
  PathQuery query = section.query();
  if (!section.has_skills) {
    // Luck chooses among cards, so their ties need no drawing.
    whole_.path = finder.find(query, max_steps);
    return;
  }
  whole_ = finder.find_with_ties(query, max_steps);
  has_order_to_draw_ = path().steps.size() > 1;
  if (is_complete() || section.items.size() == 1) return;
  constexpr std::size_t most_items = 64;
  for (const NodeIndex item :
       std::span(section.items).first(std::min(section.items.size(), most_items))) {
    const Items waived = all_but({item});
    query.waived_parts = waived;
    const Path alone = finder.find(query, steps_for_each_part_);
    if (alone.exists()) items_.emplace_back(alone.cost, item);
  }
  std::ranges::stable_sort(items_, {}, &std::pair<PathCost, NodeIndex>::first);
}

BuildPlans::Items BuildPlans::all_but(const Items& kept) const {
  Items waived = section_.other_items;
  for (const NodeIndex item : section_.items) {
    if (std::ranges::count(kept, item) == 0) waived.push_back(item);
  }
  std::ranges::sort(waived);
  return waived;
}

const CheapestPaths& BuildPlans::paths_without(PathFinder& finder, const Items& waived,
                                               Aim aim) const {
  constexpr std::size_t most_kept = 256;
  if (partial_.size() > most_kept) partial_.clear();
  const auto [paths, is_new] = partial_.try_emplace({aim, waived});
  if (!is_new) return paths->second;
  PathQuery query = section_.query();
  query.waived_parts = waived;
  query.aim = aim;
  return paths->second = aim == Aim::any
                             ? CheapestPaths{finder.find(query, steps_for_each_part_), {}}
                             : finder.find_with_ties(query, steps_for_each_part_);
}

BuildPlans::Plan BuildPlans::draw(PathFinder& finder, Random& random) const {
  PathQuery query = section_.query();
  if (is_complete()) return {finder.draw(query, whole_, random), path().is_proved};

  // Items of equal cost come in a random order.
  std::vector<std::pair<PathCost, NodeIndex>> items = items_;
  for (std::size_t i = 1, first_equal = 0; i < items.size(); ++i) {
    if (items[i].first != items[first_equal].first) first_equal = i;
    std::swap(items[i], items[first_equal + random.below(i - first_equal + 1)]);
  }
  Items kept;
  for (const auto& [cost, item] : items) {
    if (kept.size() + 1 == section_.items.size()) break;
    kept.push_back(item);
    if (!paths_without(finder, all_but(kept), Aim::any).path.exists()) kept.pop_back();
  }
  const Items waived = all_but(kept);
  query.waived_parts = waived;
  const CheapestPaths& paths = paths_without(finder, waived, Aim::cheapest);
  return {finder.draw(query, paths, random), path().is_proved && paths.path.is_proved};
}

std::size_t BuildPlans::bytes() const {
  constexpr std::size_t per_fork = 80;
  constexpr std::size_t per_item = 16'384;  // for the partial paths that are still to come
  std::size_t size = sizeof(PathStep) * path().steps.size() + per_item * items_.size();
  for (const TiedPaths& tied : whole_.ties) {
    size += sizeof(tied) + per_fork * tied.relaxation.trees.forks.size() +
            sizeof(PathStep) * (tied.relaxation.steps.size() + tied.example.size());
  }
  return size;
}

}  // namespace perksim
