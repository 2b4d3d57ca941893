#include <algorithm>
#include <iterator>
#include <optional>

#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "sim/design/links.hpp"
#include "sim/lint/checks.hpp"
#include "sim/lint/codes.hpp"
#include "sim/reach/components.hpp"

namespace perksim {
namespace {

struct CyclePath {
  std::vector<GoalIndex> members;
  std::vector<std::string> steps;           ///< the ids, with the tags and names that link them
  const Requirement* first_leaf = nullptr;  ///< where the first member requires the second
  std::vector<std::string> replacements;    ///< the steps that only a `replaces` makes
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
    if (leaf != nullptr && leaf->is_implied) {
      path.replacements.push_back(
          fmt::format("{} {}", label_of(context.model(), path.members.back()), need_for(*leaf)));
    } else if (leaf != nullptr && (leaf->kind != Requirement::Kind::name || leaf->target != node)) {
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

/// Tells a loop from an island: a part of a web, where any owned neighbour opens an entry, that no
/// root leads to. Its links are all mutual, and that is not what is wrong with it.
class Web {
 public:
  explicit Web(const Design& design) : design_(design), links_(links_of(design)) {
    for (const Entry& entry : design.entries) exists_ = exists_ || entry.is_unlinked;
    for (EntryIndex entry{0}; entry < design.entry_count(); ++entry) {
      for (const Requirement& part : design.entries[entry].requirement.parts)
        exists_ = exists_ || (part.parts.size() > 1 && is_mutual(entry, part));
    }
  }

  /// `members` must be sorted.
  bool is_island(const std::vector<GoalIndex>& members) const {
    return exists_ && members.size() > 1 && std::ranges::all_of(members, [&](GoalIndex member) {
             int waiting_parts = 0;
             for (const Requirement& part : design_.entries[member].requirement.parts) {
               bool waits = false;
               for_each_leaf(part, [&](const Requirement& leaf) {
                 waits = waits || (leaf.kind == Requirement::Kind::name &&
                                   std::ranges::binary_search(members, leaf.target));
               });
               if (waits && !is_mutual(EntryIndex{member}, part)) return false;
               waiting_parts += waits ? 1 : 0;
             }
             return waiting_parts == 1;
           });
  }

 private:
  /// Whether the part asks for any one of some entries, which name `entry` in return.
  bool is_mutual(EntryIndex entry, const Requirement& part) const {
    const auto is_neighbour = [&](const Requirement& leaf) {
      return leaf.kind == Requirement::Kind::name && leaf.count == 1 && !leaf.is_implied &&
             std::ranges::binary_search(links_, Link{entry_of(leaf.name()), entry});
    };
    if (part.kind != Requirement::Kind::group) return is_neighbour(part);
    // Apart from those, it may name only roots, which need nothing, and what does not exist.
    const auto fits = [&](const Requirement& leaf) {
      return is_neighbour(leaf) || leaf.kind == Requirement::Kind::broken ||
             (leaf.kind == Requirement::Kind::name && leaf.target < design_.entry_count() &&
              design_.entries[leaf.target].requirement.is_empty());
    };
    return part.count == 1 && std::ranges::any_of(part.parts, is_neighbour) &&
           std::ranges::all_of(part.parts, fits);
  }

  const Design& design_;
  std::vector<Link> links_;
  bool exists_ = false;  ///< without a web, two entries that need each other are a plain loop
};

/// The member that is written first, which gets the finding. That need not be the lowest index,
/// because upgrades are numbered before skills.
GoalIndex first_written(const OptimisticModel& model, const std::vector<GoalIndex>& members) {
  const auto written_earlier = [&](GoalIndex a, GoalIndex b) {
    const bool share_a_file = model.place(a).file == model.place(b).file;
    return share_a_file && model.place(a).offset < model.place(b).offset;
  };
  GoalIndex first = members.front();
  for (const GoalIndex member : members) first = written_earlier(member, first) ? member : first;
  return first;
}

void report_island(LintContext& context, const std::vector<GoalIndex>& members) {
  const OptimisticModel& model = context.model();
  const GoalIndex first = first_written(model, members);
  std::vector<GoalIndex> others = members;
  std::erase(others, first);
  context
      .report(codes::unreachable, first, {},
              {fmt::format("is unreachable: no root leads to it or to the {} linked with it, {}",
                           count_of(others.size(), "entry", "entries"), labels_of(model, others)),
               "link one of them to an entry that can be reached, or make one of them a root"})
      .culprits = members;
}

void report_cycle(LintContext& context, Component component,
                  const std::vector<GoalIndex>& members) {
  const OptimisticModel& model = context.model();
  const GoalIndex first = first_written(model, members);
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
  if (!path.replacements.empty()) {
    finding.hints.insert(finding.hints.begin(),
                         path.replacements.front() + ", and so needs it owned first");
  }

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
  Reachability reach = ignoring_min_spent(context.graph());
  reach.propagate(everything);
  context.record_unreached(Defect::cycle, reach);

  std::vector<GoalIndex> in_cycles;
  std::optional<Web> web;
  const auto visit = [&](Component component) {
    const std::span<const GoalIndex> goals = goals_of(graph, component);
    std::vector<GoalIndex> members;
    for (const GoalIndex goal : goals) {
      if (context.is_confirmed(Defect::cycle, goal)) members.push_back(goal);
    }
    if (!members.empty() && component.size() > 1) {
      if (!web) web.emplace(context.design());
      web->is_island(members) ? report_island(context, members)
                              : report_cycle(context, component, members);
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
