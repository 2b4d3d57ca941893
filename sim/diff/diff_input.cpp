#include "sim/diff/diff_input.hpp"

#include <algorithm>
#include <utility>

#include "sim/base/error.hpp"
#include "sim/diff/scenario_pairs.hpp"
#include "sim/read/describe.hpp"
#include "sim/read/values/shape.hpp"
#include "sim/saved/report_json.hpp"

namespace perksim {
namespace {

/// A design file with the rules and entries that a report describes. Every skill there has a cost.
JsonValue file_of_description(const JsonValue& description) {
  const JsonValue::Object& entries = *description.find("entries")->as<JsonValue::Object>();
  JsonValue::Object rules = *description.find("rules")->as<JsonValue::Object>();
  // A design that names no rarity is described with the one that it is given, and none on its
  // cards.
  const auto has_rarity = [](const auto& entry) { return entry.second.find("rarity") != nullptr; };
  if (std::ranges::none_of(entries, has_rarity)) {
    const JsonValue::Object::value_type given{"rarities", JsonValue::object({{"common", 1}})};
    std::erase_if(rules, [&](const auto& rule) {
      return rule.first == given.first && to_json(rule.second) == to_json(given.second);
    });
  }
  JsonValue file(std::move(rules));
  file.add("format", design_format);
  JsonValue upgrades = JsonValue::list();
  JsonValue skills = JsonValue::list();
  for (const auto& entry : entries) {
    JsonValue fields = entry.second.as<JsonValue::Object>() ? entry.second : JsonValue::object();
    fields.add("id", entry.first);
    (entry.second.find("cost") != nullptr ? skills : upgrades).push(std::move(fields));
  }
  file.add("upgrades", std::move(upgrades));
  file.add("skills", std::move(skills));
  return file;
}

/// Empty unless the design that is read back is the very one that the report describes.
std::optional<Setup> setup_in_report(const SavedScenario& scenario,
                                     const JsonValue& description) try {
  const Draft draft = read_bytes("design.json", to_json(file_of_description(description)));
  Design design = resolve(draft).design;
  const JsonValue read_back = rules_and_entries_json(design);
  if (!rule_edits(description, read_back).empty() || !entry_edits(description, read_back).empty()) {
    return std::nullopt;
  }
  std::vector<Override> values;
  for (const auto& value : scenario.set) values.push_back({value.first, brief(value.second)});
  if (!values.empty()) design = resolve(draft, {}, values).design;
  const Policy policy = policy_named(design, scenario.policy);
  return Setup{std::make_shared<const Design>(std::move(design)), scenario.tricks, policy};
} catch (const Error&) {
  return std::nullopt;
}

}  // namespace

DiffInput input_of_design(std::string name, const Design& design,
                          std::span<const Scenario> scenarios) {
  SavedReport report{std::move(name), {}, rules_and_entries_json(design)};
  for (const Scenario& scenario : scenarios) {
    report.scenarios.push_back({.id = scenario.id,
                                .policy = scenario.policy(),
                                .variant = scenario.variant,
                                .design = scenario.variant
                                              ? std::make_shared<const JsonValue>(
                                                    rules_and_entries_json(scenario.design()))
                                              : nullptr,
                                .tricks = scenario.setup.tricks});
  }
  return {std::move(report), setups_of(scenarios)};
}

std::optional<Setup> DiffInput::setup_of(std::size_t index) const {
  if (!is_report()) return setups[index];
  if (report.is_rewritten) return std::nullopt;
  const SavedScenario& scenario = report.scenarios[index];
  return setup_in_report(scenario, report.design_of(scenario));
}

}  // namespace perksim
