#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "sim/lint/checks.hpp"
#include "sim/lint/codes.hpp"

namespace perksim {
namespace {

std::string share_of_tree(Points points, Points total) {
  if (points >= total) return ", enough for all of it";
  const Points percent = 100 * points / total;
  return percent == 0 ? ", under 1% of it" : fmt::format(", or {}% of it", percent);
}

}  // namespace

void note_tree_budget(LintContext& context) {
  const Design& design = context.design();
  const OptimisticModel& model = context.model();
  if (design.skill_count() == 0 || model.rules_damaged()) return;
  Points total = 0;
  bool is_unlimited = false;
  for (EntryIndex skill = design.upgrade_count; skill < design.entry_count(); ++skill) {
    const Entry& entry = design.entries[skill];
    if (entry.damaged) return;
    const Points price = model.price(skill, entry.max_rank);
    is_unlimited = is_unlimited || entry.max_rank == no_limit || price == unlimited_points;
    total += price;
  }
  const Points points = design.points_per_level * design.levels;
  const Points paid = model.payouts_by(design.levels);
  const std::string more =
      paid == 0 ? "" : fmt::format("; entries pay at most {} more", with_commas(paid));
  const std::string cost = is_unlimited ? "has an unlimited number of ranks to buy"
                                        : "costs " + count_of(total, "point");
  const std::string share = is_unlimited ? "" : share_of_tree(points, total);
  context.report(
      codes::tree_budget, design.entries[design.upgrade_count].place,
      fmt::format("the whole tree {}; a run of {}{} has {}{}{}", cost,
                  count_of(design.levels, "level"), design.levels_stated ? "" : " (the default)",
                  with_commas(points), share, more),
      {});
}

}  // namespace perksim
