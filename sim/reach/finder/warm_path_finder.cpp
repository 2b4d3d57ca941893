#include "sim/reach/finder/warm_path_finder.hpp"

#include <algorithm>

namespace perksim {
namespace {

// The path search counts smaller steps than the other users of a StepBudget, so it gets more.
constexpr std::int64_t budget_scale = 32;
constexpr std::int64_t budget_growth = 8;

}  // namespace

WarmPathFinder::WarmPathFinder(const SearchBounds& bounds)
    : budget_(bounds.graph(), budget_scale, budget_growth),
      cold_(bounds),
      rules_(bounds),
      kept_(rules_),
      picker_(kept_) {
  kept_.load(Situation::at_start(rules_.design()), true);
}

/// Only a search from the start can prove that there is no path, and only the warm start finds a
/// long one cheaply. So the two alternate, as in iterative deepening: each round has four times the
/// steps, and drops more of the kept path in case that is in the way.
Path WarmPathFinder::find_any(PathQuery query) {
  query.aim = Aim::any;
  query.stages = SearchStages::backtracking;
  rules_.ask(query);
  const std::int64_t allowance = allowance_for(query);
  const std::int64_t last_round = std::min(allowance, 32 * std::int64_t{rules_.graph().size()});
  for (std::int64_t round = 256; round <= last_round; round *= 4) {
    bool is_found = extend_kept_path(round);
    if (!is_found && !marks_.empty()) {
      drop_latest(round / 128);
      is_found = extend_kept_path(round);
    }
    if (is_found) return {.cost = kept_.totals().cost};
    const std::int64_t before = cold_.steps();
    Path path = find_afresh(query, round);
    if (path.is_proved) return path;
    if (cold_.steps() - before < round) break;  // more steps would not help backtracking
  }
  query.stages = SearchStages::both;
  Path path = find_afresh(query, allowance);
  // A path that was this hard to find is likely to lead to the next goals as well.
  if (path.exists() && rules_.is_timed()) {
    drop_latest(std::ssize(marks_));
    keep(path.steps);
  }
  return path;
}

Path WarmPathFinder::find_afresh(const PathQuery& query) {
  return find_afresh(query, allowance_for(query));
}

/// Builds are few, and what people care most about. So they have steps of their own on top, as many
/// for each as the player gets, until those are used up.
std::int64_t WarmPathFinder::allowance_for(const PathQuery& query) const {
  const std::int64_t usual = budget_.allowance();
  if (!is_for_a_build(query)) return usual;
  return std::max(usual, std::min(default_search_steps, steps_for_builds_));
}

Path WarmPathFinder::find_afresh(const PathQuery& query, std::int64_t max_steps) {
  const std::int64_t before = cold_.steps();
  Path path = cold_.find(query, max_steps);
  const std::int64_t steps = cold_.steps() - before;
  const std::int64_t for_builds = is_for_a_build(query) ? std::min(steps, steps_for_builds_) : 0;
  steps_for_builds_ -= for_builds;
  budget_.spend(steps - for_builds);
  return path;
}

bool WarmPathFinder::extend_kept_path(std::int64_t max_steps) {
  const std::int64_t before = rules_.steps();
  const PartialPath::Mark mark = kept_.mark();
  const BacktrackingOptions options{
      .is_worth_trying = [](PathCost /*bound*/) { return true; },
      .on_complete = [&] { return kept_.totals().is_late ? NextMove::go_on : NextMove::stop; },
      .max_dead_ends = 8};
  rules_.allow_steps(max_steps);
  kept_.begin_query();
  const bool is_found = kept_.add_goal() &&
                        backtrack(kept_, picker_, options).end == BacktrackingResult::End::stopped;
  budget_.spend(rules_.steps() - before);
  std::vector<PathStep> added;
  for (const Inventory::Gain& gain : kept_.taken().gains().subspan(mark.gains))
    added.push_back({gain.entry, gain.to});
  kept_.undo_to(mark);
  if (is_found) keep(added);
  return is_found;
}

/// Adding steps in an order that works leaves nothing forbidden, and lets each be dropped alone.
void WarmPathFinder::keep(std::span<const PathStep> steps) {
  rules_.allow_steps(PathCost::unlimited);
  kept_.begin_query();
  for (const PathStep& step : steps) {
    marks_.push_back(kept_.mark());
    if (!kept_.add(step) || !kept_.is_complete()) return drop_latest(1);
  }
}

void WarmPathFinder::drop_latest(std::int64_t steps) {
  for (; steps > 0 && !marks_.empty(); --steps, marks_.pop_back()) kept_.undo_to(marks_.back());
}

}  // namespace perksim
