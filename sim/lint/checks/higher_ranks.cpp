#include <algorithm>

#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "sim/design/names.hpp"
#include "sim/lint/checks.hpp"
#include "sim/lint/codes.hpp"

namespace perksim {
namespace {

bool switches_itself_off(const LintContext& context, EntryIndex entry) {
  return context.rule_bounds().top_rank(entry) < context.design().entries[entry].max_rank;
}

/// The highest rank that the start and the hands can give an entry.
Rank highest_rank_dealt(const LintContext& context, EntryIndex entry) {
  return context.final_gate().is_dealt_again(entry)
             ? context.rule_bounds().top_rank(entry)
             : std::max(1, context.model().starting_rank(entry));
}

/// If that keeps a part from being met, a leaf that asks for a rank that no hand can give.
const Requirement* rank_out_of_reach(const LintContext& context, const Requirement& part) {
  if (part.kind == Requirement::Kind::name) {
    const auto is_out_of_reach = [&](EntryIndex holder) {
      return context.design().rank_asked(part, holder) > highest_rank_dealt(context, holder);
    };
    const bool is_unmet = !context.model().is_impossible(part, none) &&
                          std::ranges::all_of(holders_of(context.design(), part), is_out_of_reach);
    return is_unmet ? &part : nullptr;
  }
  const Requirement* first = nullptr;
  std::ptrdiff_t spare = std::ssize(part.parts) - part.count;
  for (const Requirement& each : part.parts) {
    const Requirement* leaf = rank_out_of_reach(context, each);
    if (first == nullptr) first = leaf;
    if (leaf != nullptr && --spare < 0) return first;
  }
  return nullptr;
}

void report_unused_ranks(LintContext& context) {
  const Design& design = context.design();
  std::vector<GoalIndex> upgrades;
  for (EntryIndex index{0}; index < design.upgrade_count; ++index) {
    const Entry& upgrade = design.entries[index];
    if (upgrade.max_rank > 1 && upgrade.max_rank != no_limit && context.can_be_offered(index) &&
        !context.final_gate().is_dealt_again(index) && !switches_itself_off(context, index) &&
        context.record_and_confirm(Defect::no_effect, index))
      upgrades.push_back(index);
  }
  if (upgrades.empty()) return;
  const bool is_one = upgrades.size() == 1;
  context.report(codes::no_effect, upgrades.front(),
                 design.entries[upgrades.front()].max_rank_place,
                 fmt::format("{} never {} past rank 1: the \"hand\" has a place for {} new",
                             labels_of(context.model(), upgrades), is_one ? "gets" : "get",
                             is_one ? "it only while it is" : "them only while they are"),
                 R"(add "owned" or "any" to a place, or write "max_rank": 1)");
}

/// Where `max_rank` has no limit, the change is taken as the way to set one.
void report_switched_off_ranks(LintContext& context) {
  const Design& design = context.design();
  for (EntryIndex index{0}; index < design.upgrade_count; ++index) {
    const Entry& upgrade = design.entries[index];
    if (upgrade.max_rank == no_limit || !switches_itself_off(context, index) ||
        !context.can_be_offered(index) || !context.record_and_confirm(Defect::no_effect, index))
      continue;
    const Rank top = context.rule_bounds().top_rank(index);
    context.report(
        codes::no_effect, index, upgrade.max_rank_place,
        {fmt::format("never gets past rank {}: its own change takes its weight to 0", top),
         fmt::format(R"(leave it out of that change, or write "max_rank": {})", top)});
  }
}

Diagnosis diagnose_missing_rank(const LintContext& context, const Requirement& leaf) {
  for (const EntryIndex holder : holders_of(context.design(), leaf)) {
    if (!switches_itself_off(context, holder)) continue;
    const std::string label = label_of(context.model(), holder);
    return {fmt::format(
                "needs {}, but {} never gets past rank {}: its own change takes its weight to 0",
                quote(leaf), label, highest_rank_dealt(context, holder)),
            fmt::format("ask for a lower rank, or leave {} out of that change", label)};
  }
  return {fmt::format("needs {}, but the \"hand\" has a place for {} only while it is new",
                      quote(leaf), in_quotes(leaf.text)),
          R"(ask for the first rank, or add "owned" or "any" to a place of that hand)"};
}

}  // namespace

void check_higher_ranks(LintContext& context, std::vector<bool>& has_conflict) {
  if (!context.final_gate().is_active()) return;
  const OptimisticModel& model = context.model();
  Reachability reach = optimistic_reachability(context.graph());
  context.gate_at_start().propagate(reach, [&](GoalIndex goal) {
    if (has_conflict[goal] || !context.can_be_offered(goal)) return false;
    const Requirement* leaf = rank_out_of_reach(context, model.requirement(goal));
    if (leaf == nullptr || model.starting_rank(goal) > 0) return true;
    has_conflict[goal] = true;
    if (!context.record_and_confirm(Defect::conflict, goal)) return false;
    context.report(codes::unreachable, goal, leaf->place, diagnose_missing_rank(context, *leaf));
    return false;
  });
  report_unused_ranks(context);
  report_switched_off_ranks(context);
}

}  // namespace perksim
