#include <algorithm>

#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "sim/lint/blocked_entries.hpp"
#include "sim/lint/checks.hpp"
#include "sim/lint/codes.hpp"
#include "sim/reach/finder/warm_path_finder.hpp"
#include "sim/reach/opening_levels.hpp"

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
  if (model.payouts_by(design.levels) > 0) {
    return {fmt::format("takes at least {} by its cheapest path, but a run of {} has at most {}, "
                        "with all that entries pay",
                        count_of(points, "point"), count_of(design.levels, "level"),
                        with_commas(model.points_of_run())),
            "make the path cheaper, or raise levels or points_per_level"};
  }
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

/// The last level at which a goal can be reached; `no_limit` if the design sets none.
Level last_level_for(const OptimisticModel& model, GoalIndex goal) {
  const Design& design = model.design();
  return std::min(model.until_level(goal), design.levels_stated ? design.levels : no_limit);
}

PathCost resources_by(const OptimisticModel& model, Level level) {
  if (level == no_limit) return {PathCost::unlimited, PathCost::unlimited};
  return {model.picks().turns_by(level),
          model.design().points_per_level * level + model.payouts_by(level)};
}

Diagnosis too_many_picks(const OptimisticModel& model, std::int64_t picks, Level last) {
  const std::string levels = count_of(last, "level");
  const std::string need =
      fmt::format("takes at least {} by its shortest path", count_of(picks, "pick"));
  if (model.picks().is_one_a_level()) {
    return {fmt::format("{}, but a run has {}", need, levels),
            fmt::format("ask for fewer ranks, or raise levels to {}", picks)};
  }
  return {fmt::format("{}, but a run of {} has at most {}", need, levels,
                      with_commas(model.picks().turns_by(last))),
          "ask for fewer ranks, or give a run more levels, choices or picks"};
}

Diagnosis opens_too_late(const OptimisticModel& model, GoalIndex goal, OpeningLevel opening) {
  const std::string cause = label_of(model, opening.set_by);
  return {fmt::format("can be taken only until level {}, but {} before level {}, when {} opens",
                      model.until_level(goal), cannot_open(model, goal), opening.level, cause),
          fmt::format("raise its until_level to {} or more, or let {} open earlier", opening.level,
                      cause)};
}

Diagnosis closes_too_soon(const OptimisticModel& model, GoalIndex goal, const std::string& needed,
                          Points had) {
  return {
      fmt::format("takes at least {}, but a player has had only {} by level {}, its until_level",
                  needed, with_commas(had), model.until_level(goal)),
      "raise its until_level, or make the path to it cheaper"};
}

Diagnosis diagnose_obstacle(const OptimisticModel& model, const Obstacle& obstacle) {
  const std::string needed = label_of(model, obstacle.entry);
  const Level until = model.until_level(obstacle.entry);
  if (obstacle.kind == Obstacle::Kind::too_few_points) {
    return {
        fmt::format("needs rank {} of {}, which cannot be paid for by level {}, its until_level",
                    obstacle.count, needed, until),
        "ask for a lower rank, or raise that until_level"};
  }
  const Level offers = model.max_offers(obstacle.entry);
  return {fmt::format("needs rank {} of {}, which is offered {}{}", obstacle.count, needed,
                      model.picks().is_one_a_level() ? "at only " + count_of(offers, "level")
                                                     : "at most " + count_of(offers, "time"),
                      until < model.design().levels ? " up to its until_level" : ""),
          "ask for a lower rank, or offer it at more levels"};
}

/// For an overrun that no single number explains.
Diagnosis has_no_path(const OptimisticModel& model, GoalIndex goal) {
  const Design& design = model.design();
  const Level last = last_level_for(model, goal);
  const bool closes = last != no_limit && last == model.until_level(goal);
  if (model.has_conditional_offers(EntryIndex{goal})) {
    return {"has no path on which it is offered and taken in time",
            "let what it needs, and what lets it be offered, be had sooner, or offer it at a later "
            "level"};
  }
  if (!closes && std::ranges::any_of(design.entries,
                                     [](const Entry& entry) { return !entry.sources.empty(); })) {
    return {
        "has no path on which every entry is offered and taken in time",
        "offer the cards of one of its paths at more levels, or lower a cost or a min_level on it"};
  }
  if (closes || last == no_limit) {
    return {"has no path on which every entry is taken by its until_level",
            "lower a cost or raise an until_level on one of its paths"};
  }
  if (model.payouts_by(last) > 0) {
    return {fmt::format("has no path that fits the {} of a run and the points that it can earn",
                        count_of(last, "level")),
            "lower a cost or a min_level on one of its paths, or raise levels"};
  }
  return {fmt::format("has no path that fits the {} and {} of a run", count_of(last, "level"),
                      count_of(model.points_of_run(), "point")),
          "lower a cost or a min_level on one of its paths, or raise levels"};
}

Diagnosis diagnose_overrun(WarmPathFinder& finder, const OptimisticModel& model, GoalIndex goal,
                           const std::optional<Obstacle>& obstacle) {
  const Design& design = model.design();
  if (obstacle && obstacle->kind == Obstacle::Kind::min_level && obstacle->entry == goal) {
    return too_late(design, obstacle->entry);
  }
  const Level last = last_level_for(model, goal);
  const bool closes = last != no_limit && last == model.until_level(goal);
  const PathCost limit = resources_by(model, last);
  // If a search is cut short, its lower bound still makes "at least" true.
  const auto least_cost = [&](Aim aim) {
    const PathCost least = finder.find_afresh({.goal = goal, .aim = aim}).lower_bound;
    return least.is_possible() ? least : PathCost{};
  };
  const Points points = least_cost(Aim::fewest_points).points;
  if (points > limit.points) {
    return closes ? closes_too_soon(model, goal, count_of(points, "point"), limit.points)
                  : too_many_points(model, points);
  }
  const Points picks = least_cost(Aim::cheapest).picks;
  if (picks > limit.picks) {
    if (closes) return closes_too_soon(model, goal, count_of(picks, "pick"), limit.picks);
    return too_many_picks(model, picks, last);
  }
  if (obstacle && (obstacle->kind == Obstacle::Kind::too_few_offers ||
                   (obstacle->kind == Obstacle::Kind::too_few_points &&
                    model.until_level(obstacle->entry) < last))) {
    return diagnose_obstacle(model, *obstacle);
  }
  return has_no_path(model, goal);
}

/// Whether the real cause may be a conflict that `check_conflicts` missed because its search was
/// cut short. A longer run would not help then.
bool may_be_a_conflict(WarmPathFinder& finder, GoalIndex goal, const Path& path) {
  if (!path.obstacle) return false;
  using Kind = Obstacle::Kind;
  const Kind kind = path.obstacle->kind;
  if (kind == Kind::min_level || kind == Kind::too_few_offers || kind == Kind::too_few_points)
    return false;
  return !finder.find_any({.goal = goal}).exists();
}

std::string cure_for(const OptimisticModel& model, const OwedChoice& owed) {
  const std::string card = label_of(model, owed.upgrade);
  if (owed.cause == OwedChoice::Cause::purchase)
    return fmt::format("let {} be had a level sooner, or allow a level more for what needs it",
                       card);
  if (owed.cause == OwedChoice::Cause::crowding)
    return fmt::format("let {} open sooner, or offer the cards of its path at more levels", card);
  const char* const sooner = owed.cause == OwedChoice::Cause::min_level
                                 ? "lower its min_level to"
                                 : "let what it needs be had by level";
  return fmt::format("offer {} at level {} or later, or {} {}", card, owed.taken, sooner,
                     owed.earned);
}

Diagnosis diagnose_owed_choice(const OptimisticModel& model, GoalIndex goal,
                               const OwedChoice& owed) {
  const std::string need =
      owed.upgrade == goal ? "" : fmt::format("needs {}, which ", label_of(model, owed.upgrade));
  return {need + describe(owed), cure_for(model, owed)};
}

/// Looks for a path to each goal that fits the run: first for a player who settles each choice at
/// once, and failing that for one who may put choices off.
class BudgetCheck {
 public:
  BudgetCheck(LintContext& context, const Reachability& reachable, bool has_windows)
      : context_(context),
        model_(context.model()),
        reachable_(reachable),
        openings_(has_windows
                      ? opening_levels(model_, context.graph(), Delays::min_level_and_offers)
                      : std::vector<OpeningLevel>(model_.goal_count())),
        prompt_finder_(context.search_bounds()),
        is_prompt_(model_.goal_count()) {}

  void run() {
    Reachability in_time = optimistic_reachability(context_.graph());
    context_.gate_at_start().propagate(
        in_time, [&](GoalIndex goal) { return reachable_.is_reached(goal) && fits(goal); });
    context_.record_unreached(Defect::never_owned_in_time, in_time);
    report_overruns(in_time);
    report_owed_choices(in_time);
    context_.report_cut_short("a path within the budget", cut_short_);
  }

 private:
  bool is_late(GoalIndex goal) const {
    return openings_[goal].level > model_.until_level(goal) && model_.starting_rank(goal) == 0;
  }

  PathQuery query_for(GoalIndex goal, Pace pace) const {
    const Design& design = model_.design();
    return {.goal = goal,
            .aim = Aim::any,
            .pace = pace,
            .last_level = design.levels_stated ? design.levels : no_limit};
  }

  WarmPathFinder& finder(std::optional<WarmPathFinder>& made_on_demand) {
    if (!made_on_demand) made_on_demand.emplace(context_.search_bounds());
    return *made_on_demand;
  }

  bool fits(GoalIndex goal) {
    Path path;
    if (!is_late(goal)) {
      path = prompt_finder_.find_any(query_for(goal, Pace::prompt));
      is_prompt_[goal] = !path.is_impossible();
      if (!path.is_proved) cut_short_.push_back(goal);
      if (!path.exists() && model_.design().upgrade_count > 0)
        path = finder(patient_finder_).find_any(query_for(goal, Pace::patient));
    }
    if (!path.is_proved) cut_short_.push_back(goal);
    if (path.is_impossible()) overruns_.emplace_back(goal, path);
    if (path.is_impossible()) is_prompt_[goal] = false;
    if (path.exists() && !is_prompt_[goal]) needs_patience_.push_back(goal);
    return !path.is_impossible();
  }

  void report_overruns(const Reachability& in_time) {
    const std::size_t earlier = context_.findings().size();
    for (const auto& [goal, path] : overruns_) {
      if (!context_.is_confirmed(Defect::never_owned_in_time, goal)) continue;
      if (may_be_a_conflict(finder(endless_finder_), goal, path)) {
        cut_short_.push_back(goal);
        continue;
      }
      context_.report(codes::out_of_budget, goal, {},
                      is_late(goal)
                          ? opens_too_late(model_, goal, openings_[goal])
                          : diagnose_overrun(finder(endless_finder_), model_, goal, path.obstacle));
    }
    list_blocked_since(context_, earlier, in_time, Defect::never_owned_in_time,
                       [&](GoalIndex goal) { return reachable_.is_reached(goal); });
  }

  /// Reports a goal only if all that it needs can be had promptly, so that one cause is one
  /// finding.
  void report_owed_choices(const Reachability& in_time) {
    std::vector<bool> is_first(model_.goal_count());
    Reachability promptly = optimistic_reachability(context_.graph());
    context_.gate_at_start().propagate(promptly, [&](GoalIndex goal) {
      is_first[goal] = true;
      return static_cast<bool>(is_prompt_[goal]);
    });
    context_.record_unreached(Defect::never_owned_promptly, promptly);
    const std::size_t earlier = context_.findings().size();
    for (const GoalIndex goal : needs_patience_) {
      if (!is_first[goal] || !context_.is_confirmed(Defect::never_owned_promptly, goal)) continue;
      const Path path = finder(patient_finder_).find_afresh(query_for(goal, Pace::patient));
      if (path.owed_choice) {
        context_.report(codes::owed_choice, goal, {},
                        diagnose_owed_choice(model_, goal, *path.owed_choice));
      } else {
        cut_short_.push_back(goal);
      }
    }
    list_blocked_since(context_, earlier, promptly, Defect::never_owned_promptly,
                       [&](GoalIndex goal) { return in_time.is_reached(goal); });
  }

  LintContext& context_;
  const OptimisticModel& model_;
  const Reachability& reachable_;
  std::vector<OpeningLevel> openings_;
  WarmPathFinder prompt_finder_;
  std::optional<WarmPathFinder> patient_finder_;
  std::optional<WarmPathFinder> endless_finder_;
  std::vector<bool> is_prompt_;  ///< by goal: nothing shows that it needs a choice kept owed
  std::vector<std::pair<GoalIndex, Path>> overruns_;
  std::vector<GoalIndex> needs_patience_;
  std::vector<GoalIndex> cut_short_;
};

}  // namespace

void check_budget(LintContext& context, const Reachability& reachable) {
  const Design& design = context.design();
  const bool has_windows = std::ranges::any_of(design.entries, [](const Entry& entry) {
    return entry.until_level != no_limit || !entry.sources.empty();
  });
  if ((design.levels_stated || has_windows) && !context.model().rules_damaged())
    BudgetCheck(context, reachable, has_windows).run();
}

}  // namespace perksim
