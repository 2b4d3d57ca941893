#include "sim/diff/scenario_pairs.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "sim/base/text.hpp"

namespace perksim {
namespace {

/// What must agree, besides the id, for two scenarios to be a pair.
struct MatchFields {
  bool variant = true;
  bool values = true;
  bool policy = true;
};

/// The ways to pair scenarios, the strictest first.
constexpr std::array<MatchFields, 4> match_attempts{
    {{true, true, true}, {true, true, false}, {true, false, false}, {false, false, false}}};

/// Sorts a point's values by path, so that the order of --vary does not matter. It does where one
/// path leads through another, since the later value overwrites the earlier.
JsonValue::Object in_path_order(JsonValue::Object values) {
  for (const auto& one : values) {
    for (const auto& other : values) {
      if (&one != &other && is_under(fold(one.first), fold(other.first))) return values;
    }
  }
  std::ranges::sort(values, {}, &JsonValue::Object::value_type::first);
  return values;
}

JsonValue scenario_choices(const SavedScenario& scenario, MatchFields fields = {}) {
  JsonValue key = JsonValue::object({{"scenario", scenario.id}});
  if (fields.variant) key.add("variant", scenario.variant.value_or("none"));
  if (fields.policy) key.add("policy", scenario.policy);
  if (fields.values) {
    for (const auto& value : in_path_order(scenario.set))
      key.add("--vary " + value.first, value.second);
  }
  return key;
}

/// By key, the scenarios whose key no other has.
std::map<std::string, std::size_t> lone_scenarios(const SavedReport& report, MatchFields fields) {
  std::map<std::string, std::size_t> lone;
  std::set<std::string> repeated;
  for (std::size_t i = 0; i < report.scenarios.size(); ++i) {
    const std::string key = to_json(scenario_choices(report.scenarios[i], fields));
    if (!lone.emplace(key, i).second) repeated.insert(key);
  }
  for (const auto& key : repeated) lone.erase(key);
  return lone;
}

std::vector<Edit> part_edits(const JsonValue& before, const JsonValue& after,
                             std::string_view part) {
  const JsonValue* old_part = before.find(part);
  const JsonValue* new_part = after.find(part);
  if (old_part == nullptr || new_part == nullptr) return {};
  return edits_between(*old_part, *new_part, "");
}

/// The keys of an object, or of its members that have the field `only_with`, in order.
std::vector<std::string> keys_of(const JsonValue* value, std::string_view only_with = {}) {
  std::vector<std::string> keys;
  const auto* members = value != nullptr ? value->as<JsonValue::Object>() : nullptr;
  if (members == nullptr) return keys;
  for (const auto& member : *members) {
    if (only_with.empty() || member.second.find(only_with) != nullptr) keys.push_back(member.first);
  }
  return keys;
}

/// Adds an edit if the keys that both lists have are in another order.
void add_order_edit(const std::string& what, std::vector<std::string> before,
                    std::vector<std::string> after, std::vector<Edit>& edits) {
  const auto keep_shared = [](std::vector<std::string>& keys,
                              const std::vector<std::string>& others) {
    const std::set<std::string_view> known(others.begin(), others.end());
    std::erase_if(keys, [&](const std::string& key) { return !known.contains(key); });
  };
  keep_shared(before, after);
  keep_shared(after, before);
  if (before != after)
    edits.push_back({what + " (order)", JsonValue::list(before), JsonValue::list(after)});
}

}  // namespace

std::vector<std::optional<std::size_t>> pair_scenarios(const SavedReport& before,
                                                       const SavedReport& after) {
  std::vector<std::optional<std::size_t>> partners(after.scenarios.size());
  for (const auto fields : match_attempts) {
    const auto old_ones = lone_scenarios(before, fields);
    for (const auto& new_one : lone_scenarios(after, fields)) {
      const auto old_one = old_ones.find(new_one.first);
      if (old_one != old_ones.end()) partners[new_one.second] = old_one->second;
    }
  }
  return partners;
}

std::vector<std::string> saved_labels(const SavedReport& report) {
  const bool by_policy = std::ranges::any_of(report.scenarios, [&](const auto& scenario) {
    return scenario.policy != report.scenarios.front().policy;
  });
  std::vector<std::string> labels;
  for (const auto& scenario : report.scenarios) {
    std::vector<std::string> parts{scenario.id};
    if (scenario.variant) parts.push_back(*scenario.variant);
    if (by_policy) parts.push_back(scenario.policy);
    for (const auto& value : scenario.set) parts.push_back(value.first + "=" + brief(value.second));
    labels.push_back(join(parts, ", "));
  }
  return labels;
}

std::vector<Edit> rule_edits(const JsonValue& before, const JsonValue& after) {
  std::vector<Edit> edits = part_edits(before, after, "rules");
  // The order of an object's keys is mostly no rule. But rarities go from the commonest to the
  // rarest, and a hand is filled with the first fallback that fits.
  const auto rarities = [](const JsonValue& design) {
    const JsonValue* rules = design.find("rules");
    return keys_of(rules != nullptr ? rules->find("rarities") : nullptr);
  };
  add_order_edit("rarities", rarities(before), rarities(after), edits);
  add_order_edit("fallbacks", keys_of(before.find("entries"), "fallback"),
                 keys_of(after.find("entries"), "fallback"), edits);
  return edits;
}

std::vector<Edit> entry_edits(const JsonValue& before, const JsonValue& after) {
  std::vector<Edit> edits = part_edits(before, after, "entries");
  // These are sets, which are described in the order of their first use in the file.
  std::erase_if(edits, [](const Edit& edit) {
    const auto* old_items = edit.before.as<JsonValue::List>();
    const auto* new_items = edit.after.as<JsonValue::List>();
    const bool is_set = edit.path.ends_with(".tags") || edit.path.ends_with(".provides") ||
                        edit.path.ends_with(".excludes");
    return is_set && old_items != nullptr && new_items != nullptr &&
           std::ranges::is_permutation(*old_items, *new_items);
  });
  return edits;
}

std::vector<Edit> scenario_edits(const SavedScenario& before, const SavedScenario& after,
                                 const std::set<std::string>& known_paths) {
  auto edits = edits_between(scenario_choices(before), scenario_choices(after), "");
  if (before.design && after.design) {
    for (auto& edit : rule_edits(*before.design, *after.design)) edits.push_back(std::move(edit));
    for (auto& edit : entry_edits(*before.design, *after.design)) edits.push_back(std::move(edit));
  }
  std::erase_if(edits, [&](const Edit& edit) { return known_paths.contains(edit.path); });
  return edits;
}

std::string choices_but_policy(const SavedScenario& scenario) {
  return to_json(scenario_choices(scenario, {.policy = false}));
}

}  // namespace perksim
