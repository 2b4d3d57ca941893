#include "sim/study/diff_designs.hpp"

#include <algorithm>

#include "sim/read/describe.hpp"
#include "sim/run/grid.hpp"
#include "sim/saved/edits.hpp"
#include "sim/saved/report_json.hpp"

namespace perksim {
namespace {

/// Equal for two scenarios that cannot give different results.
std::string play_key(const Scenario& scenario) {
  std::string key = design_digest(scenario.design()) + scenario.policy();
  for (const auto& trick : all_tricks) key += scenario.setup.tricks.*trick.is_on ? '+' : '-';
  return key;
}

SavedReport as_saved(const DiffInput& side, RunRange runs, std::span<const Sums> sums) {
  SavedReport report{side.name, {}, rules_and_entries_json(*side.design), runs.seed, runs.count};
  for (auto& result : measure_scenarios(side.scenarios, sums)) {
    const Scenario& scenario = result.scenario;
    report.scenarios.push_back(
        {scenario.id, scenario.policy(), scenario.variant, scenario.set,
         scenario.variant ? rules_and_entries_json(scenario.design()) : JsonValue(),
         std::move(result.measured.metrics)});
  }
  return report;
}

}  // namespace

std::vector<std::string> unplayed_edited_variants(const DiffInput& before, const DiffInput& after) {
  std::vector<std::string> names;
  for (const auto& variant : *after.variants.as<JsonValue::Object>()) {
    const JsonValue* old = before.variants.find(variant.first);
    const bool is_edited = old != nullptr && !edits_between(*old, variant.second, "").empty();
    if (is_edited && std::ranges::count(after.scenarios, variant.first, &Scenario::variant) == 0) {
      names.push_back(variant.first);
    }
  }
  return names;
}

std::pair<SavedReport, SavedReport> play_both(const DiffInput& before, const DiffInput& after,
                                              RunRange runs, const Workers& workers) {
  const auto old_sums = simulate(setups_of(before.scenarios), runs, workers);
  std::vector<std::string> old_keys;
  for (const auto& scenario : before.scenarios) old_keys.push_back(play_key(scenario));

  const RunRange later_runs{runs.seed, runs.first + runs.count, runs.count};
  std::uint64_t runs_done = before.scenarios.size() * runs.count;
  const Workers later_workers = workers_counting_from(runs_done, workers);
  std::vector<Sums> new_sums;
  for (const auto& scenario : after.scenarios) {
    const auto twin = std::ranges::find(old_keys, play_key(scenario));
    new_sums.push_back(twin != old_keys.end()
                           ? old_sums[twin - old_keys.begin()]
                           : simulate({&scenario.setup, 1}, later_runs, later_workers).front());
    runs_done += runs.count;
  }
  return {as_saved(before, runs, old_sums), as_saved(after, runs, new_sums)};
}

}  // namespace perksim
