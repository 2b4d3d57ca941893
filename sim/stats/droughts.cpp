#include "sim/stats/droughts.hpp"

#include <algorithm>
#include <array>

namespace perksim {
namespace {

struct DroughtFigure {
  const MetricDefinition* streak;
  const MetricDefinition* gap;
};

constexpr std::array<DroughtFigure, 5> drought_figures{{
    {&metrics::rare_streak_mean, &metrics::rare_gap_mean},
    {&metrics::rare_streak_p50, &metrics::rare_gap_p50},
    {&metrics::rare_streak_p95, &metrics::rare_gap_p95},
    {&metrics::rare_streak_p99, &metrics::rare_gap_p99},
    {&metrics::rare_streak_max, &metrics::rare_gap_max},
}};

}  // namespace

std::optional<MetricId> gap_matching(const MetricId& streak) {
  const auto* figure =
      std::ranges::find(drought_figures, &streak.definition(), &DroughtFigure::streak);
  if (figure == drought_figures.end()) return std::nullopt;
  return MetricId(*figure->gap);
}

std::optional<MetricId> streak_matching(const MetricId& gap) {
  const auto* figure = std::ranges::find(drought_figures, &gap.definition(), &DroughtFigure::gap);
  if (figure == drought_figures.end()) return std::nullopt;
  return MetricId(*figure->streak);
}

bool is_streak(const MetricId& id) {
  return std::ranges::count(drought_figures, &id.definition(), &DroughtFigure::streak) > 0;
}

bool is_gap(const MetricId& id) {
  return std::ranges::count(drought_figures, &id.definition(), &DroughtFigure::gap) > 0;
}

bool gap_differs(const Measurements& measured) {
  return std::ranges::any_of(drought_figures, [&](const DroughtFigure& figure) {
    return longer_gap(measured, *figure.streak) != nullptr;
  });
}

const Metric* longer_gap(const Measurements& measured, const MetricId& streak) {
  const auto id = gap_matching(streak);
  if (!id) return nullptr;
  const Metric* gap = measured.find(*id);
  const Metric* shorter = measured.find(streak);
  return gap != nullptr && shorter != nullptr && gap->value > shorter->value ? gap : nullptr;
}

bool never_had_rare(const Measurements& measured) {
  const Metric* streak = measured.find(metrics::rare_streak_max);
  if (streak == nullptr) return true;
  // A choice that could show a rare either does, or makes a streak.
  return streak->value == 0 && measured.count(Quantity::rare_offers) == 0 && gap_differs(measured);
}

}  // namespace perksim
