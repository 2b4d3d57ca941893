#include "cli/views/run/ineffective_tricks.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "cli/views/tricks/obstacles.hpp"

namespace perksim::cli {

List ineffective_tricks(const RunResults& run) {
  if (run.primary().design().upgrade_count == 0) return {};
  List notes;
  for (std::size_t i = 0; i < all_tricks.size(); ++i) {
    const auto is_on = all_tricks[i].is_on;
    const bool is_switched = std::ranges::any_of(run.all(), [&](const MeasuredScenario* played) {
      const bool on = played->scenario().setup.tricks.*is_on;
      return on != played->design().tricks.*is_on ||
             on != run.primary().scenario().setup.tricks.*is_on;
    });
    const auto reason_in = [&](const MeasuredScenario* played) {
      return why_trick_is_ineffective(i, played->scenario().setup);
    };
    const auto is_ineffective = [&](const MeasuredScenario* played) {
      return reason_in(played).has_value();
    };
    if (!is_switched || !std::ranges::all_of(run.all(), is_ineffective)) continue;
    notes.items.push_back(
        {fmt::format("{} cannot matter: ", all_tricks[i].name) + *reason_in(&run.primary())});
  }
  return notes;
}

}  // namespace perksim::cli
