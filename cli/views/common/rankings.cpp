#include "cli/views/common/rankings.hpp"

#include <algorithm>
#include <span>

namespace perksim::cli {
namespace {

template <class Item>
std::vector<Ranked<Item>> ranked_by(const MetricDefinition& definition, std::span<const Item> items,
                                    const MeasuredScenario& scenario) {
  std::vector<Ranked<Item>> ranked;
  ranked.reserve(items.size());
  for (const Item& item : items) ranked.push_back({&item, scenario.find({definition, item.id})});
  std::ranges::stable_sort(ranked, std::greater(), &Ranked<Item>::value);
  return ranked;
}

}  // namespace

std::vector<Ranked<Entry>> ranked_upgrades(const MeasuredScenario& scenario) {
  const Design& design = scenario.design();
  return ranked_by(metrics::upgrade_share, std::span(design.entries).first(design.upgrade_count),
                   scenario);
}

std::vector<Ranked<Entry>> ranked_skills(const MeasuredScenario& scenario) {
  const Design& design = scenario.design();
  return ranked_by(metrics::skill_taken_rate,
                   std::span(design.entries).subspan(design.upgrade_count), scenario);
}

std::vector<Ranked<Build>> ranked_builds(const MeasuredScenario& scenario) {
  return ranked_by(metrics::build_done_rate, std::span(scenario.design().builds), scenario);
}

}  // namespace perksim::cli
