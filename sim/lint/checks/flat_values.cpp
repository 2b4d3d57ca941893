#include <algorithm>

#include <fmt/format.h>

#include "sim/base/json_value.hpp"
#include "sim/base/text.hpp"
#include "sim/lint/checks.hpp"
#include "sim/lint/codes.hpp"
#include "sim/lint/wording.hpp"

namespace perksim {

void check_flat_values(LintContext& context) {
  const Design& design = context.design();
  for (EntryIndex index{0}; index < design.upgrade_count; ++index) {
    const Entry& upgrade = design.entries[index];
    // A card that is said to be worth nothing is so at any rarity.
    const bool has_value =
        std::ranges::any_of(upgrade.values, [](double value) { return value != 0; });
    if (upgrade.rarities.size() < 2 || !has_value || upgrade.damaged) continue;
    const std::string lowest = in_quotes(design.rarities[upgrade.rarities.front()].id);
    const std::string highest = in_quotes(design.rarities[upgrade.rarities.back()].id);
    context.report(
        codes::flat_value, index, upgrade.place,
        fmt::format("{} has one value for all its rarities, so {} is worth no more than {}",
                    label_of(context.model(), index), highest, lowest),
        fmt::format(
            R"(give a value for each rarity, as in "value": {{{}: {}, {}: ...}}, or leave it out)",
            lowest, to_json(upgrade.values.front()), highest));
  }
}

}  // namespace perksim
