#include "cli/views/sweep/sweep_summary.hpp"

#include <algorithm>
#include <unordered_set>

#include <fmt/core.h>

#include "cli/views/common/metric_figures.hpp"
#include "cli/views/common/metric_titles.hpp"
#include "cli/views/common/numbers.hpp"
#include "cli/views/common/phrases.hpp"
#include "sim/base/text.hpp"

namespace perksim::cli {
namespace {

/// A percentile or a maximum only repeats what its average says.
bool has_interval(const MetricTrend& trend) {
  return trend.id.definition().kind != MetricKind::observed;
}

/// Each metric that moves, in the scenario where it moves most. The widest range comes first.
std::vector<MetricTrend> largest_moves(std::span<const ScenarioTrends> all) {
  std::vector<MetricTrend> moves;
  for (const ScenarioTrends& trends : all)
    moves.insert(moves.end(), trends.featured.begin(), trends.featured.end());
  std::ranges::stable_sort(moves, std::greater(), [](const MetricTrend& trend) {
    return std::pair(has_interval(trend), trend.relative_range());
  });
  std::vector<MetricTrend> largest;
  std::unordered_set<std::string_view> seen;
  for (const MetricTrend& trend : moves) {
    if (trend.range.moves() && seen.insert(trend.id.name()).second) largest.push_back(trend);
  }
  return largest;
}

/// Gives the metric's two ends, in the order of the sweep. The trend must be one that moves.
Text movement_sentence(const Sweep& sweep, const MetricTrend& trend) {
  const auto metric_at = [&](std::size_t point) {
    return sweep.find(point, trend.scenario, trend.id);
  };
  const auto point_with = [&](const Metric* metric) {
    std::size_t point = 0;
    while (metric_at(point) != metric) ++point;
    return point;
  };
  const auto in_words = [&](std::size_t point) {
    return strong(show_roughly(*metric_at(point))) + " at " +
           code(point_name(point_of(sweep.axes, point)));
  };
  const std::size_t lowest = point_with(trend.range.lowest);
  const std::size_t highest = point_with(trend.range.highest);
  const auto labels = scenario_labels(sweep.scenarios);
  return sentence(metric_subject(trend.id) + (lowest < highest ? " rises from " : " falls from ") +
                  in_words(std::min(lowest, highest)) + " to " +
                  in_words(std::max(lowest, highest)) +
                  (labels.size() > 1 ? " (" + labels[trend.scenario] + ")" : ""));
}

std::vector<Text> sweep_sentences(const Sweep& sweep, std::span<const ScenarioTrends> trends) {
  constexpr std::size_t most_sentences = 3;
  std::vector<Text> sentences;
  std::vector<std::string> others;
  for (const MetricTrend& trend : largest_moves(trends)) {
    if (sentences.size() < most_sentences) {
      sentences.push_back(movement_sentence(sweep, trend));
    } else if (has_interval(trend)) {
      others.push_back(metric_subject(trend.id));
    }
  }
  if (sentences.empty()) return {nothing_moves("metric here")};
  if (!others.empty())
    sentences.push_back(faint("Smaller moves show in " + short_list(others) + "."));
  return sentences;
}

}  // namespace

Frame sweep_frame(const Sweep& sweep, std::span<const ScenarioTrends> trends) {
  std::vector<std::string> paths;
  for (const auto& axis : sweep.axes) paths.push_back(axis.path);
  return {.kind = "perksim sweep",
          .title = sweep.design->name,
          .subtitle = fmt::format("{} of {} · {} each · seed {}",
                                  count_of(point_count(sweep.axes), "value"), join(paths, " × "),
                                  count_of(sweep.runs, "run"), sweep.seed),
          .summary = sweep_sentences(sweep, trends),
          .footer = figures_footer()};
}

Text nothing_moves(std::string_view kind_of_metric) {
  return fmt::format("No {} moves by more than luck explains. Try a wider range, more ",
                     kind_of_metric) +
         code("--runs") + ", or another " + code("--metric") + ".";
}

}  // namespace perksim::cli
