#include "cli/views/run/run_results.hpp"

#include <algorithm>

#include "cli/app/options.hpp"
#include "cli/views/common/metric_figures.hpp"
#include "cli/views/common/suggested_commands.hpp"
#include "sim/base/text.hpp"

namespace perksim::cli {

bool has_long_id(const Scenario& scenario) {
  constexpr std::size_t longest = 40;
  return scenario.id.size() > longest;
}

RunResults::RunResults(const Report& report, const RunViewOptions& options)
    : report_(report), options_(options) {
  std::vector<Scenario> renamed = scenarios();
  for (auto& scenario : renamed) {
    if (has_long_id(scenario) && scenario.setup.tricks == scenario.design().tricks) {
      scenario.id = "designed";
    }
  }
  const auto labels = scenario_labels(renamed);
  for (std::size_t i = 0; i < labels.size(); ++i) {
    played_.emplace_back(report.results[i], labels[i], i);
  }

  auto primary = std::ranges::find_if(played_, [](const MeasuredScenario& played) {
    return played.scenario().setup.tricks == played.design().tricks;
  });
  if (primary == played_.end()) primary = played_.begin();
  std::vector<Scenario> baseline_scenarios;
  for (const auto& played : played_) {
    const bool is_baseline = played.scenario().id == primary->scenario().id;
    // The tricks do not touch a tree, so without a pool the other scenarios only repeat these.
    if (is_baseline || played.design().upgrade_count > 0) all_.push_back(&played);
    if (!is_baseline) continue;
    baselines_.push_back(&played);
    baseline_scenarios.push_back(played.scenario());
  }
  baseline_labels_ = scenario_labels(baseline_scenarios);
}

std::vector<Scenario> RunResults::scenarios() const {
  std::vector<Scenario> scenarios;
  for (const auto& result : report_.results) scenarios.push_back(result.scenario);
  return scenarios;
}

ScenarioList RunResults::charted() const {
  ScenarioList list = alternatives();
  if (list.size() == 1 && without_tricks() != nullptr) list.push_back(without_tricks());
  list.resize(std::min(list.size(), most_curves));
  return list;
}

const MeasuredScenario* RunResults::with_tricks(Tricks tricks) const {
  return find_with_tricks(all_, primary(), tricks);
}

const MeasuredScenario* RunResults::without_tricks() const {
  const MeasuredScenario* plain = with_tricks(Tricks::all_off());
  return plain == &primary() ? nullptr : plain;
}

std::string RunResults::baseline_label(const MeasuredScenario& baseline) const {
  if (baselines_.size() == 1) return {};
  return baseline_labels_[std::ranges::find(baselines_, &baseline) - baselines_.begin()];
}

std::string RunResults::alternative_label(const MeasuredScenario& alternative) const {
  return baselines_.size() > 1 ? baseline_label(alternative) : alternative.label();
}

Colour RunResults::chart_colour(const MeasuredScenario& charted, std::size_t position) const {
  return {&charted == without_tricks() ? Colour::Kind::muted : Colour::Kind::series, position};
}

std::string RunResults::runs_and_levels() const {
  const auto levels_of = [](const ScenarioResult& result) {
    return result.scenario.design().levels;
  };
  const Level fewest = levels_of(*std::ranges::min_element(report_.results, {}, levels_of));
  const Level most = levels_of(*std::ranges::max_element(report_.results, {}, levels_of));
  return count_of(report_.runs, "run") + " of " +
         (fewest == most ? "" : with_commas(fewest) + " to ") + count_of(most, "level");
}

RowLimit RunResults::row_limit(const Page& page, RowLimit if_brief) const {
  // With more rows than this, the HTML file is too large to send.
  constexpr RowLimit if_full{.most = 6000, .first = 3000, .last = 3000};
  return options_.all ? RowLimit() : page.choose(if_brief, if_full);
}

Text RunResults::about_primary(std::string_view title) const {
  return all_.size() == 1 ? Text(title) : Text(title) + faint(" (" + primary().label() + ")");
}

std::string RunResults::design_command(std::string_view name, const MeasuredScenario& played,
                                       std::span<const std::string> options) const {
  return cli::design_command(name, options_.design_words, played.scenario(), options);
}

std::string RunResults::scenario_command(std::string_view name, const MeasuredScenario& played,
                                         std::vector<std::string> options) const {
  const bool keeps_runs = name == "run" && !has_option(options, runs_option.name);
  if (keeps_runs && report_.runs != SharedOptions().runs) {
    add_option(options, runs_option.name, std::to_string(report_.runs));
  }
  return cli::scenario_command(name, options_.design_words, played.scenario(), report_.seed,
                               std::move(options));
}

Table searchable(TableBuilder& rows, std::string row_noun, std::vector<Cell> gap_row) {
  Table table = rows.build(std::move(gap_row));
  table.row_noun = std::move(row_noun);
  if (rows.omitted_rows() > 0) {
    table.note = with_commas(rows.omitted_rows()) + " in the middle are left out; " +
                 code("--all") + " lists them.";
  }
  return table;
}

}  // namespace perksim::cli
