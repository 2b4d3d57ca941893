#include <algorithm>
#include <iterator>

#include <fmt/core.h>

#include "sim/base/text.hpp"
#include "sim/lint/checks.hpp"
#include "sim/lint/codes.hpp"
#include "sim/reach/components.hpp"

namespace perksim {
namespace {

struct CyclePath {
  std::vector<GoalIndex> members;
  std::vector<std::string> steps;           ///< the ids, with the tags and names that link them
  const Requirement* first_leaf = nullptr;  ///< where the first member requires the second
};

CyclePath trace_cycle(const LintContext& context, Component component, GoalIndex first) {
  const RequirementGraph& graph = context.graph();
  CyclePath path;
  std::vector<NodeIndex> nodes = cycle_through(graph, component, first);
  nodes.push_back(first);
  const Requirement* leaf = nullptr;
  for (const NodeIndex node : nodes) {
    if (!graph.is_goal(node)) {
      if (graph[node].part != nullptr) leaf = graph[node].part;  // the last part is the leaf
      continue;
    }
    if (path.first_leaf == nullptr) path.first_leaf = leaf;
    if (leaf != nullptr && (leaf->kind != Requirement::Kind::name || leaf->target != node)) {
      path.steps.push_back(describe(*leaf));
    }
    path.steps.push_back(context.model().id(node));
    path.members.push_back(node);
  }
  path.members.pop_back();
  return path;
}

std::string path_text(std::vector<std::string> steps) {
  constexpr std::ptrdiff_t kept_at_each_end = 500;
  const std::ptrdiff_t left_out = std::ssize(steps) - 2 * kept_at_each_end;
  if (left_out > 1) {
    steps[kept_at_each_end] = fmt::format("({} more)", with_commas(left_out));
    steps.erase(steps.begin() + kept_at_each_end + 1, steps.end() - kept_at_each_end);
  }
  return printable(join(steps, " -> "));
}

void report_cycle(LintContext& context, Component component,
                  const std::vector<GoalIndex>& members) {
  const OptimisticModel& model = context.model();
  // The finding goes to the member that is written first. That need not be the lowest index,
  // because upgrades are numbered before skills.
  const auto written_earlier = [&](GoalIndex a, GoalIndex b) {
    const bool share_a_file = model.place(a).file == model.place(b).file;
    return share_a_file && model.place(a).offset < model.place(b).offset;
  };
  GoalIndex first = members.front();
  for (const GoalIndex member : members) first = written_earlier(member, first) ? member : first;

  CyclePath path = trace_cycle(context, component, first);
  const bool is_alone = path.members.size() == 1;
  Finding& finding = context.report(
      codes::cycle, first, path.first_leaf->place,
      fmt::format("{} {}: {}", label_of(model, first),
                  is_alone ? "needs itself" : "needs itself through a loop", path_text(path.steps)),
      is_alone ? "remove this requirement, or name the entry that was meant"
               : "remove one of these requirements, add an option outside the loop with "
                 "requires_any, or put one of the entries in \"start\"");
  finding.culprits = members;

  std::ranges::sort(path.members);
  std::vector<GoalIndex> others;
  std::ranges::set_difference(members, path.members, std::back_inserter(others));
  if (others.empty()) return;
  std::vector<std::string>& hints = finding.hints;
  hints.insert(hints.begin(),
               "other loops that are connected to this one go through " + labels_of(model, others));
}

}  // namespace

std::vector<GoalIndex> check_cycles(LintContext& context) {
  const RequirementGraph& graph = context.graph();
  // With everything offered and every `min_spent` reached, only a cycle can block a goal.
  const auto everything = [](GoalIndex) { return true; };
  Reachability reach = optimistic_reachability(context.graph());
  reach.assume_reached(graph.min_spent_nodes());
  reach.propagate(everything);
  context.record_unreached(Defect::cycle, reach);

  std::vector<GoalIndex> in_cycles;
  const auto visit = [&](Component component) {
    const std::span<const GoalIndex> goals = goals_of(graph, component);
    std::vector<GoalIndex> members;
    for (const GoalIndex goal : goals) {
      if (context.is_confirmed(Defect::cycle, goal)) members.push_back(goal);
    }
    if (!members.empty() && component.size() > 1) {
      report_cycle(context, component, members);
      in_cycles.insert(in_cycles.end(), goals.begin(), goals.end());
    }
    reach.assume_reached(goals);
  };
  const std::vector<GoalIndex> skipped =
      for_each_blocked_component(graph, reach, everything, visit);
  context.report_cut_short("loops", skipped);
  in_cycles.insert(in_cycles.end(), skipped.begin(), skipped.end());
  return in_cycles;
}

}  // namespace perksim
