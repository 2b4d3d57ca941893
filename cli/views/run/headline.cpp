#include "cli/views/run/headline.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "cli/views/common/droughts.hpp"
#include "cli/views/common/metric_figures.hpp"
#include "cli/views/common/metric_titles.hpp"
#include "cli/views/common/numbers.hpp"
#include "cli/views/labels/entry_names.hpp"
#include "cli/views/run/ineffective_tricks.hpp"
#include "sim/base/text.hpp"

namespace perksim::cli {
namespace {

/// The first scenario in which `rare_gap` differs from `rare_streak`; null if there is none.
const MeasuredScenario* first_with_longer_gap(const ScenarioList& list) {
  const auto found = std::ranges::find_if(
      list, [](const MeasuredScenario* played) { return gap_differs(played->measured()); });
  return found != list.end() ? *found : nullptr;
}

void explain_gap(Page& page, const RunResults& run) {
  if (const MeasuredScenario* played = first_with_longer_gap(run.all())) {
    page.paragraph(why_gap_differs(played->scenario().setup));
  }
}

/// Without those that are absent or uninteresting in every scenario.
std::vector<HeadlineMetric> metrics_worth_showing(const ScenarioList& list) {
  std::vector<HeadlineMetric> shown;
  for (const auto& headline : headlines(first_with_longer_gap(list) != nullptr)) {
    const MetricId id = headline.definition;
    const bool says_something = std::ranges::any_of(list, [&](const MeasuredScenario* played) {
      return played->find(id) && (headline.shown_at_zero || played->value(id) != 0);
    });
    if (says_something) shown.push_back(headline);
  }
  return shown;
}

/// A cell for each scenario.
std::vector<Cell> headline_cells(const ScenarioList& list, const HeadlineMetric& headline) {
  std::vector<Cell> cells = cells_across(list, headline.definition);
  for (std::size_t i = 0; i < cells.size(); ++i) {
    std::get<Figure>(cells[i].rich).text = cells[i].text.unstyled();  // the same decimals in HTML
    if (!headline.is_fault || list[i]->value(headline.definition) == 0) continue;
    cells[i].text = Text(cells[i].text.unstyled(), Style::warning);
  }
  return cells;
}

Table headline_side_by_side(const ScenarioList& list) {
  Table table{.columns = {{.long_title = "what is measured"}}, .row_noun = "metrics"};
  for (const MeasuredScenario* played : list)
    table.columns.push_back({played->label(), Align::right});
  table.columns.push_back({"metric"});
  for (const auto& headline : metrics_worth_showing(list)) {
    auto& cells = table.rows.emplace_back(1, headline.definition.label);
    for (auto& cell : headline_cells(list, headline)) cells.push_back(std::move(cell));
    cells.emplace_back(faint(MetricId(headline.definition).name()));
  }
  return table;
}

/// The names in a matrix are too long for a terminal, so its rows start with a digit for each
/// trick.
bool needs_trick_digits(const RunResults& run) {
  return std::ranges::any_of(
      run.all(), [](const MeasuredScenario* played) { return has_long_id(played->scenario()); });
}

/// "1 - 3 - -", then the variant and the player if there are several.
std::string trick_digits(const RunResults& run, const Scenario& scenario) {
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

/// Starts a table that has a row for each scenario, with the column that names it.
TableBuilder scenario_rows(const Page& page, const RunResults& run) {
  const bool as_digits = needs_trick_digits(run);
  TableBuilder table(page.verbosity, run.all().size());
  table.add_column(
      {.title = as_digits ? "tricks on" : "", .long_title = "scenario"}, [&](std::size_t row) {
        const MeasuredScenario& played = *run.all()[row];
        return rich_cell(as_digits ? trick_digits(run, played.scenario()) : played.label(),
                         strong(played.label()));
      });
  return table;
}

/// Finishes what `scenario_rows` started, and explains its digits if it has any.
void add_scenario_rows(Page& page, const RunResults& run, TableBuilder& rows) {
  Table table = rows.build();
  table.row_noun = "scenarios";
  page.add(std::move(table));
  if (!needs_trick_digits(run)) return;
  std::vector<std::string> names;
  names.reserve(all_tricks.size());
  for (const auto& trick : all_tricks) {
    names.push_back(fmt::format("{} {}", names.size() + 1, trick.name));
  }
  page.add_stand_in(Paragraph{faint("Tricks: " + join(names, ", "))});
}

void add_headline_as_rows(Page& page, const RunResults& run) {
  TableBuilder table = scenario_rows(page, run);
  for (const auto& headline : metrics_worth_showing(run.all())) {
    const Table::Column column{std::string(headline.short_title), Align::right,
                               metric_title(headline.definition)};
    const std::vector<Cell> cells = headline_cells(run.all(), headline);
    const auto cell_at = [&](std::size_t row) { return cells[row]; };
    if (headline.short_title.empty()) {
      table.add_detail_column(column, cell_at);
    } else {
      table.add_column(column, cell_at);
    }
  }
  add_scenario_rows(page, run, table);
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
  const bool is_extreme = metric->id.definition().is_extreme() && metric->run;
  return is_extreme ? fmt::format("in run {}", *metric->run) : show_interval(*metric);
}

void add_metrics_side_by_side(Page& page, const RunResults& run, const std::vector<MetricId>& ids) {
  TableBuilder table(page.verbosity, ids.size(), run.row_limit(page, {}));
  const EntryNames names = entry_names(run.primary().design());
  table.add_column({"metric"}, [&](std::size_t row) { return metric_cell(ids[row], names); });
  for (const MeasuredScenario* played : run.all()) {
    table.add_column({played->label(), Align::right}, [&](std::size_t row) {
      return with_interval(cells_across({played}, ids[row]).front());
    });
    if (run.all().size() > 2) continue;
    table.add_stand_in_column({"95% interval"}, [&](std::size_t row) {
      return faint(interval_or_run(played->find(ids[row])));
    });
  }
  page.add(searchable(table, "metrics"));
}

void add_metrics_as_columns(Page& page, const RunResults& run, const std::vector<MetricId>& ids) {
  TableBuilder table = scenario_rows(page, run);
  const EntryNames names = entry_names(run.primary().design());
  for (const MetricId& id : ids) {
    const std::vector<Cell> cells = cells_across(run.all(), id);
    table.add_column({id.name(), Align::right, metric_label(id, names)},
                     [&](std::size_t row) { return with_interval(cells[row]); });
  }
  add_scenario_rows(page, run, table);
}

/// Those that --metric names, and where the two differ a `rare_gap` for each `rare_streak`.
std::vector<MetricId> chosen_with_gaps(const RunResults& run) {
  std::vector<MetricId> ids = chosen_metrics(run.report().results, run.options().metrics);
  if (first_with_longer_gap(run.all()) == nullptr) return ids;
  for (std::size_t i = 0, chosen = ids.size(); i < chosen; ++i) {
    const auto gap = gap_matching(ids[i]);
    if (gap && std::ranges::count(ids, *gap) == 0) ids.push_back(*gap);
  }
  return ids;
}

}  // namespace

void add_headline(Page& page, const RunResults& run) {
  const bool is_alone = run.all().size() == 1;
  page.section(
      {"Scenarios", is_alone ? "Results" : "All scenarios",
       is_alone ? ""
                : "All of them use the same random numbers, so what differs comes from the rules.",
       Section::Placement::late});
  page.heading(headline_title(run));
  if (run.all().size() <= RunResults::most_side_by_side) {
    page.add(headline_side_by_side(run.all()));
  } else {
    add_headline_as_rows(page, run);
  }
  explain_gap(page, run);
  if (List notes = ineffective_tricks(run); !notes.items.empty()) page.add(std::move(notes));
}

void add_chosen_metrics(Page& page, const RunResults& run) {
  const std::vector<MetricId> ids = chosen_with_gaps(run);
  page.section({"Metrics", "Chosen metrics", "Each is shown with its 95% interval."});
  if (run.all().size() <= std::max(RunResults::most_side_by_side, ids.size())) {
    add_metrics_side_by_side(page, run, ids);
  } else {
    add_metrics_as_columns(page, run, ids);
  }
  if (std::ranges::any_of(ids, is_streak)) explain_gap(page, run);
}

}  // namespace perksim::cli
