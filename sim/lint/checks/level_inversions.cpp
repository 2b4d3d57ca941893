#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "sim/lint/checks.hpp"
#include "sim/lint/codes.hpp"
#include "sim/reach/opening_levels.hpp"

namespace perksim {

void check_level_inversions(LintContext& context, const Reachability& reachable) {
  const OptimisticModel& model = context.model();
  const Design& design = context.design();
  if (std::ranges::none_of(design.entries, [](const Entry& entry) { return entry.min_level > 1; }))
    return;
  std::vector<bool> is_too_late(model.goal_count());
  for (const Finding& finding : context.findings()) {
    if (finding.code != &codes::out_of_budget && finding.code != &codes::unused_source) continue;
    for (const GoalIndex goal : finding.culprits) is_too_late[goal] = true;
    for (const GoalIndex goal : finding.blocked) is_too_late[goal] = true;
  }

  // One level that is too high holds back all that follows, so there is a finding for each cause.
  const std::vector<OpeningLevel> openings =
      opening_levels(model, context.graph(), Delays::min_level);
  std::map<EntryIndex, std::vector<GoalIndex>> held_back;
  for (EntryIndex entry{0}; entry < design.entry_count(); ++entry) {
    const Level stated = model.min_level(entry);
    if (stated == 1 || stated >= openings[entry].level || model.starting_rank(entry) > 0) continue;
    if (context.record_and_confirm(Defect::level_inversion, entry) && reachable.is_reached(entry) &&
        !is_too_late[entry]) {
      held_back[openings[entry].set_by].push_back(entry);
    }
  }
  for (auto& [cause, entries] : held_back) {
    std::ranges::sort(entries, {}, [&](GoalIndex entry) { return reachable.order(entry); });
    const GoalIndex first = entries.front();
    const std::string label = label_of(model, cause);
    Finding& finding =
        context.report(codes::level_inversion, first, {},
                       {fmt::format("has min_level {}, but {} before level {}, the min_level of {}",
                                    model.min_level(first), cannot_open(model, first),
                                    model.min_level(cause), label),
                        fmt::format("raise its min_level, or lower that of {} ({})", label,
                                    file_and_line(model.place(cause)))});
    if (entries.size() == 1) continue;
    finding.hints.insert(finding.hints.begin(),
                         "the same goes for " + labels_of(model, std::span(entries).subspan(1)));
  }
}

}  // namespace perksim
