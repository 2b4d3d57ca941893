#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "sim/lint/blocked_entries.hpp"
#include "sim/lint/checks.hpp"
#include "sim/lint/codes.hpp"

namespace perksim {

void check_unlinked(LintContext& context, const Reachability& reachable) {
  const Design& design = context.design();
  std::vector<GoalIndex> unlinked;
  for (EntryIndex entry{0}; entry < design.entry_count(); ++entry) {
    if (design.entries[entry].is_unlinked && context.is_confirmed(Defect::never_owned, entry))
      unlinked.push_back(entry);
  }
  if (unlinked.empty()) return;

  const std::string labels = labels_of(context.model(), unlinked);
  Finding& finding =
      unlinked.size() == 1
          ? context.report(
                codes::unreachable, unlinked.front(), {},
                labels + " has no link and is no root, so it can never be owned",
                R"-(link it, mark it "root": true, or filter it out ("where" in an import, or --where))-")
          : context.report(
                codes::unreachable, unlinked.front(), {},
                fmt::format("{} have no link and are no roots, so they can never be owned: {}",
                            count_of(unlinked.size(), "entry", "entries"), labels),
                R"-(link them, mark them "root": true, or filter them out ("where" in an import, or --where))-");
  finding.severity = Severity::warning;
  finding.culprits = std::move(unlinked);
  list_blocked_entries(context, std::array{&finding}, reachable, Defect::never_owned,
                       context.offered_filter());
}

void drop_findings_about_unlinked(LintContext& context, std::size_t first) {
  const auto is_unlinked = [&](GoalIndex goal) {
    return !context.model().is_build(goal) && context.design().entries[goal].is_unlinked &&
           context.model().starting_rank(goal) == 0;
  };
  const auto is_second = [&](const Finding& finding) {
    const bool is_first =
        finding.code == &codes::unreachable && finding.severity == Severity::warning;
    return !is_first && !finding.culprits.empty() &&
           std::ranges::all_of(finding.culprits, is_unlinked);
  };
  std::vector<Finding>& findings = context.findings();
  findings.erase(std::remove_if(findings.begin() + static_cast<std::ptrdiff_t>(first),
                                findings.end(), is_second),
                 findings.end());
}

}  // namespace perksim
