#include <algorithm>
#include <map>
#include <optional>

#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "sim/design/run_limits.hpp"
#include "sim/design/schedule.hpp"
#include "sim/lint/blocked_entries.hpp"
#include "sim/lint/checks.hpp"
#include "sim/lint/codes.hpp"
#include "sim/reach/finder/warm_path_finder.hpp"

namespace perksim {
namespace {

bool waits_for_entries(const Source& source) {
  return !source.requirement.is_empty() || starts_at_zero(source);
}

/// The design with other builds: one for each source, that is complete when the source can occur.
Design with_sources_as_builds(const OptimisticModel& model) {
  Design design = model.design();
  design.builds.clear();
  for (SourceIndex index{0}; index < design.sources.size(); ++index) {
    const Source& source = design.sources[index];
    Requirement all{.count = 1, .parts = {source.requirement}};
    Requirement any_raiser{.count = 1};
    for (const EntryIndex raiser : model.enablers().source_raisers(index)) {
      any_raiser.parts.push_back({.kind = Requirement::Kind::name,
                                  .target = name_of(raiser),
                                  .count = 1,
                                  .text = design.entries[raiser].id});
    }
    if (!any_raiser.parts.empty()) {
      all.parts.push_back(std::move(any_raiser));
      ++all.count;
    }
    design.builds.push_back({.id = source.id, .requirement = std::move(all)});
  }
  return design;
}

/// Looks for paths to what sources wait for.
class SourceSearch {
 public:
  explicit SourceSearch(LintContext& context)
      : context_(context),
        design_(with_sources_as_builds(context.model())),
        model_(design_, false),
        graph_(model_),
        bounds_(model_, graph_),
        finder_(bounds_) {}

  std::optional<Diagnosis> conflict_of(SourceIndex source) {
    const Path path = find(source, {.ignores_min_spent = true});
    if (!path.is_impossible()) return std::nullopt;
    return diagnose_conflict(model_, goal_of(source), path);
  }

  bool opens_by(SourceIndex source, Level level) {
    return !find(source, {.pace = Pace::patient, .last_level = level}).is_impossible();
  }

 private:
  GoalIndex goal_of(SourceIndex source) const {
    return design_.entry_count() + std::uint32_t{source};
  }

  Path find(SourceIndex source, PathQuery query) {
    query.goal = goal_of(source);
    query.aim = Aim::any;
    Path path = finder_.find_afresh(query);
    if (path.is_proved) return path;
    const Source& stated = design_.sources[source];
    context_.report(
        codes::search_cut_short, stated.place,
        fmt::format("the search for a path to the source {} was cut short", in_quotes(stated.id)),
        "lint assumed that nothing is wrong there, so it may have missed a problem");
    return path;
  }

  LintContext& context_;
  Design design_;
  OptimisticModel model_;
  RequirementGraph graph_;
  SearchBounds bounds_;
  WarmPathFinder finder_;
};

/// The gate once all is owned that `accept` lets through, if every `min_spent` were met.
OfferGate widest_gate(LintContext& context, std::span<const GoalIndex> assumed,
                      const Reachability::GoalFilter& accept) {
  OfferGate gate = context.gate_at_start();
  Reachability reach = ignoring_min_spent(context.graph());
  for (const GoalIndex goal : assumed) gate.assume_reached(reach, goal);
  gate.propagate(reach, accept);
  return gate;
}

std::vector<SourceIndex> waiting_sources(const Design& design, const OfferGate& gate) {
  std::vector<SourceIndex> sources;
  for (SourceIndex source{0}; source < design.sources.size(); ++source) {
    if (gate.occurs(source) && waits_for_entries(design.sources[source])) sources.push_back(source);
  }
  return sources;
}

/// The smallest part of a requirement that does not hold and cannot be done without.
const Requirement& unmet_part_of(const OfferGate& gate, const Requirement& part) {
  if (part.parts.empty() || part.is_any_of()) return part;
  return unmet_part_of(gate, *std::ranges::find_if_not(part.parts, [&](const Requirement& each) {
                         return gate.holds(each);
                       }));
}

/// Why a source gives nothing, or nothing if that is not a fault. A rival of weight 0 is switched
/// off, and one with no choices makes its levels give none.
std::optional<Diagnosis> diagnose_source(LintContext& context, SourceIndex index) {
  const Design& design = context.design();
  const Source& source = design.sources[index];
  const OfferGate& gate = context.final_gate();
  if (source.extra && most_choices_of(source) == 0) {
    return Diagnosis{"gives nothing: it is extra, and has 0 choices",
                     R"(give it "choices" above 0, or remove it)"};
  }
  if (gate.occurs(index)) return std::nullopt;
  if (gate.rules().frequency(index) == 0) {
    if (!source.extra && !source.is_changed) return std::nullopt;
    const char* const key = source.extra ? "chance" : "weight";
    Diagnosis zero = stays_at_zero(context, fmt::format("its {} is", key), starts_at_zero(source),
                                   context.model().enablers().source_raisers(index), none);
    return Diagnosis{"never occurs: " + zero.problem,
                     fmt::format("give it a {} above 0, or {}", key, zero.hint)};
  }
  if (context.rule_bounds().of(index).last == 0) {
    if (!source.extra && !is_conditional(source)) return std::nullopt;
    return Diagnosis{fmt::format("never occurs: no level from 1 to {} uses it", design.levels),
                     source.extra
                         ? "check which levels it covers"
                         : "check which levels it covers; where several sources cover the same "
                           "level, the last one listed is used, unless they have a \"weight\""};
  }
  if (source.slot != none && !gate.has_room(source.slot)) {
    const std::string slot = in_quotes(design.slots[source.slot].id);
    return Diagnosis{
        fmt::format("never occurs: it needs a place in the slot {}, which is full from the start "
                    "of every run",
                    slot),
        fmt::format("give the slot {} more room in \"slots\", or start with less in it", slot)};
  }
  return Diagnosis{
      fmt::format("never occurs: it requires {}, which cannot be had first",
                  quote(unmet_part_of(gate, source.requirement))),
      R"(offer that in another source, put it in "start", or change the source's "requires")"};
}

Finding& report_source(LintContext& context, SourceIndex index, Diagnosis diagnosis) {
  const Source& source = context.design().sources[index];
  Finding& finding =
      context.report(codes::unused_source, source.place,
                     fmt::format("the source {} {}", in_quotes(source.id), diagnosis.problem),
                     std::move(diagnosis.hint));
  finding.id = source.id;
  return finding;
}

/// Lists each upgrade that no source deals under the first of its sources that has a finding.
/// `finding_of` has, by source, a position in the findings.
void list_stranded_upgrades(LintContext& context,
                            const std::map<SourceIndex, std::size_t>& finding_of) {
  const Design& design = context.design();
  for (EntryIndex index{0}; index < design.upgrade_count; ++index) {
    const Entry& upgrade = design.entries[index];
    const auto blamed = std::ranges::find_if(
        upgrade.sources, [&](SourceIndex source) { return finding_of.contains(source); });
    const auto deals = [&](SourceIndex source) { return context.final_gate().deals(source); };
    if (blamed == upgrade.sources.end() || std::ranges::any_of(upgrade.sources, deals) ||
        context.model().starting_rank(index) > 0)
      continue;
    if (context.record_and_confirm(Defect::never_offered, index))
      context.findings()[finding_of.at(*blamed)].blocked.push_back(index);
  }
  for (const auto& each : finding_of)
    note_blocked(context.model(), context.findings()[each.second]);
}

Diagnosis opens_after_its_levels(const Source& source, Level last) {
  const std::string rate = fmt::format("raises its {}", source.extra ? "chance" : "weight");
  const std::string need = source.requirement.is_empty() ? "what " + rate
                           : starts_at_zero(source)
                               ? fmt::format("{} and what {}", quote(source.requirement), rate)
                               : quote(source.requirement);
  return {fmt::format("never occurs: a player cannot have {} before level {}, the last that it "
                      "covers",
                      need, last),
          "a source is settled as its level is gained; let it cover a later level, or let that be "
          "had sooner"};
}

}  // namespace

void check_sources(LintContext& context, const std::vector<GoalIndex>& in_cycles) {
  if (!context.gate_at_start().is_active()) return;
  const Design& design = context.design();
  std::map<SourceIndex, Diagnosis> conflicts;
  if (std::ranges::any_of(design.sources, waits_for_entries)) {
    SourceSearch search(context);
    const OfferGate gate = widest_gate(context, {}, context.offered_filter());
    for (const SourceIndex source : waiting_sources(design, gate)) {
      const std::optional<Diagnosis> conflict = search.conflict_of(source);
      if (!conflict) continue;
      conflicts[source] = {"never occurs: it " + conflict->problem, conflict->hint};
      context.bar_source(source);
    }
  }
  context.set_final_gate(widest_gate(context, in_cycles, context.offered_filter()));

  std::map<SourceIndex, std::size_t> finding_of;
  for (SourceIndex source{1}; source < design.sources.size(); ++source) {
    const std::optional<Diagnosis> fault =
        conflicts.contains(source) ? conflicts[source] : diagnose_source(context, source);
    if (!fault || !context.record_and_confirm(Defect::unused_source, design.sources[source].id))
      continue;
    finding_of[source] = context.findings().size();
    report_source(context, source, *fault);
  }
  list_stranded_upgrades(context, finding_of);
}

Reachability check_late_sources(LintContext& context, const Reachability& reachable) {
  const Design& design = context.design();
  if (!context.gate_at_start().is_active() ||
      std::ranges::none_of(design.sources, waits_for_entries))
    return reachable;
  const auto is_reachable = [&](GoalIndex goal) { return reachable.is_reached(goal); };
  // Before level 1 there is no pick, but a skill may be free.
  const OfferGate before_level_1 =
      widest_gate(context, {}, [&](GoalIndex goal) { return goal >= design.upgrade_count; });
  SourceSearch search(context);
  std::vector<SourceIndex> late;
  for (const SourceIndex index : waiting_sources(design, widest_gate(context, {}, is_reachable))) {
    if (last_level_of(design.sources[index]) > design.levels && !design.levels_stated) continue;
    const Level last = context.rule_bounds().of(index).last;
    if (last == 1 ? !before_level_1.occurs(index) : !search.opens_by(index, last - 1))
      late.push_back(index);
  }
  if (late.empty()) return reachable;

  OfferGate gate = context.gate_at_start();
  for (const SourceIndex source : late) gate.set_barred(source, true);
  Reachability in_time(context.graph());
  gate.propagate(in_time, is_reachable);
  context.record_unreached(Defect::never_owned_in_time, in_time);

  Reachability fixed = in_time;
  for (const SourceIndex source : late) {
    std::vector<GoalIndex> blocked;
    gate.set_barred(source, false);
    gate.propagate(fixed, [&](GoalIndex goal) {
      if (is_reachable(goal) && context.is_confirmed(Defect::never_owned_in_time, goal))
        blocked.push_back(goal);
      return is_reachable(goal);
    });
    if (!context.record_and_confirm(Defect::unused_source, design.sources[source].id)) continue;
    Finding& finding = report_source(
        context, source,
        opens_after_its_levels(design.sources[source], context.rule_bounds().of(source).last));
    finding.blocked = std::move(blocked);
    note_blocked(context.model(), finding);
  }
  return in_time;
}

}  // namespace perksim
