#include "cli/views/run/concerns/dropped_choices.hpp"

#include <algorithm>
#include <vector>

#include "sim/design/run_limits.hpp"
#include "sim/run/trace.hpp"

namespace perksim::cli {
namespace {

void count_dropped_choices(const Setup& setup, std::uint64_t seed, std::uint64_t run,
                           std::vector<DroppedChoices>& by_source) {
  const std::vector<Event> events = trace_run(setup, seed, run);
  std::vector<bool> is_empty(setup.design->levels + 1);
  for (const Event& event : events) {
    if (event.leaves_level_empty) is_empty[event.level] = true;
  }
  for (const Event& event : events) {
    DroppedChoices& counts = by_source[event.source];
    const bool is_dropped = event.kind == Event::Kind::nothing_to_offer;
    if (is_dropped || event.kind == Event::Kind::offer) ++counts.choices;
    if (!is_dropped || is_empty[event.level]) continue;
    if (++counts.dropped == 1) counts.first_run = run;
  }
}

}  // namespace

std::optional<DroppedChoices> find_dropped_choices(const Setup& setup, std::uint64_t seed,
                                                   std::uint64_t runs) {
  constexpr std::int64_t most_runs = 50;
  constexpr std::int64_t most_choices_replayed = 20'000;
  const Design& design = *setup.design;
  if (has_one_choice_a_level(design) || design.upgrade_count == 0) return {};
  const std::int64_t affordable = most_choices_replayed / (most_choices(design) + 1);
  runs = std::min<std::uint64_t>(runs, std::clamp<std::int64_t>(affordable, 1, most_runs));

  std::vector<DroppedChoices> by_source;
  for (SourceIndex source{0}; source < design.sources.size(); ++source) {
    by_source.push_back({.source = source, .runs = runs});
  }
  for (std::uint64_t run = 1; run <= runs; ++run)
    count_dropped_choices(setup, seed, run, by_source);
  const auto worst = std::ranges::max_element(by_source, {}, &DroppedChoices::dropped);
  if (worst->dropped == 0) return {};
  return *worst;
}

}  // namespace perksim::cli
