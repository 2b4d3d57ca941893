#include "sim/study/diff.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <optional>
#include <set>
#include <unordered_map>

#include <fmt/core.h>

#include "sim/base/error.hpp"
#include "sim/base/text.hpp"
#include "sim/run/report.hpp"
#include "sim/study/margin.hpp"

namespace perksim {
namespace {

constexpr double diff_risk = 0.01;

/// What must agree, besides the id, for two scenarios to be a pair.
struct MatchFields {
  bool variant = true;
  bool values = true;
  bool policy = true;
};

/// The ways to pair scenarios, the strictest first.
constexpr std::array<MatchFields, 4> match_attempts{
    {{true, true, true}, {true, true, false}, {true, false, false}, {false, false, false}}};

JsonValue scenario_choices(const SavedScenario& scenario, MatchFields fields = {}) {
  JsonValue key = JsonValue::object({{"scenario", scenario.id}});
  if (fields.variant) key.add("variant", scenario.variant.value_or("none"));
  if (fields.policy) key.add("policy", scenario.policy);
  if (fields.values) {
    for (const auto& value : scenario.set) key.add("--vary " + value.first, value.second);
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

/// For each new scenario, its old partner. An edit to the design's policy must not split a pair.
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

std::vector<Edit> part_edits(const JsonValue& before, const JsonValue& after,
                             std::string_view part) {
  const JsonValue* old_part = before.find(part);
  const JsonValue* new_part = after.find(part);
  if (old_part == nullptr || new_part == nullptr) return {};
  return edits_between(*old_part, *new_part, "");
}

/// What differs in this pair and is not already among the design's edits.
std::vector<Edit> scenario_edits(const SavedScenario& before, const SavedScenario& after,
                                 const Diff& diff) {
  auto edits = edits_between(scenario_choices(before), scenario_choices(after), "");
  for (const char* part : {"rules", "entries"}) {
    for (auto& edit : part_edits(before.design, after.design, part))
      edits.push_back(std::move(edit));
  }
  std::set<std::string_view> told;
  for (const auto& edit : diff.rule_edits) told.insert(edit.path);
  for (const auto& edit : diff.entry_edits) told.insert(edit.path);
  std::erase_if(edits, [&](const Edit& edit) { return told.contains(edit.path); });
  return edits;
}

void pair_metrics(const SavedScenario& before, const SavedScenario& after, ScenarioDiff& pair) {
  std::unordered_map<std::string_view, const Metric*> unpaired;
  for (const auto& metric : before.metrics) unpaired.emplace(metric.name(), &metric);
  for (const auto& metric : after.metrics) {
    const auto old_one = unpaired.extract(metric.name());
    if (old_one.empty()) {
      pair.added.push_back(metric.name());
    } else {
      const bool has_interval = metric.kind() != MetricKind::observed;
      pair.metric_changes.push_back(
          {*old_one.mapped(), metric,
           has_interval ? MetricChange::Kind::noise : MetricChange::Kind::unjudged});
    }
  }
  for (const auto& metric : before.metrics) {
    if (unpaired.contains(metric.name())) pair.removed.push_back(metric.name());
  }
}

void judge_change(MetricChange& change, const Diff& diff, double z, bool share_seed) {
  const double old_margin = margin(change.before, diff.before.runs, z);
  const double new_margin = margin(change.after, diff.after.runs, z);
  // Errors that may be correlated, in either direction, can at worst add up.
  change.margin = share_seed ? old_margin + new_margin
                             : std::sqrt(old_margin * old_margin + new_margin * new_margin);
  const double gap = std::abs(change.difference());
  if (gap <= change.margin) return;
  const double larger = std::max(std::abs(change.before.value), std::abs(change.after.value));
  change.kind =
      gap >= diff.min_change * larger ? MetricChange::Kind::changed : MetricChange::Kind::slight;
}

void judge_changes(Diff& diff, bool share_seed) {
  std::vector<MetricChange*> judged;
  bool any_in_common = false;
  for (auto& scenario : diff.scenarios) {
    for (auto& change : scenario.metric_changes) {
      any_in_common = true;
      if (change.kind != MetricChange::Kind::unjudged) judged.push_back(&change);
    }
  }
  if (!any_in_common) {
    throw Error(
        fmt::format("{} and {} have no {} in common", in_quotes(diff.before.name),
                    in_quotes(diff.after.name), diff.scenarios.empty() ? "scenario" : "metric"),
        "make both with the same --scenario, --variant, --vary and --metric");
  }
  diff.judged = judged.size();
  const double z = z_for_risk(diff_risk / std::max(static_cast<double>(judged.size()), 1.0));
  for (MetricChange* change : judged) judge_change(*change, diff, z, share_seed);
}

}  // namespace

std::size_t Diff::changes(std::span<const std::string> globs) const {
  std::size_t count = 0;
  for (const auto& scenario : scenarios) {
    count += std::ranges::count_if(scenario.metric_changes, [&](const MetricChange& change) {
      return change.kind == MetricChange::Kind::changed && is_chosen(change.name(), globs);
    });
  }
  return count;
}

Diff compare(const SavedReport& before, const SavedReport& after, const DiffOptions& options) {
  Diff diff{{before.name, before.version, before.seed, before.runs},
            {after.name, after.version, after.seed, after.runs},
            options.min_change,
            part_edits(before.design, after.design, "rules"),
            part_edits(before.design, after.design, "entries")};
  const auto partners = pair_scenarios(before, after);
  const auto new_labels = saved_labels(after);
  std::vector<bool> paired(before.scenarios.size());
  for (std::size_t i = 0; i < partners.size(); ++i) {
    if (!partners[i]) {
      diff.added_scenarios.push_back(new_labels[i]);
      continue;
    }
    paired[*partners[i]] = true;
    const SavedScenario& old_one = before.scenarios[*partners[i]];
    ScenarioDiff pair{new_labels[i], scenario_edits(old_one, after.scenarios[i], diff)};
    pair_metrics(old_one, after.scenarios[i], pair);
    diff.scenarios.push_back(std::move(pair));
  }
  const auto old_labels = saved_labels(before);
  for (std::size_t i = 0; i < paired.size(); ++i) {
    if (!paired[i]) diff.removed_scenarios.push_back(old_labels[i]);
  }
  judge_changes(diff, before.seed == after.seed && !options.disjoint_runs);
  return diff;
}

}  // namespace perksim
