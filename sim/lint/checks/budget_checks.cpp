#include <fmt/core.h>

#include "sim/base/text.hpp"
#include "sim/lint/checks.hpp"
#include "sim/lint/closures.hpp"
#include "sim/lint/codes.hpp"
#include "sim/reach/pathfinder.hpp"

namespace perksim {
namespace {

struct Overrun {
  std::string story;  ///< follows the subject in a sentence
  std::string hint;
};

Overrun too_late(const Design& design, EntryIndex entry) {
  const Level level = design.entries[entry].min_level;
  return {fmt::format("opens at level {}, but a run ends at level {}", level, design.levels),
          fmt::format("lower its min_level, or raise levels to {}", level)};
}

Overrun too_many_points(const Facts& facts, Points points) {
  const Design& design = facts.design();
  const std::string longer =
      design.points_per_level == 0
          ? "points_per_level"
          : fmt::format("levels to {}",
                        (points + design.points_per_level - 1) / design.points_per_level);
  return {fmt::format("takes at least {} by its cheapest path, but a run of {} has {}",
                      count_of(points, "point"), count_of(design.levels, "level"),
                      with_commas(facts.points_of_run())),
          fmt::format("make the path cheaper, or raise {}", longer)};
}

Overrun overrun_of(Pathfinder& pathfinder, const Facts& facts, Subject subject,
                   const std::optional<Obstacle>& obstacle) {
  const Level levels = facts.design().levels;
  if (obstacle && obstacle->kind == Obstacle::Kind::level && obstacle->entry == subject) {
    return too_late(facts.design(), subject);
  }
  const Points points = pathfinder.least(subject, &Spend::points);
  if (points > facts.points_of_run()) return too_many_points(facts, points);
  const Points picks = pathfinder.least(subject, &Spend::picks);
  if (picks > levels) {
    return {fmt::format("takes at least {} by its shortest path, but a run has {}",
                        count_of(picks, "pick"), count_of(levels, "level")),
            fmt::format("ask for fewer ranks, or raise levels to {}", picks)};
  }
  if (obstacle && obstacle->kind == Obstacle::Kind::chances) {
    return {fmt::format("needs rank {} of {}, which is offered at only {}", obstacle->rank,
                        facts.label(obstacle->entry),
                        count_of(facts.chances(obstacle->entry), "level")),
            "ask for a lower rank, or offer it at more levels"};
  }
  return {fmt::format("has no path that fits the {} and {} of a run", count_of(levels, "level"),
                      count_of(facts.points_of_run(), "point")),
          "make a path cheaper or earlier, or raise levels"};
}

/// If the search for conflicts was cut short, the length of a run may not be to blame at all.
bool may_be_a_conflict(Pathfinder& pathfinder, Subject subject, const Answer& answer) {
  if (!answer.obstacle) return false;
  const Obstacle::Kind kind = answer.obstacle->kind;
  if (kind == Obstacle::Kind::level || kind == Obstacle::Kind::chances) return false;
  return pathfinder.ask({subject}).kind != Answer::Kind::yes;
}

}  // namespace

void check_budget(Inquiry& inquiry, const Flow& open) {
  const Facts& facts = inquiry.facts();
  const Design& design = inquiry.design();
  if (!design.levels_stated || facts.rules_damaged()) return;

  const Atlas atlas(inquiry.facts(), inquiry.network());
  Pathfinder pathfinder(atlas);
  std::vector<std::pair<Subject, Answer>> overruns;
  std::vector<Subject> cut_short;
  Flow flow = hopeful_flow(inquiry.network());
  flow.run([&](Subject gate) {
    if (!open.holds(gate)) return false;
    const Answer answer = pathfinder.ask(
        {.subject = gate, .most = {facts.points_of_run(), design.levels}, .minds_levels = true});
    if (answer.kind == Answer::Kind::unknown) cut_short.push_back(gate);
    if (answer.kind == Answer::Kind::no) overruns.emplace_back(gate, answer);
    return answer.kind != Answer::Kind::no;
  });
  inquiry.record_shut(Verdict::lost, flow);

  Pathfinder for_figures(atlas);
  const std::size_t earlier = inquiry.findings().size();
  for (const auto& [subject, answer] : overruns) {
    if (!inquiry.is_proved(Verdict::lost, subject)) continue;
    if (may_be_a_conflict(for_figures, subject, answer)) {
      cut_short.push_back(subject);
      continue;
    }
    const Overrun overrun = overrun_of(for_figures, facts, subject, answer.obstacle);
    inquiry.report(codes::out_of_budget, subject, {}, facts.label(subject) + " " + overrun.story,
                   overrun.hint);
  }
  std::vector<Finding*> findings;
  for (Finding& finding : std::span(inquiry.findings()).subspan(earlier))
    findings.push_back(&finding);
  list_what_they_close(inquiry, findings, flow, Verdict::lost,
                       [&](Subject gate) { return open.holds(gate); });
  inquiry.report_cut_short("a path within the budget", cut_short);
}

}  // namespace perksim
