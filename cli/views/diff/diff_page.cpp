#include "cli/views/diff/diff_page.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "cli/views/common/metric_figures.hpp"
#include "cli/views/common/metric_titles.hpp"
#include "cli/views/common/numbers.hpp"
#include "cli/views/common/phrases.hpp"
#include "cli/views/diff/diff_charts.hpp"
#include "cli/views/diff/ranked_changes.hpp"
#include "sim/base/text.hpp"

namespace perksim::cli {
namespace {

/// Without --all, a full page lists this many edits and this many changes.
constexpr std::size_t most_rows_in_full = 4000;
/// Only so many scenarios get pictures, or a table on a brief page.
constexpr std::size_t most_scenarios_shown = 6;

/// Short enough for a table cell.
std::string edited_value(const JsonValue& value, std::string_view if_absent) {
  constexpr std::size_t longest = 60;
  if (value == JsonValue()) return std::string(if_absent);
  std::string text = brief(value);
  if (text.size() <= longest) return text;
  return std::string(truncate_utf8(text, longest)) + "...";
}

/// An edit, and the scenario that it is limited to: " (plain)", or nothing.
struct ScopedEdit {
  const Edit* edit;
  std::string scope;

  Text name() const { return code(edit->path) + faint(scope); }
  /// A side without a value has the default, unless the other side is a whole entry.
  std::string side(const JsonValue Edit::*value) const {
    const bool is_whole =
        edit->before.as<JsonValue::Object>() || edit->after.as<JsonValue::Object>();
    return edited_value(edit->*value, is_whole ? "(none)" : "(default)");
  }
};

class DiffPageBuilder {
 public:
  DiffPageBuilder(const Diff& diff, const DiffViewOptions& options, Verbosity verbosity)
      : diff_(diff),
        options_(options),
        scenarios_(rank_changes(diff, options.chosen)),
        page_{.verbosity = verbosity} {
    for (const auto& edit : diff.rule_edits) edits_.push_back({&edit, ""});
    for (const auto& scenario : diff.scenarios) {
      for (const auto& edit : scenario.edits) edits_.push_back({&edit, in_scenario(scenario)});
    }
    for (const auto& edit : diff.entry_edits) edits_.push_back({&edit, ""});
  }

  Page build() {
    page_.frame = frame();
    page_.heading(title());
    add_edits();
    add_pictures();
    add_changes();
    add_one_sided("Scenarios only in the new", diff_.added_scenarios);
    add_one_sided("Scenarios only in the old", diff_.removed_scenarios);
    add_method();
    return std::move(page_);
  }

 private:
  std::string in_scenario(const ScenarioDiff& scenario) const {
    return diff_.scenarios.size() > 1 ? " (" + scenario.label + ")" : "";
  }

  /// The most items that a list may have.
  std::size_t limit(std::size_t if_brief, std::size_t if_full) const {
    return options_.all ? RowLimit().most : page_.choose(if_brief, if_full);
  }

  void add_omitted(std::size_t count, std::string_view noun) {
    if (count == 0) return;
    page_.paragraph(faint("And " + count_of(count, noun) + "; ") + code("--all") +
                    faint(" lists them."));
  }

  /// The result in a line, with the rule that caused it if only one was edited.
  std::string title() const {
    if (diff_.changes() == 0) return "No change in balance";
    const std::string changes = count_of(diff_.changes(), "metric");
    if (edits_.empty()) return changes + " changed";
    if (edits_.size() > 1) return count_of(edits_.size(), "edit") + " changed " + changes;
    return fmt::format("The edit to {} changed {}", edits_[0].name().unstyled(), changes);
  }

  /// The title, and a sentence for each of the first few changes.
  std::vector<Text> summary() const {
    constexpr std::size_t most_changes = 4;
    std::vector<Text> sentences{strong(title() + ".")};
    if (diff_.changes() == 0) {
      sentences.emplace_back(
          fmt::format("Of {}, none differs by more than luck explains and by {} or more.",
                      count_of(diff_.judged, "metric"), show_odds(diff_.min_change)));
    }
    for (const RankedChanges& changes : scenarios_) {
      for (const MetricChange* change : changes.all()) {
        if (sentences.size() > most_changes) return sentences;
        if (!has_changed(*change)) continue;
        sentences.push_back(sentence(metric_subject(change->after.id) +
                                     (change->difference() > 0 ? " rose from " : " fell from ") +
                                     strong(show_metric(change->before)) + " to " +
                                     strong(show_metric(change->after)) +
                                     in_scenario(*changes.scenario)));
      }
    }
    return sentences;
  }

  Frame frame() const {
    return {
        .kind = "perksim diff",
        .title = diff_.before.name + " → " + diff_.after.name,
        .subtitle = fmt::format("{} against {} · {} compared", count_of(diff_.before.runs, "run"),
                                with_commas(diff_.after.runs), count_of(diff_.judged, "metric")),
        .summary = summary(),
        .footer = figures_footer()};
  }

  void add_edits() {
    page_.section({"Edits", "What was edited"});
    if (!options_.unplayed_variants.empty()) page_.paragraph(unplayed_warning(options_));
    if (edits_.empty()) {
      page_.paragraph(diff_.changes() > 0
                          ? "No rule or entry of the design differs. Look at what the reports do "
                            "not hold, such as the variants of a sweep."
                          : "No rule or entry differs.");
      return;
    }
    TableBuilder rows(page_.verbosity, edits_.size(), {limit(20, most_rows_in_full)});
    rows.add_column({"edited"}, [&](std::size_t row) { return edits_[row].name(); });
    rows.add_column({"old"}, [&](std::size_t row) { return edits_[row].side(&Edit::before); });
    rows.add_column({"new"}, [&](std::size_t row) { return edits_[row].side(&Edit::after); });
    Table table = rows.build();
    table.row_noun = "edits";
    page_.add(std::move(table));
    add_omitted(rows.omitted_rows(), "more edit");
  }

  void add_pictures() {
    for (const auto& changes :
         std::span(scenarios_).first(std::min(scenarios_.size(), most_scenarios_shown))) {
      const ScenarioDiff& scenario = *changes.scenario;
      page_.section({diff_.scenarios.size() > 1 ? scenario.label : "Old and new",
                     "Old and new" + in_scenario(scenario),
                     "The headline metrics with their 95% intervals, then the curves that changed "
                     "at some level."});
      page_.add_detail([&] { return headline_gauges(changes); });
      page_.add_detail([&] { return changed_curves(scenario); });
    }
  }

  void continue_changes_section() {
    page_.section(
        {"Changes", options_.chosen ? "Chosen metrics" : "The headline metrics and every change"});
  }

  void add_changes() {
    const std::size_t most_scenarios = limit(most_scenarios_shown, scenarios_.size());
    std::size_t rows_left = limit(RowLimit().most, most_rows_in_full);
    std::size_t shown = 0;
    for (; shown < std::min(scenarios_.size(), most_scenarios) && rows_left > 0; ++shown) {
      const ScenarioDiff& scenario = *scenarios_[shown].scenario;
      continue_changes_section();
      page_.heading(diff_.scenarios.size() > 1 ? scenario.label : "Metrics");
      rows_left -= add_changes_table(scenarios_[shown], rows_left);
      const std::string scope = page_.choose(std::string(), in_scenario(scenario));
      add_one_sided("Only in the new" + scope, scenario.added);
      add_one_sided("Only in the old" + scope, scenario.removed);
    }
    continue_changes_section();
    add_omitted(scenarios_.size() - shown, "more changed scenario");
    if (const std::size_t unchanged = diff_.scenarios.size() - scenarios_.size(); unchanged > 0) {
      page_.paragraph("No change in " + count_of(unchanged, "other scenario") + ".");
    }
  }

  /// A brief table has the headline metrics and a dozen others, of which few are single levels.
  std::size_t brief_row_count(const RankedChanges& changes) const {
    constexpr std::size_t most_others = 12;
    constexpr std::size_t most_levels = 3;
    const std::size_t of_whole_run = std::ranges::count(
        changes.others, 0, [](const MetricChange* change) { return change->after.id.level(); });
    return changes.headline.size() +
           (options_.chosen ? most_others : std::min(most_others, of_whole_run + most_levels));
  }

  /// Returns the number of rows that it added.
  std::size_t add_changes_table(const RankedChanges& ranked, std::size_t rows_left) {
    const std::vector<const MetricChange*> changes = ranked.all();
    const auto side = [&](std::size_t row, std::size_t which) {
      const auto source = [&](std::size_t index) {
        return ranked.source(index == 0 ? "old" : "new");
      };
      return comparable_cells(std::array{&changes[row]->before, &changes[row]->after},
                              source)[which];
    };
    TableBuilder rows(page_.verbosity, changes.size(), {limit(brief_row_count(ranked), rows_left)});
    rows.add_column({"metric"}, [&](std::size_t row) {
      return rich_cell(changes[row]->name(), code(changes[row]->name()));
    });
    rows.add_column({"old", Align::right}, [&](std::size_t row) { return side(row, 0); });
    rows.add_column({"new", Align::right}, [&](std::size_t row) { return side(row, 1); });
    rows.add_column({"change"}, [&](std::size_t row) {
      Cell cell = change_text(*changes[row]);
      cell.sort_key = changes[row]->difference();
      return cell;
    });
    Table table = rows.build();
    table.row_noun = "metrics";
    if (diff_.scenarios.size() > 1) table.title = ranked.scenario->label;
    page_.add(std::move(table));
    add_omitted(rows.omitted_rows(), options_.chosen ? "more metric" : "more change");
    return changes.size() - rows.omitted_rows();
  }

  /// Lists the metrics or scenarios that only one side has.
  void add_one_sided(const std::string& label, const std::vector<std::string>& names) {
    if (names.empty()) return;
    const std::size_t shown = std::min(names.size(), limit(6, 8));
    const std::string rest =
        shown < names.size() ? " and " + with_commas(names.size() - shown) + " more" : "";
    page_.section({"Added and removed", "Added and removed"});
    page_.paragraph(label + ": " + join(std::span(names).first(shown), "; ") + rest + ".");
  }

  void add_method() {
    const auto side = [](const DiffSide& one) {
      return one.name + " (" + count_of(one.runs, "run") + ")";
    };
    page_.section({"Method", "How they were compared"});
    page_.heading("Compared");
    page_.paragraph(faint(fmt::format(
        "{} with {}, on {}. ~ is within what luck explains; slight is real but under {}%.",
        side(diff_.before), side(diff_.after), count_of(diff_.judged, "metric"),
        show_number(100 * diff_.min_change))));
    if (diff_.before.version != diff_.after.version) {
      page_.paragraph(fmt::format("The reports come from perksim {} and {}.", diff_.before.version,
                                  diff_.after.version));
    }
    if (!options_.watched.empty()) {
      page_.paragraph(fmt::format("Changes in {}, which alone decide the exit code: {}.",
                                  join(options_.watched, ", "),
                                  with_commas(diff_.changes(options_.watched))));
    }
  }

  const Diff& diff_;
  const DiffViewOptions& options_;
  std::vector<RankedChanges> scenarios_;
  std::vector<ScopedEdit> edits_;  ///< of the rules, then of single scenarios, then of the entries
  Page page_;
};

}  // namespace

Page diff_page(const Diff& diff, const DiffViewOptions& options, Verbosity verbosity) {
  return DiffPageBuilder(diff, options, verbosity).build();
}

Text unplayed_warning(const DiffViewOptions& options) {
  const bool is_one = options.unplayed_variants.size() == 1;
  return Text(fmt::format("The variant{} {} {} edited but not played. ", is_one ? "" : "s",
                          quoted_list(options.unplayed_variants), is_one ? "was" : "were"),
              Style::warning) +
         "To compare the variants too, add " + code("--variant none,each") + ".";
}

}  // namespace perksim::cli
