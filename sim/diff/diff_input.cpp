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
    report.scenarios.push_back(
        {.id = scenario.id,
         .policy = scenario.policy(),
         .variant = scenario.variant,
         .design = scenario.variant ? rules_and_entries_json(scenario.design()) : JsonValue(),
         .tricks = scenario.setup.tricks});
  }
  return {std::move(report),
          [setups = setups_of(scenarios)](std::size_t scenario) { return setups[scenario]; }};
}

DiffInput input_of_report(SavedReport report) {
  if (report.is_rewritten)
    return {std::move(report), [](std::size_t /*any*/) { return std::optional<Setup>(); }};
  auto scenarios = std::make_shared<std::vector<SavedScenario>>();
  for (const SavedScenario& scenario : report.scenarios) {
    scenarios->push_back({.policy = scenario.policy,
                          .variant = scenario.variant,
                          .set = scenario.set,
                          .design = scenario.design,
                          .tricks = scenario.tricks});
  }
  auto setup_of = [scenarios, design = report.design](std::size_t index) {
    const SavedScenario& scenario = (*scenarios)[index];
    return setup_in_report(scenario, scenario.variant ? scenario.design : design);
  };
  return {std::move(report), std::move(setup_of)};
}

}  // namespace perksim
