#include <algorithm>

#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "sim/design/names.hpp"
#include "sim/lint/checks.hpp"
#include "sim/lint/codes.hpp"
#include "sim/reach/components.hpp"

namespace perksim {
namespace {

/// Why a leaf of a requirement cannot be met, even with all earlier errors fixed.
struct UnmetLeaf {
  const Requirement* leaf = nullptr;
  bool is_never_offered = false;
  std::string reason;  ///< continues a sentence that ends with the leaf
  std::string hint;
};

UnmetLeaf shortage_of_one(const LintContext& context, const Requirement& leaf, EntryIndex holder) {
  const OptimisticModel& model = context.model();
  const Entry& entry = model.design().entries[holder];
  const std::string where =
      fmt::format("{} ({})", label_of(model, holder), file_and_line(entry.place));
  const std::string which =
      holder == leaf.target || leaf.is_implied
          ? "which"
          : fmt::format("which only {} provides, and that", label_of(model, holder));
  if (entry.has_no_level() && !model.can_be_offered(holder)) {
    return {&leaf, true, which + " has a min_level above its until_level",
            fmt::format("correct the levels of {}", where)};
  }
  if (const std::optional<Diagnosis> gated = why_gate_stays_shut(context, holder)) {
    return {
        &leaf, true, fmt::format("{} is never offered ({})", which, gated->problem),
        fmt::format("let {} be offered; if the game gives it to the player, put it in \"start\"",
                    where)};
  }
  if (!context.can_be_offered(holder)) {
    const bool has_weight = entry.fallback || entry.is_drawn();
    const std::string in_time = entry.until_level == no_limit ? "" : " by its until_level";
    return {&leaf, true,
            fmt::format("{} is never offered{}", which, has_weight ? "" : " (its weight is 0)"),
            fmt::format(
                "give {} {}; if the game gives it to the player, put it in \"start\"", where,
                has_weight ? "a source and a rarity that come up" + in_time : "a weight above 0")};
  }
  if (model.starting_rank(holder) > 0) {
    return {&leaf, false,
            fmt::format("{} never rises above its starting rank of {}", which,
                        model.starting_rank(holder)),
            fmt::format("ask for a lower rank, or {} of {}",
                        entry.min_spent == 0           ? "fix the requirement"
                        : entry.requirement.is_empty() ? "lower the min_spent"
                                                       : "fix the requirement or the min_spent",
                        where)};
  }
  return {&leaf, false, which + " cannot be owned before it",
          fmt::format("fix the requirement of {}", where)};
}

UnmetLeaf shortage_of(const LintContext& context, const Requirement& leaf) {
  const Design& design = context.design();
  const bool is_tag = leaf.kind == Requirement::Kind::tag;
  const auto& holders = holders_of(design, leaf);
  if (!is_tag && holders.size() == 1) return shortage_of_one(context, leaf, holders.front());
  return {&leaf, true,
          is_tag ? "but too few entries with that tag can be owned"
                 : "but nothing that provides it can reach that rank",
          "let more of them be offered, or put one in \"start\""};
}

/// Chooses the leaf to blame for a part that is not met: the first unmet one that is never offered,
/// or else the first unmet one.
UnmetLeaf find_shortage(const LintContext& context, const Reachability& reach, NodeIndex node) {
  const RequirementGraph::Node& found = context.graph()[node];
  if (found.first_part == none) return shortage_of(context, *found.part);
  UnmetLeaf first;
  for (NodeIndex i = 0; i < found.part->parts.size(); ++i) {
    if (reach.is_reached(found.first_part + i)) continue;
    UnmetLeaf shortage = find_shortage(context, reach, found.first_part + i);
    if (shortage.is_never_offered) return shortage;
    if (first.leaf == nullptr) first = std::move(shortage);
  }
  return first;
}

/// Whether the part cannot be met without the leaf, as opposed to the leaf being one of its
/// options.
bool is_mandatory(const Requirement& part, const Requirement* leaf) {
  const auto leads_to_leaf = [&](const Requirement& inner) { return is_mandatory(inner, leaf); };
  return &part == leaf || (!part.is_any_of() && std::ranges::any_of(part.parts, leads_to_leaf));
}

/// Reports one goal of a blocked component, preferably one that directly needs an upgrade that is
/// never offered. Returns that goal, or `none` if each is in `start` or is reached in some variant.
GoalIndex report_shortage(LintContext& context, const Reachability& reach,
                          std::span<const GoalIndex> goals) {
  GoalIndex culprit = none;
  UnmetLeaf shortage;
  for (const GoalIndex goal : goals) {
    if (shortage.is_never_offered || !context.is_confirmed(Defect::shortage, goal)) continue;
    UnmetLeaf own = find_shortage(context, reach, context.graph().requirement_node(goal));
    if (culprit != none && !own.is_never_offered) continue;
    culprit = goal;
    shortage = std::move(own);
  }
  if (culprit == none) return none;

  const OptimisticModel& model = context.model();
  const bool has_options = !is_mandatory(model.requirement(culprit), shortage.leaf);
  context.report(codes::unreachable, culprit, shortage.leaf->place,
                 fmt::format("{} {}, {}{}", label_of(model, culprit), need_for(*shortage.leaf),
                             shortage.reason,
                             has_options ? ", and its other options cannot be met either" : ""),
                 shortage.hint);
  return culprit;
}

void report_min_spent(LintContext& context, const Reachability& reach, EntryIndex skill) {
  const Entry& entry = context.design().entries[skill];
  const std::string where =
      entry.branch == none ? "the tree"
                           : "the branch " + in_quotes(context.design().branches[entry.branch]);
  const Points supply = reach.count(context.graph().spending_counter(scope_of(entry)));
  context.report(codes::unreachable, skill, {},
                 fmt::format("{} needs {} spent in {}, where only {} can be spent before it",
                             label_of(context.model(), skill), count_of(entry.min_spent, "point"),
                             where, with_commas(supply)),
                 fmt::format("lower its min_spent to {}, or add ranks to {}", supply, where));
}

/// Reports each skill whose `min_spent` is too high. It advances `ignoring`, which disregards
/// `min_spent`, and reports the skills that `enforcing` has not reached. Each is then assumed
/// fixed.
void check_min_spent(LintContext& context, Reachability ignoring, Reachability& enforcing) {
  const OptimisticModel& model = context.model();
  const RequirementGraph& graph = context.graph();
  ignoring.assume_reached(graph.min_spent_nodes());
  Reachability everything = ignoring;
  everything.propagate(context.offered_filter());
  // Take the lowest `min_spent` first. Before those, take any that all other skills together could
  // not reach: it must be fixed anyway, and its skill may then supply the points for others.
  const auto priority = [&](GoalIndex goal) -> Points {
    if (model.min_spent(goal) == 0) return 0;
    const Entry& skill = model.design().entries[goal];
    const Points supply = everything.count(graph.spending_counter(scope_of(skill)));
    return supply - model.price(EntryIndex{goal}, skill.max_rank) < skill.min_spent
               ? 0
               : skill.min_spent;
  };
  ignoring.propagate_best_first(priority, [&](GoalIndex goal) {
    if (enforcing.is_reached(goal)) return true;
    if (!context.can_be_offered(goal)) return false;
    // It is owned anyway, so the finding goes to what needs a higher rank of it.
    if (model.starting_rank(goal) > 0) return true;
    if (!context.is_confirmed(Defect::shortage, goal)) return false;
    if (enforcing.is_reached(graph.requirement_node(goal))) {
      report_min_spent(context, enforcing, EntryIndex{goal});
    } else {
      report_shortage(context, enforcing, std::span(&goal, 1));
    }
    enforcing.assume_reached(goal);
    enforcing.propagate(context.offered_filter());
    return true;
  });
}

void report_dead_options(LintContext& context, const Reachability& fixed, NodeIndex node) {
  const RequirementGraph::Node& group = context.graph()[node];
  for (NodeIndex i = 0; i < group.part->parts.size(); ++i) {
    const Requirement& option = group.part->parts[i];
    if (fixed.is_reached(group.first_part + i)) {
      report_dead_options(context, fixed, group.first_part + i);
    } else if (context.record_and_confirm(Defect::dead_part, group.owner, &option)) {
      const UnmetLeaf shortage = find_shortage(context, fixed, group.first_part + i);
      context.report(codes::dead_alternative, group.owner, option.place,
                     dead_option_message(
                         context.model(), group.owner,
                         fmt::format("it needs {}, {}", quote(*shortage.leaf), shortage.reason)),
                     "remove the option, or " + shortage.hint);
    }
  }
}

}  // namespace

Reachability check_unreachable(LintContext& context, const std::vector<GoalIndex>& in_cycles) {
  const RequirementGraph& graph = context.graph();
  Reachability initial = optimistic_reachability(context.graph());
  for (const GoalIndex member : in_cycles) {
    if (context.can_be_offered(member)) initial.assume_reached(member);
  }
  Reachability fixed = initial;
  fixed.propagate(context.offered_filter());
  context.record_unreached(Defect::shortage, fixed);

  Reachability without_min_spent = fixed;
  without_min_spent.assume_reached(graph.min_spent_nodes());
  const auto visit = [&](Component component) {
    const GoalIndex culprit =
        report_shortage(context, without_min_spent, goals_of(graph, component));
    if (culprit == none) return;
    for (Reachability* reach : {&initial, &fixed, &without_min_spent})
      reach->assume_reached(culprit);
  };
  context.report_cut_short(
      "unreachable entries",
      for_each_blocked_component(graph, without_min_spent, context.offered_filter(), visit));
  fixed.propagate(context.offered_filter());
  if (!graph.min_spent_nodes().empty()) check_min_spent(context, std::move(initial), fixed);
  return fixed;
}

void check_alternatives(LintContext& context, const Reachability& fixed) {
  std::vector<bool> is_unreachable(context.model().goal_count());
  for (const Finding& finding : context.findings()) {
    if (finding.code == &codes::unreachable) is_unreachable[finding.culprits.front()] = true;
  }
  for (GoalIndex goal = 0; goal < context.model().goal_count(); ++goal) {
    const NodeIndex root = context.graph().requirement_node(goal);
    if (is_unreachable[goal] || !fixed.is_reached(goal) || !fixed.is_reached(root)) continue;
    report_dead_options(context, fixed, root);
  }
}

}  // namespace perksim
