#include "sim/lint/blocked_entries.hpp"

#include <algorithm>
#include <array>
#include <map>

#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "sim/lint/codes.hpp"

namespace perksim {
namespace {

/// "4 skills", or "1 upgrade and 1 build".
std::string count_by_kind(const OptimisticModel& model, std::span<const GoalIndex> goals) {
  constexpr std::array<std::string_view, 3> nouns{"upgrade", "skill", "build"};
  std::array<std::size_t, 3> counts{};
  for (const GoalIndex goal : goals) {
    const bool is_upgrade = goal < model.design().upgrade_count;
    ++counts.at(model.is_build(goal) ? 2 : (is_upgrade ? 0 : 1));
  }
  std::vector<std::string> parts;
  for (std::size_t kind = 0; kind < nouns.size(); ++kind) {
    if (counts.at(kind) > 0) parts.push_back(count_of(counts.at(kind), nouns.at(kind)));
  }
  return join(parts, " and ");
}

/// Each check reports only what it finds in all variants. So none of them reports an entry whose
/// prerequisite is never offered in one variant and is excluded in another.
void report_blocked_in_every_variant(LintContext& context) {
  const OptimisticModel& model = context.model();
  Reachability reach(context.graph());
  for (GoalIndex goal = 0; goal < model.goal_count(); ++goal) {
    if (!context.can_be_offered(goal) || !context.is_confirmed(Defect::never_owned, goal))
      reach.assume_reached(goal);
  }
  reach.propagate([&](GoalIndex goal) {
    context.report(codes::unreachable, goal, {},
                   {"can never be owned in the design or in any variant, for different reasons",
                    "make one variant offer all that it needs, and start with nothing that "
                    "conflicts with it"});
    return false;
  });
}

std::vector<Finding*> errors_of(LintContext& context) {
  std::vector<Finding*> errors;
  for (Finding& finding : context.findings()) {
    if (finding.severity == Severity::error) errors.push_back(&finding);
  }
  return errors;
}

}  // namespace

void note_blocked(const OptimisticModel& model, Finding& finding) {
  if (finding.blocked.empty()) return;
  std::ranges::sort(finding.blocked);
  finding.hints.insert(finding.hints.begin(),
                       fmt::format("this also blocks {}: {}", count_by_kind(model, finding.blocked),
                                   labels_of(model, finding.blocked)));
}

void list_blocked_entries(LintContext& context, std::span<Finding* const> findings,
                          Reachability reach, Defect defect,
                          const Reachability::GoalFilter& accept) {
  const OptimisticModel& model = context.model();
  std::vector<bool> has_own_finding(model.goal_count());
  for (const Finding* finding : findings) {
    for (const GoalIndex culprit : finding->culprits) has_own_finding[culprit] = true;
  }
  OfferGate gate = context.gate_at_start();
  gate.catch_up(reach);
  for (Finding* finding : findings) {
    for (const GoalIndex culprit : finding->culprits) {
      if (context.can_be_offered(culprit)) gate.assume_reached(reach, culprit);
    }
    gate.propagate(reach, [&](GoalIndex goal) {
      if (has_own_finding[goal] || !accept(goal)) return false;
      if (context.is_confirmed(defect, goal)) finding->blocked.push_back(goal);
      return true;
    });
    note_blocked(model, *finding);
  }
}

void list_blocked_since(LintContext& context, std::size_t first, const Reachability& reach,
                        Defect defect, const Reachability::GoalFilter& accept) {
  std::vector<Finding*> findings;
  for (Finding& finding : std::span(context.findings()).subspan(first))
    findings.push_back(&finding);
  if (!findings.empty()) list_blocked_entries(context, findings, reach, defect, accept);
}

void report_owed_choices(LintContext& context, const Reachability& reachable,
                         const std::function<std::optional<Diagnosis>(GoalIndex)>& fault_of) {
  std::vector<bool> is_named(context.model().goal_count());
  for (const Finding& finding : context.findings()) {
    if (finding.code != &codes::out_of_budget && finding.code != &codes::owed_choice) continue;
    for (const GoalIndex goal : finding.culprits) is_named[goal] = true;
    for (const GoalIndex goal : finding.blocked) is_named[goal] = true;
  }
  const auto is_left = [&](GoalIndex goal) {
    return reachable.is_reached(goal) && !is_named[goal];
  };

  std::map<GoalIndex, Diagnosis> faults;
  Reachability promptly = optimistic_reachability(context.graph());
  context.gate_at_start().propagate(promptly, [&](GoalIndex goal) {
    if (!is_left(goal)) return false;
    const std::optional<Diagnosis> fault = fault_of(goal);
    if (fault) faults[goal] = *fault;
    return !fault;
  });
  context.record_unreached(Defect::never_owned_promptly, promptly);
  const std::size_t earlier = context.findings().size();
  for (const auto& [goal, diagnosis] : faults) {
    if (context.is_confirmed(Defect::never_owned_promptly, goal))
      context.report(codes::owed_choice, goal, {}, diagnosis);
  }
  list_blocked_since(context, earlier, promptly, Defect::never_owned_promptly, is_left);
}

Reachability list_blocked_by_errors(LintContext& context, const std::vector<bool>& has_conflict) {
  const auto accept = [&](GoalIndex goal) {
    return context.can_be_offered(goal) && !has_conflict[goal];
  };
  Reachability reachable(context.graph());
  context.gate_at_start().propagate(reachable, accept);
  context.record_unreached(Defect::never_owned, reachable);

  if (!context.design().variants.empty() && errors_of(context).empty())
    report_blocked_in_every_variant(context);
  const std::vector<Finding*> errors = errors_of(context);
  if (!errors.empty())
    list_blocked_entries(context, errors, reachable, Defect::never_owned, accept);
  return reachable;
}

}  // namespace perksim
