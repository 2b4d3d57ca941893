#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "sim/stats/measure.hpp"

// What an edit does besides meeting its targets, and whether it meets them only in name.

namespace perksim {

struct SideEffect {
  Metric before;
  Metric after;
  std::string broken_expectation;  ///< the item of the design's `expect` that it fails, if any
};

/// An expectation of the design that the edit breaks or else, of the changes that `diff` would
/// report, the largest for the figure's size. A change that is plainly for the worse counts more,
/// and one for the better not at all. Each side was measured on `runs` runs of one seed.
/// `expectations` are those of the design that apply to the scenario.
std::optional<SideEffect> worst_side_effect(const Measurements& before, const Measurements& after,
                                            std::uint64_t runs, std::span<const MetricId> targets,
                                            std::span<const std::string> expectations);

/// Whether the edit takes the meaning out of a target: it switches off a rarity, a source or the
/// entry that the target names, leaves next to nothing to count, or only hides a drought.
bool switches_something_off(const MetricId& target, const Measurements& before,
                            std::uint64_t runs_before, const Measurements& after,
                            std::uint64_t runs_after);

/// Whether the metric counts rare cards, the waits between them, or the cards of a rarity.
bool is_about_rarity(const MetricId& id);

}  // namespace perksim
