#include "sim/diff/diff_input.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "sim/base/error.hpp"
#include "sim/diff/scenario_pairs.hpp"
#include "sim/read/describe.hpp"
#include "sim/read/values/shape.hpp"
#include "sim/saved/report_json.hpp"

namespace perksim {
namespace {

Draft draft_of(const JsonValue& file) { return read_bytes("design.json", to_json(file)); }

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
  const Draft draft = draft_of(file_of_description(description));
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

/// For each place among the design's entries, the entry that belongs there in the model's order.
std::vector<EntryIndex> entries_in_order_of(const Design& model, const Design& design) {
  std::unordered_map<std::string_view, EntryIndex> in_model;
  for (EntryIndex index{0}; index < model.entry_count(); ++index) {
    in_model.emplace(model.entries[index].id, index);
  }
  std::vector<EntryIndex> order;
  std::vector<EntryIndex> places;
  for (EntryIndex index{0}; index < design.entry_count(); ++index) {
    order.push_back(index);
    const Entry& entry = design.entries[index];
    if (!entry.fallback && in_model.contains(entry.id)) places.push_back(index);
  }
  std::vector<EntryIndex> moved = places;
  std::ranges::sort(moved, {}, [&](EntryIndex index) {
    return std::pair(design.entries[index].is_skill, in_model.at(design.entries[index].id));
  });
  for (std::size_t i = 0; i < places.size(); ++i) order[places[i]] = moved[i];
  return order;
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

Setup in_order_of(const Design& model, Setup setup) {
  const Design& design = *setup.design;
  const std::vector<EntryIndex> order = entries_in_order_of(model, design);
  if (std::ranges::is_sorted(order)) return setup;

  const JsonValue file = design_file(design);
  JsonValue reordered = JsonValue::object();
  for (const auto& member : *file.as<JsonValue::Object>()) {
    const bool is_skills = member.first == "skills";
    if (!is_skills && member.first != "upgrades") {
      reordered.add(member.first, member.second);
      continue;
    }
    const JsonValue::List& items = *member.second.as<JsonValue::List>();
    const std::size_t first = is_skills ? std::size_t{design.upgrade_count} : 0;
    JsonValue list = JsonValue::list();
    for (std::size_t i = 0; i < items.size(); ++i) list.push(items[order[first + i] - first]);
    reordered.add(member.first, std::move(list));
  }
  auto read_back = std::make_shared<const Design>(resolve(draft_of(reordered)).design);
  // A design past the size that a file may have is played as it is.
  if (read_back->entry_count() == design.entry_count()) setup.design = std::move(read_back);
  return setup;
}

bool play_alike(const Setup& one, const Setup& other) {
  return one.tricks == other.tricks &&
         policy_name(*one.design, one.policy) == policy_name(*other.design, other.policy) &&
         design_digest(*one.design) == design_digest(*other.design);
}

}  // namespace perksim
