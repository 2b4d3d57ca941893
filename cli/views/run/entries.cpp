#include <algorithm>

#include <fmt/core.h>

#include "cli/views/common/headline_metrics.hpp"
#include "cli/views/common/metric_figures.hpp"
#include "cli/views/common/numbers.hpp"
#include "cli/views/common/rarities.hpp"
#include "cli/views/run/html_run_sections.hpp"
#include "cli/views/run/run_sections.hpp"
#include "sim/base/text.hpp"

namespace perksim::cli {
namespace {

/// Without --all, a table keeps this many rows, so that the file can still be sent.
constexpr std::size_t most_table_rows = 6000;

/// Keeps both ends, where the news is.
template <class Row>
Text shorten_rows(const RunResults& run, std::vector<Row>& rows) {
  if (run.view().all || rows.size() <= most_table_rows) return {};
  const std::size_t left_out = rows.size() - most_table_rows;
  rows.erase(rows.begin() + most_table_rows / 2, rows.end() - most_table_rows / 2);
  return with_commas(left_out) + " in the middle are left out; " + code("--all") + " lists them.";
}

std::string entry_metric(const Entry& entry, std::string_view which) {
  return fmt::format("{}.{}.{}", entry.is_skill ? "skill" : "upgrade", entry.id, which);
}

using RankedEntries = std::vector<std::pair<double, const Entry*>>;

/// The skills or the upgrades, the highest first.
RankedEntries entries_by(const MeasuredScenario& played, bool skills, std::string_view which) {
  RankedEntries entries;
  for (const auto& entry : played.design().entries) {
    if (entry.is_skill == skills)
      entries.emplace_back(played.value(entry_metric(entry, which)), &entry);
  }
  std::ranges::stable_sort(entries, [](const auto& a, const auto& b) { return a.first > b.first; });
  return entries;
}

/// Under its name, what else one might search for.
DataCell name_cell(const Design& design, const Entry& entry) {
  std::vector<std::string> words;
  if (fold(entry_name(entry)) != fold(entry.id)) words.push_back(entry.id);
  if (entry.branch != none) words.push_back(design.branches[entry.branch]);
  for (const TagIndex tag : entry.tags) words.push_back("#" + design.tags[tag].text);
  return {strong(entry_name(entry)), join(words, " ")};
}

DataCell rarity_cell(const Design& design, const Entry& upgrade) {
  Badge badge = rarity_badge(design, upgrade.rarities.empty() ? none : upgrade.rarities.front());
  badge.text = rarities_text(design, upgrade).unstyled();
  return {.badge = badge, .order = upgrade.rarities.empty() ? -1.0 : upgrade.rarities.front()};
}

}  // namespace

Section upgrades_section(const RunResults& run) {
  const MeasuredScenario& primary = run.primary();
  const Design& design = primary.design();
  auto upgrades = entries_by(primary, false, "share");
  if (upgrades.empty()) return {};
  const bool has_rarities = design.rarities.size() > 1;
  DataTable table{.note = shorten_rows(run, upgrades), .noun = "upgrades"};
  table.columns = {{"upgrade"},
                   {"of all cards", Align::right},
                   {"seen in a run", Align::right},
                   {"taken", Align::right}};
  if (has_rarities) table.columns.insert(table.columns.begin() + 1, {"rarity"});
  for (const auto& [share, upgrade] : upgrades) {
    auto& cells = table.rows.emplace_back(1, name_cell(design, *upgrade));
    if (has_rarities) cells.push_back(rarity_cell(design, *upgrade));
    cells.push_back({.figure = figure_in(run, primary, entry_metric(*upgrade, "share")),
                     .bar = share > 0 ? share / upgrades.front().first : 0});
    for (const char* which : {"seen_rate", "taken_rate"}) {
      const std::string metric = entry_metric(*upgrade, which);
      cells.push_back({.figure = figure_in(run, primary, metric), .bar = primary.value(metric)});
    }
  }
  return {"Upgrades",
          "Upgrades",
          run.about_primary("The most offered first") + ".",
          {std::move(table)}};
}

Section skills_section(const RunResults& run) {
  auto skills = entries_by(run.primary(), true, "taken_rate");
  if (skills.empty()) return {};
  const auto list = std::span(run.baselines()).first(std::min(run.baselines().size(), most_curves));
  DataTable table{.note = shorten_rows(run, skills), .noun = "skills", .columns = {{"skill"}}};
  for (const MeasuredScenario* played : list) {
    table.columns.push_back(
        {list.size() == 1 ? "taken" : run.baseline_label(*played), Align::right});
  }
  for (const auto& skill : skills) {
    auto& cells = table.rows.emplace_back(1, name_cell(run.primary().design(), *skill.second));
    const std::string metric = entry_metric(*skill.second, "taken_rate");
    for (const MeasuredScenario* played : list) {
      cells.push_back({.figure = figure_in(run, *played, metric), .bar = played->value(metric)});
    }
  }
  return {"Skills", "Skills", "The share of runs that end with each.", {std::move(table)}};
}

Section scenarios_section(const RunResults& run) {
  const auto rows = rows_worth_showing(run.all());
  if (rows.empty() || run.all().size() == 1) return {};
  DataTable table{.noun = "scenarios", .columns = {{"scenario"}}};
  for (const MeasuredScenario* played : run.all())
    table.rows.push_back({{strong(played->label())}});
  for (const auto& row : rows) {
    table.columns.push_back({metric_title(row.metric), Align::right});
    std::vector<const Metric*> column;
    for (const MeasuredScenario* played : run.all()) column.push_back(played->find(row.metric));
    const auto texts = show_alike(column);
    for (std::size_t y = 0; y < table.rows.size(); ++y) {
      Figure figure = figure_in(run, *run.all()[y], row.metric);
      figure.text = texts[y];
      table.rows[y].push_back({.figure = figure});
    }
  }
  return {"Scenarios",
          "All scenarios",
          "They share their luck, so what differs is the rules.",
          {std::move(table)}};
}

Section chosen_metrics_section(const RunResults& run) {
  auto names = chosen_metrics(run.report().results, run.view().metrics);
  DataTable table{.note = shorten_rows(run, names), .noun = "metrics", .columns = {{"metric"}}};
  for (const MeasuredScenario* played : run.all())
    table.columns.push_back({played->label(), Align::right});
  for (const auto& name : names) {
    auto& cells = table.rows.emplace_back(1, DataCell{code(name)});
    for (const MeasuredScenario* played : run.all()) {
      const Figure figure = figure_in(run, *played, name);
      cells.push_back({.detail = figure.interval, .figure = figure});
    }
  }
  return {"Metrics", "Chosen metrics", "Each with its 95% interval.", {std::move(table)}};
}

}  // namespace perksim::cli
