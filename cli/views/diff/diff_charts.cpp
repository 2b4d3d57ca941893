#include "cli/views/diff/diff_charts.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/core.h>

#include "cli/views/common/metric_figures.hpp"
#include "cli/views/common/numbers.hpp"
#include "cli/views/odds/odds_explanation.hpp"
#include "sim/base/text.hpp"
#include "sim/run/axis.hpp"

namespace perksim::cli {
namespace {

/// Says so in the table's note if it has no room for another row.
bool is_full(DataTable& table, const DiffViewOptions& view) {
  constexpr std::size_t most_rows = 4000;
  if (view.all || table.rows.size() < most_rows) return false;
  table.note =
      "These are the first " + with_commas(most_rows) + "; " + code("--all") + " lists the rest.";
  return true;
}

bool is_change(const MetricChange& change) { return change.kind == MetricChange::Kind::changed; }
bool is_level_metric(const MetricChange& change) { return change.name().starts_with("level."); }

/// As a Figure's source names one side of a scenario.
std::string diff_side(const Diff& diff, const ScenarioDiff& scenario, std::string_view side) {
  return fmt::format("{}:{}", side, &scenario - diff.scenarios.data());
}

std::string in_scenario(const Diff& diff, const ScenarioDiff& scenario) {
  return diff.scenarios.size() > 1 ? " (" + scenario.label + ")" : "";
}

/// The headline metrics first and single levels last, and among those the surest first.
std::vector<const MetricChange*> changes_by_weight(const ScenarioDiff& scenario, bool with_noise) {
  std::vector<const MetricChange*> changes;
  for (const auto& change : scenario.metric_changes) {
    if (with_noise || is_change(change)) changes.push_back(&change);
  }
  std::ranges::stable_sort(changes, std::greater(), [](const MetricChange* change) {
    const double sureness =
        is_change(*change) ? std::abs(change->difference()) / change->margin : 0;
    return std::tuple(is_change(*change), is_headline(*change), !is_level_metric(*change),
                      sureness);
  });
  return changes;
}

std::vector<Text> diff_answer(const Diff& diff) {
  constexpr std::size_t most_told = 4;
  std::vector<Text> sentences{strong(diff_title(diff) + ".")};
  if (diff.changes() == 0) {
    sentences.emplace_back(
        fmt::format("Of {}, none differs by more than luck explains and by {} or more.",
                    count_of(diff.judged, "metric"), show_odds(diff.min_change)));
  }
  for (const auto& scenario : diff.scenarios) {
    for (const MetricChange* change : changes_by_weight(scenario, false)) {
      if (sentences.size() > most_told) return sentences;
      sentences.push_back(sentence(metric_subject(change->after) +
                                   (change->difference() > 0 ? " rose from " : " fell from ") +
                                   strong(show_metric(change->before)) + " to " +
                                   strong(show_metric(change->after)) +
                                   in_scenario(diff, scenario)));
    }
  }
  return sentences;
}

Section edits_section(const Diff& diff, const DiffViewOptions& view) {
  const Table edits = edits_table(diff);
  if (edits.rows.empty())
    return {"Edits", "What was edited", {}, {Page{{Paragraph{"No rule or entry differs."}}}}};
  DataTable table{.noun = "edits", .columns = edits.columns};
  for (const auto& row : edits.rows) {
    if (is_full(table, view)) break;
    auto& cells = table.rows.emplace_back();
    for (const auto& cell : row) cells.push_back({cell.text});
  }
  return {"Edits", "What was edited", {}, {std::move(table)}};
}

Gauges old_and_new(const Diff& diff, const ScenarioDiff& scenario, const MetricChange& change) {
  const double full = std::max(change.before.high, change.after.high);
  const bool is_noise = change.kind == MetricChange::Kind::noise;
  return {metric_title(change.name()),
          is_noise ? Text("no proven change") : movement_text(change),
          {gauge_of("old", &change.before, diff_side(diff, scenario, "old"), full,
                    {Colour::Kind::muted}),
           gauge_of("new", &change.after, diff_side(diff, scenario, "new"), full,
                    {is_change(change) ? Colour::Kind::series : Colour::Kind::muted})}};
}

Gallery headline_gauges(const Diff& diff, const ScenarioDiff& scenario) {
  Gallery gallery;
  for (const MetricChange* change : changes_by_weight(scenario, true)) {
    const bool is_always_zero = change->before.value == 0 && change->after.value == 0;
    const bool leads =
        is_headline(*change) || (change->name().starts_with("build.") && is_change(*change) &&
                                 change->name().ends_with(".done_rate"));
    if (!leads || is_always_zero || change->kind == MetricChange::Kind::unjudged) continue;
    gallery.items.emplace_back(old_and_new(diff, scenario, *change));
  }
  return gallery;
}

/// By level.
using LevelMovements = std::map<double, const MetricChange*>;

Chart old_and_new_curves(const std::string& metric, const LevelMovements& levels) {
  Chart chart{.title = metric_title(metric),
              .x_title = "level",
              .is_percent = true,
              .series = {{"new", {}}, {"old", {Colour::Kind::muted}}}};
  const std::vector<LevelMovements::value_type> list(levels.begin(), levels.end());
  for (const std::size_t index : evenly_spaced(list.size(), most_chart_points)) {
    chart.xs.push_back(list[index].first);
    chart.x_names.push_back(show_number(list[index].first));
    chart.series[0].points.push_back(chart_point(&list[index].second->after));
    chart.series[1].points.push_back(chart_point(&list[index].second->before));
  }
  return chart;
}

/// For each metric that changed at some level.
Gallery changed_curves(const ScenarioDiff& scenario) {
  constexpr std::size_t most_charts = 12;
  std::map<std::string, LevelMovements> families;
  for (const auto& change : scenario.metric_changes) {
    if (!is_level_metric(change)) continue;
    const std::string_view rest =
        std::string_view(change.name()).substr(change.name().find('.') + 1);
    const auto level = plain_number(rest.substr(0, rest.find('.')));
    if (level) families[std::string(rest.substr(rest.find('.') + 1))][*level] = &change;
  }
  Gallery gallery;
  for (const auto& family : families) {
    const bool changed = std::ranges::any_of(
        family.second, [](const auto& level) { return is_change(*level.second); });
    if (changed && gallery.items.size() < most_charts)
      gallery.items.emplace_back(old_and_new_curves(family.first, family.second));
  }
  return gallery;
}

/// A section for the first scenario, and for a few more that changed.
void add_scenario_sections(std::vector<Section>& sections, const Diff& diff) {
  constexpr std::size_t most_scenarios = 6;
  std::size_t shown = 0;
  for (const auto& scenario : diff.scenarios) {
    if (shown > 0 && std::ranges::none_of(scenario.metric_changes, is_change)) continue;
    if (++shown > most_scenarios) return;
    sections.push_back({diff.scenarios.size() > 1 ? scenario.label : "Old and new",
                        "Old and new" + in_scenario(diff, scenario),
                        "The headline metrics with their 95% intervals, then the curves that "
                        "changed at some level.",
                        {headline_gauges(diff, scenario), changed_curves(scenario)}});
  }
}

Section changes_section(const Diff& diff, const DiffViewOptions& view) {
  DataTable table{
      .noun = "metrics",
      .columns = {
          {"metric"}, {"old", Align::right}, {"new", Align::right}, {"change", Align::right}}};
  for (const auto& scenario : diff.scenarios) {
    for (const MetricChange* change : changes_by_weight(scenario, view.chosen)) {
      if (is_full(table, view)) break;
      table.rows.push_back(
          {{code(change->name()), diff.scenarios.size() > 1 ? scenario.label : ""},
           {.figure = figure_of(&change->before, diff_side(diff, scenario, "old"))},
           {.figure = figure_of(&change->after, diff_side(diff, scenario, "new"))},
           {.text = movement_text(*change), .order = change->difference()}});
    }
  }
  if (table.rows.empty()) return {};
  return {"Changes", view.chosen ? "Chosen metrics" : "Every change", {}, {std::move(table)}};
}

Section one_sided_section(const Diff& diff) {
  Page page;
  const auto add = [&](const std::string& label, const std::vector<std::string>& names) {
    if (!names.empty()) page.paragraph(strong(label + ": ") + short_list(names) + ".");
  };
  add("Scenarios only in the new", diff.added_scenarios);
  add("Scenarios only in the old", diff.removed_scenarios);
  for (const auto& scenario : diff.scenarios) {
    add("Only in the new" + in_scenario(diff, scenario), scenario.added);
    add("Only in the old" + in_scenario(diff, scenario), scenario.removed);
  }
  return {"Added and removed", "Added and removed", {}, {page}};
}

}  // namespace

Document diff_document(const Diff& diff, const DiffViewOptions& view) {
  Document document{"perksim diff", diff.before.name + " → " + diff.after.name,
                    fmt::format("{} against {} · {} compared", count_of(diff.before.runs, "run"),
                                with_commas(diff.after.runs), count_of(diff.judged, "metric")),
                    diff_answer(diff)};
  document.sections.push_back(edits_section(diff, view));
  add_scenario_sections(document.sections, diff);
  document.sections.push_back(changes_section(diff, view));
  document.sections.push_back(one_sided_section(diff));
  document.sections.push_back({"Method", "How they were compared", {}, {diff_method(diff, view)}});
  document.footer = document_footer();
  return document;
}

}  // namespace perksim::cli
