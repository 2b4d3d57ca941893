#include <algorithm>

#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "sim/design/names.hpp"
#include "sim/lint/checks.hpp"
#include "sim/lint/codes.hpp"
#include "sim/lint/slot_bounds.hpp"
#include "sim/reach/finder/warm_path_finder.hpp"
#include "sim/reach/search/offer_conditions.hpp"

namespace perksim {
namespace {

/// Whether `opener` raises an upgrade's weight, odds or source from 0, or its source requires it.
bool opens_offers_of(const OptimisticModel& model, EntryIndex opener, EntryIndex upgrade) {
  if (!model.has_conditional_offers(upgrade)) return false;
  const std::vector<PathStep> openers = openers_of(model, Inventory(model), upgrade);
  return std::ranges::count(openers, opener, &PathStep::entry) > 0;
}

Diagnosis diagnose_exclusion(const OptimisticModel& model, GoalIndex goal,
                             const Obstacle& obstacle) {
  const Exclusion* written =
      find_exclusion(model.design(), EntryIndex{obstacle.other}, obstacle.entry);
  const bool other_wrote_it = written != nullptr;
  if (!other_wrote_it)
    written = find_exclusion(model.design(), obstacle.entry, EntryIndex{obstacle.other});
  const std::string removal =
      fmt::format("remove the exclusion ({})", file_and_line(written->place));
  const std::string needed = label_of(model, obstacle.entry);
  const std::string other = label_of(model, obstacle.other);

  if (model.starting_rank(obstacle.other) > 0) {
    const std::string who = obstacle.entry == goal ? "" : "needs " + needed + ", which ";
    return {fmt::format("{0}cannot be owned with {1}, and every run starts with {1}", who, other),
            fmt::format("{}, or take {} out of \"start\"", removal, other)};
  }
  if (obstacle.other == goal || obstacle.entry == goal) {
    const EntryIndex rival = obstacle.entry == goal ? EntryIndex{obstacle.other} : obstacle.entry;
    const Design& design = model.design();
    const char* const clash =
        find_exclusion(design, EntryIndex{goal}, rival) != nullptr ? "it excludes" : "excludes it";
    if (std::ranges::binary_search(design.entries[goal].replaces, rival)) {
      return {fmt::format("replaces {}, which {}", label_of(model, rival), clash),
              removal + "; what is replaced must be owned first, and is never offered again"};
    }
    if (opens_offers_of(model, rival, EntryIndex{goal})) {
      return {fmt::format("is offered only with the help of {}, which {}", label_of(model, rival),
                          clash),
              removal + ", or let it be offered without that"};
    }
  }
  const std::string hint = removal + ", or one of the requirements involved";
  if (obstacle.other == goal) {
    return {
        fmt::format("needs {}, which {}", needed, other_wrote_it ? "it excludes" : "excludes it"),
        hint};
  }
  return {fmt::format("needs both {} and {}, which exclude each other", other, needed), hint};
}

Diagnosis diagnose_slot(const OptimisticModel& model, GoalIndex goal, const Obstacle& obstacle) {
  const Design& design = model.design();
  const SlotIndex index = design.entries[obstacle.entry].slot;
  const Slot& slot = design.slots[index];
  const std::string name = fmt::format("the slot {}", in_quotes(slot.id));
  const std::string enlarge = fmt::format("give {} more room in \"slots\"", name);
  const bool is_fixed = model.enablers().room_makers(index).empty();
  const char* const even_so = is_fixed ? "" : ", and nothing makes enough room first";
  if (obstacle.kind == Obstacle::Kind::tag_overflows_slot) {
    return {fmt::format("needs {} entries with the tag {}, but {} holds only {}{}", obstacle.count,
                        in_quotes(design.tags[obstacle.other].text), name, slot.capacity, even_so),
            enlarge + ", or ask for fewer"};
  }
  if (obstacle.entry == goal && room_at_start(model)[index] <= 0) {
    return {
        fmt::format("needs room in {}, which is full from the start of every run{}", name, even_so),
        enlarge + ", or start with less in it"};
  }
  return {fmt::format("needs more than the {} that {} holds: there is no room for {}{}",
                      count_of(slot.capacity, "entry", "entries"), name,
                      label_of(model, obstacle.entry), even_so),
          enlarge + ", or move an entry to another slot"};
}

Diagnosis diagnose_replaced(const OptimisticModel& model, GoalIndex goal,
                            const Obstacle& obstacle) {
  const std::string who = obstacle.entry == goal ? ""
                                                 : fmt::format("needs more of {}, which ",
                                                               label_of(model, obstacle.entry));
  const std::string replacer = label_of(model, obstacle.other);
  if (model.starting_rank(obstacle.other) > 0) {
    return {fmt::format("{}is replaced by {}, and every run starts with that", who, replacer),
            fmt::format("take {} out of \"start\", or put the ranks that are needed there too",
                        replacer)};
  }
  return {fmt::format("{}gains no rank once {} has replaced it", who, replacer),
          fmt::format("let those ranks be had before {}", replacer)};
}

Diagnosis diagnose_not_dealt(const OptimisticModel& model, GoalIndex goal,
                             const Obstacle& obstacle) {
  const std::string card = label_of(model, obstacle.entry);
  const std::string opener = obstacle.other == none ? "something" : label_of(model, obstacle.other);
  return {fmt::format("{}is not offered until {} is owned, and that cannot be had on the way",
                      obstacle.entry == goal ? "" : "needs " + card + ", which ", opener),
          fmt::format("remove what keeps the two apart, or let {} be offered without it", card)};
}

Diagnosis diagnose_first_obstacle(const OptimisticModel& model, GoalIndex goal,
                                  const std::optional<Obstacle>& obstacle) {
  using Kind = Obstacle::Kind;
  const auto is = [&](Kind kind) { return obstacle && obstacle->kind == kind; };
  if (is(Kind::exclusion)) return diagnose_exclusion(model, goal, *obstacle);
  if (is(Kind::slot) || is(Kind::tag_overflows_slot)) return diagnose_slot(model, goal, *obstacle);
  if (is(Kind::replaced)) return diagnose_replaced(model, goal, *obstacle);
  if (is(Kind::not_dealt)) return diagnose_not_dealt(model, goal, *obstacle);
  return {"needs more than can be owned together", "remove one of its requirements"};
}

class ConflictCheck {
 public:
  explicit ConflictCheck(LintContext& context)
      : context_(context),
        model_(context.model()),
        bounds_(context.search_bounds()),
        reach_(optimistic_reachability(context.graph())) {}

  std::vector<bool> run() {
    std::vector<bool> has_conflict(model_.goal_count());
    std::vector<GoalIndex> feasible;
    // A goal becomes ready only when some path to it avoids all conflicts found so far. So a
    // conflict is reported where it arises, and not again for each goal that depends on it.
    WarmPathFinder finder(bounds_);
    WarmPathFinder min_spent_finder(bounds_);
    const bool checks_min_spent = !bounds_.graph().min_spent_nodes().empty();
    OfferGate gate = context_.gate_at_start();
    gate.propagate(reach_, [&](GoalIndex goal) {
      if (!context_.can_be_offered(goal)) return false;
      has_conflict[goal] = is_infeasible(finder, {.goal = goal, .ignores_min_spent = true}) ||
                           (checks_min_spent && is_infeasible(min_spent_finder, {.goal = goal}));
      if (!has_conflict[goal]) feasible.push_back(goal);
      return !has_conflict[goal];
    });
    // A goal that was not reached may still have a conflict of its own, among those parts of its
    // requirement that can be met.
    WarmPathFinder partial_finder(bounds_);
    for (GoalIndex goal = 0; goal < model_.goal_count(); ++goal) {
      if (reach_.is_reached(goal) || has_conflict[goal] || !gate.is_dealt(goal)) continue;
      has_conflict[goal] = is_infeasible(
          partial_finder, {.goal = goal, .ignores_min_spent = true, .only_leaves_in = &reach_});
    }
    report_conflicts(has_conflict);

    WarmPathFinder option_finder(bounds_);
    for (const GoalIndex goal : feasible)
      check_options(option_finder, bounds_.graph().requirement_node(goal));
    context_.report_cut_short("conflicts", cut_short_);
    return has_conflict;
  }

 private:
  bool is_infeasible(WarmPathFinder& finder, const PathQuery& query) {
    const Path result = finder.find_any(query);
    if (!result.is_proved) cut_short_.push_back(query.goal);
    if (result.is_impossible()) infeasible_.emplace_back(query, result);
    return result.is_impossible();
  }

  void report_conflicts(const std::vector<bool>& has_conflict) {
    // This leaves out what is offered: a variant that merely does not offer an entry must not
    // confirm a conflict that the entry has in another.
    Reachability conflict_free = optimistic_reachability(context_.graph());
    conflict_free.propagate([&](GoalIndex goal) { return !has_conflict[goal]; });
    context_.record_unreached(Defect::conflict, conflict_free);
    for (const auto& [query, result] : infeasible_) {
      if (!context_.is_confirmed(Defect::conflict, query.goal)) continue;
      query.ignores_min_spent ? report_conflict(query.goal, result) : report_min_spent(query.goal);
    }
  }

  void report_conflict(GoalIndex goal, const Path& result) {
    context_.report(codes::exclusion_conflict, goal, {}, diagnose_conflict(model_, goal, result));
  }

  void report_min_spent(GoalIndex goal) {
    const Points min_spent = model_.min_spent(goal);
    const std::string need = min_spent > 0 ? count_of(min_spent, "point") + " spent first"
                                           : "a skill that has a min_spent";
    context_.report(codes::unreachable, goal, {},
                    fmt::format("{} needs {}, but exclusions or slots leave too few ranks to buy",
                                label_of(model_, goal), need),
                    "lower the min_spent, or add ranks that can be owned together with it");
  }

  /// Reports the options of any-ofs, at or below a part node, that conflict with their owner.
  void check_options(WarmPathFinder& finder, NodeIndex node) {
    const RequirementGraph::Node& group = bounds_.graph()[node];
    for (NodeIndex i = 0; i < group.part->parts.size(); ++i) {
      const NodeIndex part = group.first_part + i;
      if (!reach_.is_reached(part)) continue;
      if (!group.part->is_any_of() ||
          !is_infeasible(finder,
                         {.goal = group.owner, .extra_part = part, .ignores_min_spent = true})) {
        check_options(finder, part);
      } else if (context_.record_and_confirm(Defect::dead_part, group.owner,
                                             &group.part->parts[i])) {
        report_option(group.owner, group.part->parts[i]);
      }
    }
  }

  void report_option(GoalIndex owner, const Requirement& option) {
    context_.report(
        codes::dead_alternative, owner, option.place,
        dead_option_message(
            model_, owner,
            quote(option) + " cannot be owned together with it and its other requirements"),
        "remove the option, or the exclusion or slot that blocks it");
  }

  LintContext& context_;
  const OptimisticModel& model_;
  const SearchBounds& bounds_;
  Reachability reach_;
  std::vector<std::pair<PathQuery, Path>> infeasible_;
  std::vector<GoalIndex> cut_short_;
};

}  // namespace

Diagnosis diagnose_conflict(const OptimisticModel& model, GoalIndex goal, const Path& path) {
  Diagnosis diagnosis = diagnose_first_obstacle(model, goal, path.obstacle);
  if (path.had_choices)
    diagnosis.problem.insert(0, "has a conflict on every path: on one of them, it ");
  return diagnosis;
}

std::vector<bool> check_conflicts(LintContext& context) {
  const auto can_conflict = [](const Entry& entry) {
    return entry.slot != none || !entry.excludes.empty() || !entry.replaces.empty();
  };
  if (std::ranges::any_of(context.design().entries, can_conflict))
    return ConflictCheck(context).run();
  return std::vector<bool>(context.model().goal_count());
}

}  // namespace perksim
