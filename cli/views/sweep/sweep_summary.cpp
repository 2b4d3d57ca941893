#include "cli/views/sweep/sweep_summary.hpp"

#include <algorithm>
#include <tuple>
#include <unordered_set>

#include <fmt/format.h>

#include "cli/views/common/droughts.hpp"
#include "cli/views/common/metric_figures.hpp"
#include "cli/views/common/metric_titles.hpp"
#include "cli/views/common/numbers.hpp"
#include "cli/views/common/phrases.hpp"
#include "cli/views/labels/entry_names.hpp"
#include "cli/views/labels/glossary.hpp"
#include "sim/base/text.hpp"

namespace perksim::cli {
namespace {

/// A percentile or a maximum only repeats what its average says.
bool has_interval(const MetricTrend& trend) {
  return trend.id.definition().kind != MetricKind::observed;
}

/// Each metric that moves, in the scenario where it moves most. What a player aims for comes first,
/// and then the widest range. A streak leaves the word to its gap.
std::vector<MetricTrend> largest_moves(std::span<const ScenarioTrends> all) {
  std::vector<MetricTrend> moves;
  for (const ScenarioTrends& trends : all)
    moves.insert(moves.end(), trends.featured.begin(), trends.featured.end());
  std::vector<MetricId> outdone;
  for (const MetricTrend& trend : moves) {
    if (const auto streak = streak_matching(trend.id)) outdone.push_back(*streak);
  }
  std::erase_if(
      moves, [&](const MetricTrend& trend) { return std::ranges::count(outdone, trend.id) > 0; });
  std::ranges::stable_sort(moves, std::greater(), [](const MetricTrend& trend) {
    return std::tuple(trend.is_aim, has_interval(trend), trend.relative_range());
  });
  std::vector<MetricTrend> largest;
  std::unordered_set<std::string_view> seen;
  for (const MetricTrend& trend : moves) {
    if (trend.range.moves() && seen.insert(trend.id.name()).second) largest.push_back(trend);
  }
  return largest;
}

std::string subject_of(const Sweep& sweep, const MetricTrend& trend) {
  return metric_subject(with_entry_names(trend.id, entry_names(*sweep.design)));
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
  return sentence(subject_of(sweep, trend) + (lowest < highest ? " rises from " : " falls from ") +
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
      others.push_back(subject_of(sweep, trend));
    }
  }
  if (!others.empty())
    sentences.push_back(faint("Smaller moves show in " + short_list(others) + "."));
  return sentences;
}

/// If the first player aims for a build, that is the news even where it does not move.
Text steady_aim_sentence(const Sweep& sweep, std::span<const ScenarioTrends> trends) {
  const auto& shown = trends[0].featured.empty() ? trends[0].steady : trends[0].featured;
  if (shown.empty() || !shown[0].is_aim || shown[0].range.moves()) return {};
  return sentence(subject_of(sweep, shown[0]) + " is " + strong(shown[0].range_text()) +
                  ", and moves no more than luck explains");
}

}  // namespace

Frame sweep_frame(const Sweep& sweep, std::span<const ScenarioTrends> trends,
                  const PlayerNotes& notes) {
  std::vector<Text> summary = sweep_sentences(sweep, trends);
  if (summary.empty() && notes.headline().empty()) summary.push_back(nothing_moves("metric here"));
  if (const Text aim = steady_aim_sentence(sweep, trends); !aim.empty())
    summary.insert(summary.begin(), aim);
  if (const Text unfelt = notes.headline(); !unfelt.empty()) {
    summary.insert(summary.begin(), sentence(unfelt));
  }
  std::vector<std::string> paths;
  for (const auto& axis : sweep.axes) paths.push_back(axis.path);
  Glossary glossary = scenario_glossary(sweep.scenarios);
  for (const std::string& path : paths) {
    if (std::string meaning = meaning_of_setting(path); !meaning.empty())
      glossary[path] = std::move(meaning);
  }
  return {.kind = "perksim sweep",
          .title = sweep.design->name,
          .subtitle = fmt::format("{} of {} · {} each · seed {}",
                                  count_of(point_count(sweep.axes), "value"), join(paths, " × "),
                                  count_of(sweep.runs, "run"), sweep.seed),
          .summary = std::move(summary),
          .footer = figures_footer(),
          .glossary = std::move(glossary)};
}

Text longer_gap_sentence(const Sweep& sweep, const std::map<std::size_t, Setup>& with_longer_gap) {
  const std::vector<MetricId> ids = sweep.metric_ids();
  const auto streak = std::ranges::find_if(ids, is_streak);
  if (streak == ids.end()) return {};
  const MetricId gap = *gap_matching(*streak);
  std::size_t widest = 0;
  double excess = -1;
  for (std::size_t row = 0; row < sweep.rows.size(); ++row) {
    const std::size_t point = row / sweep.scenarios.size();
    const std::size_t scenario = row % sweep.scenarios.size();
    if (!with_longer_gap.contains(scenario)) continue;
    const Metric* shorter = sweep.find(point, scenario, *streak);
    const Metric* longer = sweep.find(point, scenario, gap);
    if (shorter == nullptr || longer == nullptr || longer->value - shorter->value <= excess)
      continue;
    excess = longer->value - shorter->value;
    widest = scenario;
  }
  if (excess < 0) return {};
  const auto labels = scenario_labels(sweep.scenarios);
  return code(gap.name()) + " is " + strong(trend_of(sweep, widest, gap).range_text()) + " and " +
         code(streak->name()) + " " + trend_of(sweep, widest, *streak).range_text() +
         (labels.size() > 1 ? " (" + labels[widest] + "). " : ". ") +
         why_gap_differs(with_longer_gap.at(widest));
}

Text nothing_moves(std::string_view kind_of_metric) {
  return fmt::format("No {} moves by more than luck explains. Try a wider range, more ",
                     kind_of_metric) +
         code("--runs") + ", or another " + code("--metric") + ".";
}

}  // namespace perksim::cli
