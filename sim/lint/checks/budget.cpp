#include <fmt/core.h>

#include "sim/base/text.hpp"
#include "sim/lint/blocked_entries.hpp"
#include "sim/lint/checks.hpp"
#include "sim/lint/codes.hpp"
#include "sim/reach/feasibility_solver.hpp"

namespace perksim {
namespace {

Diagnosis too_late(const Design& design, EntryIndex entry) {
  const Level level = design.entries[entry].min_level;
  return {fmt::format("is not available until level {}, but a run ends at level {}", level,
                      design.levels),
          fmt::format("lower its min_level, or raise levels to {}", level)};
}

Diagnosis too_many_points(const OptimisticModel& model, Points points) {
  const Design& design = model.design();
  const std::string longer =
      design.points_per_level == 0
          ? "points_per_level"
          : fmt::format("levels to {}",
                        (points + design.points_per_level - 1) / design.points_per_level);
  return {fmt::format("takes at least {} by its cheapest path, but a run of {} has {}",
                      count_of(points, "point"), count_of(design.levels, "level"),
                      with_commas(model.points_of_run())),
          fmt::format("make the path cheaper, or raise {}", longer)};
}

Diagnosis diagnose_overrun(FeasibilitySolver& solver, const OptimisticModel& model, GoalIndex goal,
                           const std::optional<Obstacle>& obstacle) {
  const Level levels = model.design().levels;
  if (obstacle && obstacle->kind == Obstacle::Kind::min_level && obstacle->entry == goal) {
    return too_late(model.design(), obstacle->entry);
  }
  const Points points = solver.minimum(goal, &Resources::points);
  if (points > model.points_of_run()) return too_many_points(model, points);
  const Points picks = solver.minimum(goal, &Resources::picks);
  if (picks > levels) {
    return {fmt::format("takes at least {} by its shortest path, but a run has {}",
                        count_of(picks, "pick"), count_of(levels, "level")),
            fmt::format("ask for fewer ranks, or raise levels to {}", picks)};
  }
  if (obstacle && obstacle->kind == Obstacle::Kind::too_few_offers) {
    return {fmt::format("needs rank {} of {}, which is offered at only {}", obstacle->count,
                        label_of(model, obstacle->entry),
                        count_of(model.max_offers(obstacle->entry), "level")),
            "ask for a lower rank, or offer it at more levels"};
  }
  return {fmt::format("has no path that fits the {} and {} of a run", count_of(levels, "level"),
                      count_of(model.points_of_run(), "point")),
          "lower a cost or a min_level on one of its paths, or raise levels"};
}

/// Whether the real cause may be a conflict that `check_conflicts` missed because its search was
/// cut short. A longer run would not help then.
bool may_be_a_conflict(FeasibilitySolver& solver, GoalIndex goal, const FeasibilityResult& result) {
  if (!result.obstacle) return false;
  const Obstacle::Kind kind = result.obstacle->kind;
  if (kind == Obstacle::Kind::min_level || kind == Obstacle::Kind::too_few_offers) return false;
  return solver.solve({goal}).outcome != Feasibility::feasible;
}

}  // namespace

void check_budget(LintContext& context, const Reachability& reachable) {
  const OptimisticModel& model = context.model();
  const Design& design = context.design();
  if (!design.levels_stated || model.rules_damaged()) return;

  const FeasibilityBounds bounds(context.model(), context.graph());
  FeasibilitySolver solver(bounds);
  std::vector<std::pair<GoalIndex, FeasibilityResult>> overruns;
  std::vector<GoalIndex> cut_short;
  Reachability reach = optimistic_reachability(context.graph());
  reach.propagate([&](GoalIndex goal) {
    if (!reachable.is_reached(goal)) return false;
    const FeasibilityResult result = solver.solve(
        {.goal = goal, .limit = {model.points_of_run(), design.levels}, .checks_levels = true});
    if (result.outcome == Feasibility::unknown) cut_short.push_back(goal);
    if (result.outcome == Feasibility::infeasible) overruns.emplace_back(goal, result);
    return result.outcome != Feasibility::infeasible;
  });
  context.record_unreached(Defect::never_owned_in_time, reach);

  FeasibilitySolver minimum_solver(bounds);
  const std::size_t earlier = context.findings().size();
  for (const auto& [goal, result] : overruns) {
    if (!context.is_confirmed(Defect::never_owned_in_time, goal)) continue;
    if (may_be_a_conflict(minimum_solver, goal, result)) {
      cut_short.push_back(goal);
      continue;
    }
    context.report(codes::out_of_budget, goal, {},
                   diagnose_overrun(minimum_solver, model, goal, result.obstacle));
  }
  std::vector<Finding*> findings;
  for (Finding& finding : std::span(context.findings()).subspan(earlier))
    findings.push_back(&finding);
  list_blocked_entries(context, findings, reach, Defect::never_owned_in_time,
                       [&](GoalIndex goal) { return reachable.is_reached(goal); });
  context.report_cut_short("a path within the budget", cut_short);
}

}  // namespace perksim
