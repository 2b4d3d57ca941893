#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>

#include <fmt/core.h>

#include "cli/views/common/headline_metrics.hpp"
#include "cli/views/common/numbers.hpp"
#include "cli/views/diff/diff_view.hpp"
#include "sim/base/text.hpp"

namespace perksim::cli {
namespace {

using Kind = MetricChange::Kind;

bool has_changed(const MetricChange& change) { return change.kind == Kind::changed; }

bool is_of_one_level(const MetricChange* change) { return change->name().starts_with("level."); }

/// Short enough for a table cell. What is not there has its default, or is a whole entry.
std::string edited_value(const JsonValue& value, std::string_view if_absent) {
  constexpr std::size_t longest = 60;
  if (value == JsonValue()) return std::string(if_absent);
  std::string text = brief(value);
  if (text.size() <= longest) return text;
  std::size_t kept = longest;
  while (kept > 0 && (text[kept] & 0xC0) == 0x80) --kept;
  return text.substr(0, kept) + "...";
}

std::vector<Cell> edit_row(const Edit& edit, const std::string& where) {
  const bool is_whole = edit.before.as<JsonValue::Object>() || edit.after.as<JsonValue::Object>();
  const char* absent = is_whole ? "(none)" : "(default)";
  return {code(edit.path) + faint(where), edited_value(edit.before, absent),
          edited_value(edit.after, absent)};
}

std::vector<Cell> movement_row(const MetricChange& change) {
  const auto both = show_alike(std::array{&change.before, &change.after});
  return {change.name(), both[0], both[1], movement_text(change)};
}

class DiffPage {
 public:
  DiffPage(const Diff& diff, const DiffViewOptions& view) : diff_(diff), view_(view) {}

  Page build() {
    page_.heading(diff_title(diff_));
    if (!view_.unplayed_variants.empty()) page_.paragraph(unplayed_warning(view_));
    add_edits();
    add_scenarios();
    add_names("Scenarios only in the new", diff_.added_scenarios);
    add_names("Scenarios only in the old", diff_.removed_scenarios);
    page_.heading("Compared");
    page_.append(diff_method(diff_, view_));
    return std::move(page_);
  }

 private:
  std::size_t room_for(std::size_t count, std::size_t usual) const {
    return view_.all ? count : std::min(count, usual);
  }

  void add_rest(std::size_t left_out, std::string_view noun) {
    if (left_out == 0) return;
    page_.paragraph(faint("And " + count_of(left_out, noun) + "; ") + code("--all") +
                    faint(" lists them."));
  }

  void add_edits() {
    constexpr std::size_t usual = 20;
    Table table = edits_table(diff_);
    const std::size_t count = table.rows.size();
    if (count == 0) {
      const bool is_puzzling = diff_.changes() > 0;
      page_.paragraph(is_puzzling ? "No rule or entry of the design differs. Look at what the "
                                    "reports do not hold, such as the variants of a sweep."
                                  : "No rule or entry differs.");
      return;
    }
    table.rows.resize(room_for(count, usual));
    page_.add(table);
    add_rest(count - table.rows.size(), "more edit");
  }

  void add_scenarios() {
    constexpr std::size_t usual = 6;
    std::vector<const ScenarioDiff*> worth_showing;
    for (const auto& scenario : diff_.scenarios) {
      const bool has_news = std::ranges::any_of(scenario.metric_changes, has_changed) ||
                            !scenario.added.empty() || !scenario.removed.empty();
      if (has_news || &scenario == diff_.scenarios.data()) worth_showing.push_back(&scenario);
    }
    const std::size_t shown = room_for(worth_showing.size(), usual);
    for (const auto* scenario : std::span(worth_showing).first(shown)) add_scenario(*scenario);
    add_rest(worth_showing.size() - shown, "more changed scenario");
    if (const std::size_t quiet = diff_.scenarios.size() - worth_showing.size(); quiet > 0) {
      page_.paragraph("No change in " + count_of(quiet, "other scenario") + ".");
    }
  }

  void add_scenario(const ScenarioDiff& scenario) {
    page_.heading(diff_.scenarios.size() > 1 ? scenario.label : "Metrics");
    Table table{{{"metric"}, {"old", Align::right}, {"new", Align::right}, {"change"}}};
    std::vector<const MetricChange*> others;
    for (const auto& change : scenario.metric_changes) {
      if (is_headline(change)) {
        table.rows.push_back(movement_row(change));
      } else if (has_changed(change) || view_.chosen) {
        others.push_back(&change);
      }
    }
    // The surest first. Single levels mostly repeat what a headline metric says.
    std::ranges::stable_sort(others, {}, [](const MetricChange* change) {
      const double sureness =
          has_changed(*change) ? std::abs(change->difference()) / change->margin : 0;
      return std::tuple(!has_changed(*change), is_of_one_level(change), -sureness);
    });
    constexpr std::size_t usual = 12;
    constexpr std::size_t usual_levels = 3;
    const std::size_t not_levels = others.size() - std::ranges::count_if(others, is_of_one_level);
    const std::size_t shown =
        room_for(others.size(), view_.chosen ? usual : std::min(usual, not_levels + usual_levels));
    for (const auto* change : std::span(others).first(shown))
      table.rows.push_back(movement_row(*change));
    page_.add(table);
    add_rest(others.size() - shown, view_.chosen ? "more metric" : "more change");
    add_names("Only in the new", scenario.added);
    add_names("Only in the old", scenario.removed);
  }

  void add_names(const std::string& label, const std::vector<std::string>& names) {
    constexpr std::size_t usual = 6;
    if (names.empty()) return;
    const std::size_t shown = room_for(names.size(), usual);
    const std::string rest =
        shown < names.size() ? " and " + with_commas(names.size() - shown) + " more" : "";
    page_.paragraph(label + ": " + join(std::span(names).first(shown), "; ") + rest + ".");
  }

  const Diff& diff_;
  const DiffViewOptions& view_;
  Page page_;
};

}  // namespace

Text unplayed_warning(const DiffViewOptions& view) {
  const bool is_one = view.unplayed_variants.size() == 1;
  return Text(fmt::format("The variant{} {} {} edited but not played. ", is_one ? "" : "s",
                          quoted_list(view.unplayed_variants), is_one ? "was" : "were"),
              Style::warning) +
         "To compare the variants too, add " + code("--variant none,each") + ".";
}

Table edits_table(const Diff& diff) {
  Table table{{{"edited"}, {"old"}, {"new"}}};
  for (const auto& edit : diff.rule_edits) table.rows.push_back(edit_row(edit, ""));
  for (const auto& scenario : diff.scenarios) {
    const std::string where = diff.scenarios.size() > 1 ? " (" + scenario.label + ")" : "";
    for (const auto& edit : scenario.edits) table.rows.push_back(edit_row(edit, where));
  }
  for (const auto& edit : diff.entry_edits) table.rows.push_back(edit_row(edit, ""));
  return table;
}

std::string diff_title(const Diff& diff) {
  if (diff.changes() == 0) return "No change in balance";
  const std::string changes = count_of(diff.changes(), "metric");
  const auto edits = edits_table(diff).rows;
  if (edits.empty()) return changes + " changed";
  if (edits.size() > 1) return count_of(edits.size(), "edit") + " changed " + changes;
  return fmt::format("The edit to {} changed {}", edits[0][0].text.unstyled(), changes);
}

bool is_headline(const MetricChange& change) {
  const auto* row = std::ranges::find(headline_rows, change.name(), &HeadlineRow::metric);
  return row != headline_rows.end() &&
         (row->shown_at_zero || change.before.value != 0 || change.after.value != 0);
}

Text movement_text(const MetricChange& change) {
  if (change.kind == Kind::noise) return faint("~");
  if (change.kind == Kind::unjudged) return faint("not judged");
  // The rougher of the two decides the digits, as it does for the values beside it.
  Metric size = std::ranges::max(change.before, change.after, {},
                                 [](const Metric& metric) { return metric.high - metric.low; });
  size.value = std::abs(change.difference());
  std::string text = show_metric(size);
  if (size.kind() == MetricKind::rate) {
    text.replace(text.size() - 1, 1, text == "1%" ? " point" : " points");
  }
  text.insert(0, change.difference() > 0 ? "+" : "-");
  return has_changed(change) ? strong(text) : faint(text + ", slight");
}

Page diff_method(const Diff& diff, const DiffViewOptions& view) {
  const auto side = [](const DiffSide& one) {
    return one.name + " (" + count_of(one.runs, "run") + ")";
  };
  Page page;
  page.paragraph(faint(fmt::format(
      "{} with {}, on {}. ~ is within what luck explains; slight is real but under {}%.",
      side(diff.before), side(diff.after), count_of(diff.judged, "metric"),
      show_number(100 * diff.min_change))));
  if (diff.before.version != diff.after.version) {
    page.paragraph(fmt::format("The reports come from perksim {} and {}.", diff.before.version,
                               diff.after.version));
  }
  if (!view.watched.empty()) {
    page.paragraph(fmt::format("Changes in {}, which alone decide the exit: {}.",
                               join(view.watched, ", "), with_commas(diff.changes(view.watched))));
  }
  return page;
}

Page diff_page(const Diff& diff, const DiffViewOptions& view) {
  return DiffPage(diff, view).build();
}

}  // namespace perksim::cli
