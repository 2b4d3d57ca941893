#include "sim/run/grid.hpp"

#include <algorithm>
#include <iterator>

#include "sim/base/error.hpp"
#include "sim/base/parallel.hpp"
#include "sim/base/text.hpp"
#include "sim/lint/lint.hpp"
#include "sim/read/formats/json.hpp"

namespace perksim {
namespace {

/// The reader knows every override as a --set, but the user typed these after --vary.
Error as_varied(const Error& error, std::span<const Override> values) {
  const std::string_view problem = error.what();
  const bool is_varied = std::ranges::any_of(values, [&](const Override& value) {
    return problem.starts_with("--set " + printable(value.path) + "=");
  });
  return is_varied ? Error("--vary" + std::string(problem.substr(5)), error.hint()) : error;
}

ResolvedVariant variant_at(const Grid& grid, const std::optional<std::string>& variant,
                           const std::vector<Override>& values) try {
  LintOptions options{variant, grid.overrides};
  options.overrides.insert(options.overrides.end(), values.begin(), values.end());
  Resolution resolved = resolve(grid.draft, variant, options.overrides);
  auto errors = stopping_errors(grid.draft, resolved, options);
  if (!errors.empty()) throw InvalidPoint{values, std::move(errors)};
  return {std::make_shared<Design>(std::move(resolved.design)), variant};
} catch (const Error& error) {
  throw as_varied(error, values);
}

/// Points to hold in memory at once, if each has these scenarios.
std::size_t points_per_batch(std::span<const Scenario> point) {
  // An entry or a level costs about a kilobyte of design, sums and metrics.
  constexpr std::size_t entries_and_levels = 16'384;
  std::size_t size = 0;
  for (const auto& scenario : point) {
    size += scenario.design().entries.size() + scenario.design().levels + 10;
  }
  return std::max<std::size_t>(entries_and_levels / size, 1);
}

}  // namespace

std::vector<Scenario> scenarios_at(const Grid& grid, std::size_t point) {
  const auto values = point_of(grid.axes, point);
  std::vector<Scenario> scenarios;
  for (const auto& variant : grid.variants) {
    const ResolvedVariant resolved_variant = variant_at(grid, variant, values);
    const auto own = grid.variant_policies.find(variant);
    const auto& policies = own != grid.variant_policies.end() ? own->second : grid.policies;
    std::vector<Scenario> of_variant = expand_scenarios(resolved_variant, grid.scenarios, policies);
    for (const AddedScenario& added : grid.added_scenarios) {
      if (added.variant != variant) continue;
      of_variant.push_back(
          expand_scenarios(resolved_variant, {&added.id, 1}, {&added.policy, 1}).front());
    }
    for (auto& scenario : of_variant) {
      for (const auto& value : values)
        scenario.set.emplace_back(value.path, point_value(value.value));
      scenarios.push_back(std::move(scenario));
    }
  }
  return scenarios;
}

void check_points(const Grid& grid, unsigned threads) {
  for_each_index(point_count(grid.axes), threads, [&](std::size_t point) {
    for (const auto& scenario : scenarios_at(grid, point)) {
      if (scenario.design().odds_origin != OddsOrigin::missing) continue;
      throw Error(
          "the rarities have no odds at " + printable(point_name(point_of(grid.axes, point))),
          "give them with --set rarities=NAME:ODDS,NAME:ODDS");
    }
  });
}

void play_grid(const Grid& grid, const WorkShare& share, const Workers& workers,
               const BatchSink& sink) {
  std::uint64_t runs_done = 0;
  const Workers batch_workers = workers_counting_from(runs_done, workers);
  resolve_in_batches(
      share.points_among(point_count(grid.axes)), workers.threads,
      [&](std::size_t nth) { return scenarios_at(grid, share.first_point + nth * share.stride); },
      [&](std::size_t /*first*/, std::span<const Scenario> scenarios) {
        sink(scenarios, simulate(setups_of(scenarios), share.runs, batch_workers));
        runs_done += scenarios.size() * share.runs.count;
      });
}

void resolve_in_batches(
    std::size_t points, unsigned threads,
    const std::function<std::vector<Scenario>(std::size_t)>& resolve_point,
    const std::function<void(std::size_t, std::span<const Scenario>)>& use_batch) {
  // The first batch is small, since only a resolved point tells how much room one takes.
  std::size_t batch_size = threads;
  for (std::size_t first = 0; first < points;) {
    std::vector<std::vector<Scenario>> resolved(std::min(batch_size, points - first));
    for_each_index(resolved.size(), threads,
                   [&](std::size_t i) { resolved[i] = resolve_point(first + i); });
    batch_size = std::max<std::size_t>(points_per_batch(resolved.back()), threads);
    std::vector<Scenario> scenarios;
    for (auto& point : resolved) std::ranges::move(point, std::back_inserter(scenarios));
    use_batch(first, scenarios);
    first += resolved.size();
  }
}

Workers workers_counting_from(const std::uint64_t& runs_done, const Workers& workers) {
  if (!workers.on_progress) return workers;
  return {workers.threads, [&](std::uint64_t more) { workers.on_progress(runs_done + more); }};
}

std::string point_name(std::span<const Override> values) {
  std::vector<std::string> parts;
  for (const auto& value : values) parts.push_back(value.path + "=" + value.value);
  return join(parts, ", ");
}

JsonValue point_value(const std::string& text) {
  if (const auto number = plain_number(text)) return *number;
  const bool is_json =
      text.find_first_of("[{\"") == 0 || text == "true" || text == "false" || text == "null";
  return is_json ? read_json("--vary", text) : JsonValue(text);
}

}  // namespace perksim
