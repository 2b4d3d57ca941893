#include "sim/stats/series.hpp"

#include "sim/design/run_limits.hpp"
#include "sim/stats/value_bins.hpp"

namespace perksim {
namespace {

template <class Visit>
void for_each_series(Visit visit) {
  for (std::size_t index = 0; index < quantities.size(); ++index) {
    const auto quantity = static_cast<Quantity>(index);
    visit(series::total(quantity));
    if (info_of(quantity).is_fault) visit(series::first_run(quantity));
  }
  std::apply([&](auto... each) { (visit(each), ...); }, series::all_lists);
}

}  // namespace

std::size_t per::level_of_many_choices(const Design& design) {
  return has_one_choice_a_level(design) ? 0 : level(design);
}

std::size_t per::streak_length(const Design& design) { return most_choices(design) + 1; }

std::size_t per::build_part(const Design& design) {
  std::size_t parts = 0;
  for (const Build& build : design.builds) parts += build.requirement.parts.size();
  return parts;
}

std::size_t per::level_and_value(const Design& design) {
  return spread_levels(design).size() * value_bin_count;
}

std::vector<Level> spread_levels(const Design& design) {
  const Level step = design.levels <= 12 ? 1 : (design.levels + 9) / 10;
  std::vector<Level> levels;
  for (Level level = step; level < design.levels; level += step) levels.push_back(level);
  levels.push_back(design.levels);
  return levels;
}

Sums zero_sums(const Design& design) {
  Sums sums;
  for_each_series([&](auto each) { sums.find_or_add(each, design); });
  return sums;
}

bool sums_fit(const Design& design, const Sums& sums) {
  std::size_t fitting = 0;
  for_each_series([&](auto each) {
    const auto* items = sums.find(each);
    if (items == nullptr) return;
    const std::size_t length = each.length(design);
    fitting += (each.grows ? items->size() <= length : items->size() == length) ? 1 : 0;
  });
  return fitting == series_names(sums).size();
}

}  // namespace perksim
