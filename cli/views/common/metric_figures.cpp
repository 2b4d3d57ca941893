#include "cli/views/common/metric_figures.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "cli/app/invocation.hpp"
#include "cli/views/common/numbers.hpp"
#include "sim/stats/measure.hpp"

namespace perksim::cli {
namespace {

/// A family of metrics, whose names and titles have the design's own name between two parts.
struct FamilyWords {
  std::string_view name_start;
  std::string_view name_end;
  std::string_view title_start;
};

constexpr std::array<FamilyWords, 6> family_words{{
    {"build.", ".done_rate", "runs that finish "},
    {"skill.", ".taken_rate", "runs that take "},
    {"upgrade.", ".taken_rate", "runs that take "},
    {"upgrade.", ".seen_rate", "runs that see "},
    {"upgrade.", ".share", "cards that are "},
    {"rarity.", ".share", "drawn cards that are "},
}};

}  // namespace

Figure figure_of(const Metric* metric, std::string_view scenario) {
  if (metric == nullptr) return {"–"};
  return {show_metric(*metric), metric->value, show_interval(*metric),
          fmt::format("{} {}", scenario, metric->name())};
}

Gauge gauge_of(std::string label, const Metric* metric, std::string_view scenario, double full,
               Colour colour) {
  Gauge gauge{std::move(label), figure_of(metric, scenario), colour};
  if (metric == nullptr || full <= 0) return gauge;
  gauge.length = metric->value / full;
  if (metric->kind() == MetricKind::observed) return gauge;
  gauge.low = metric->low / full;
  gauge.high = metric->high / full;
  return gauge;
}

std::optional<Chart::Point> chart_point(const Metric* metric) {
  if (metric == nullptr) return {};
  if (metric->kind() == MetricKind::observed) {
    return Chart::Point{metric->value, metric->value, metric->value, show_metric(*metric)};
  }
  return Chart::Point{metric->value, metric->low, metric->high,
                      fmt::format("{} ({})", show_metric(*metric), show_interval(*metric))};
}

std::string metric_title(std::string_view name) {
  const auto definitions = metric_definitions();
  const auto exact = std::ranges::find(definitions, name, &MetricDefinition::pattern);
  if (exact != definitions.end()) return std::string((*exact)->label);
  for (const auto& family : family_words) {
    if (!name.starts_with(family.name_start)) continue;
    const std::string_view rest = name.substr(family.name_start.size());
    if (!rest.ends_with(family.name_end)) continue;
    return fmt::format("{}{}", family.title_start,
                       rest.substr(0, rest.size() - family.name_end.size()));
  }
  return std::string(name);
}

std::string metric_subject(const Metric& metric) {
  if (metric.name() == "rare_streak.mean") return "a run's longest drought";
  if (metric.name() == "value_per_run") return "the value of a run";
  const std::string title = metric_title(metric.name());
  if (title == metric.name() || metric.kind() == MetricKind::observed)
    return "the metric " + metric.name();
  return (metric.kind() == MetricKind::rate ? "the share of " : "the number of ") + title;
}

Text sentence(Text text) {
  std::string& start = text.spans.front().text;
  if (!start.empty() && start[0] >= 'a' && start[0] <= 'z') start[0] -= 'a' - 'A';
  return text + ".";
}

std::vector<std::size_t> evenly_spaced(std::size_t count, std::size_t most) {
  std::vector<std::size_t> indices(std::min(count, most));
  for (std::size_t i = 1; i < indices.size(); ++i)
    indices[i] = i * (count - 1) / (indices.size() - 1);
  return indices;
}

Text document_footer() {
  return fmt::format(
      "Made by perksim {}. The numbers come from simulated runs and have no more digits than luck "
      "allows. Bands and whiskers are 95% intervals; point at a number or a chart to read them.",
      program_version());
}

}  // namespace perksim::cli
