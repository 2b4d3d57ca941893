#include <algorithm>

#include <fmt/core.h>

#include "cli/views/common/headline_metrics.hpp"
#include "cli/views/common/numbers.hpp"
#include "cli/views/run/run_sections.hpp"
#include "sim/base/text.hpp"

namespace perksim::cli {
namespace {

/// One for each scenario.
std::vector<Cell> headline_figures(const ScenarioList& list, const HeadlineRow& row) {
  std::vector<Cell> cells;
  for (auto& figure : show_across(list, row.metric)) {
    const bool alarms = row.is_fault && list[cells.size()]->value(row.metric) > 0;
    cells.emplace_back(Text(std::move(figure), alarms ? Style::warning : Style::plain));
  }
  return cells;
}

Table headline_side_by_side(const ScenarioList& list) {
  Table table{{{}}};
  for (const MeasuredScenario* played : list)
    table.columns.push_back({played->label(), Align::right});
  table.columns.push_back({"metric"});
  for (const auto& row : rows_worth_showing(list)) {
    auto& cells = table.rows.emplace_back(1, label_of_metric(row.metric));
    for (auto& figure : headline_figures(list, row)) cells.push_back(std::move(figure));
    cells.emplace_back(faint(row.metric));
  }
  return table;
}

/// The names of a matrix are too long to read, so its rows start with a switch for each trick.
bool reads_better_as_switches(const RunResults& run) {
  return std::ranges::any_of(
      run.all(), [](const MeasuredScenario* played) { return has_long_id(played->scenario()); });
}

/// "1 - 3 - -", then the variant and the player if there are several.
std::string trick_switches(const RunResults& run, const Scenario& scenario) {
  std::vector<std::string> words;
  words.reserve(all_tricks.size());
  for (const auto& trick : all_tricks) {
    words.push_back(scenario.setup.tricks.*trick.is_on ? std::to_string(words.size() + 1) : "-");
  }
  if (run.baselines().size() > 1) {
    if (scenario.variant) words.push_back(*scenario.variant);
    words.push_back(scenario.policy());
  }
  return join(words, " ");
}

/// With a row for each scenario, and so far only the column that names it.
Table scenario_rows(const RunResults& run) {
  const bool as_switches = reads_better_as_switches(run);
  Table table{{{as_switches ? "tricks on" : ""}}};
  for (const MeasuredScenario* played : run.all()) {
    table.rows.push_back({as_switches ? trick_switches(run, played->scenario()) : played->label()});
  }
  return table;
}

void add_switch_legend(Page& page, const RunResults& run) {
  if (!reads_better_as_switches(run)) return;
  std::vector<std::string> names;
  names.reserve(all_tricks.size());
  for (const auto& trick : all_tricks) {
    names.push_back(fmt::format("{} {}", names.size() + 1, trick.name));
  }
  page.paragraph(faint("Tricks: " + join(names, ", ")));
}

Table headline_as_rows(const RunResults& run) {
  Table table = scenario_rows(run);
  for (const auto& row : rows_worth_showing(run.all())) {
    if (row.column.empty()) continue;
    table.add_column({std::string(row.column), Align::right}, headline_figures(run.all(), row));
  }
  return table;
}

std::string headline_title(const RunResults& run) {
  const auto is_plain = [](const MeasuredScenario* played) {
    return played->scenario().id == "plain";
  };
  const bool on_and_off = run.all().size() == 2 * run.baselines().size() &&
                          run.primary().scenario().id == "designed" &&
                          std::ranges::any_of(run.all(), is_plain);
  return on_and_off ? "With the tricks (designed) and without (plain)" : "Results";
}

std::string interval_or_run(const Metric* metric) {
  if (metric == nullptr) return {};
  const bool is_maximum = metric->kind() == MetricKind::observed && metric->run;
  return is_maximum ? fmt::format("in run {}", *metric->run) : show_interval(*metric);
}

Table metrics_side_by_side(const ScenarioList& list, const std::vector<std::string>& names) {
  const bool with_intervals = list.size() <= 2;
  Table table{{{"metric"}}};
  for (const MeasuredScenario* played : list) {
    table.columns.push_back({played->label(), Align::right});
    if (with_intervals) table.columns.push_back({"95% interval"});
  }
  for (const auto& name : names) {
    auto& cells = table.rows.emplace_back(1, name);
    for (const MeasuredScenario* played : list) {
      cells.emplace_back(played->show(name));
      if (with_intervals) cells.emplace_back(faint(interval_or_run(played->find(name))));
    }
  }
  return table;
}

}  // namespace

std::vector<HeadlineRow> rows_worth_showing(const ScenarioList& list) {
  std::vector<HeadlineRow> rows;
  for (const auto& row : headline_rows) {
    const bool says_something = std::ranges::any_of(list, [&](const MeasuredScenario* played) {
      return played->find(row.metric) && (row.shown_at_zero || played->value(row.metric) != 0);
    });
    if (says_something) rows.push_back(row);
  }
  return rows;
}

void add_headline(Page& page, const RunResults& run) {
  page.heading(headline_title(run));
  const bool few = run.all().size() <= RunResults::most_side_by_side;
  page.add(few ? headline_side_by_side(run.all()) : headline_as_rows(run));
  if (!few) add_switch_legend(page, run);
  add_idle_tricks(page, run);
}

void add_chosen_metrics(Page& page, const RunResults& run) {
  const auto names = chosen_metrics(run.report().results, run.view().metrics);
  if (run.all().size() <= std::max(RunResults::most_side_by_side, names.size())) {
    page.add(metrics_side_by_side(run.all(), names));
    return;
  }
  Table table = scenario_rows(run);
  for (const auto& name : names) {
    table.add_column({name, Align::right}, show_across(run.all(), name));
  }
  page.add(table);
  add_switch_legend(page, run);
}

}  // namespace perksim::cli
