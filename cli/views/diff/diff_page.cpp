#include "cli/views/diff/diff_page.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "cli/views/common/droughts.hpp"
#include "cli/views/common/metric_figures.hpp"
#include "cli/views/common/phrases.hpp"
#include "cli/views/diff/change_figures.hpp"
#include "cli/views/diff/diff_charts.hpp"
#include "cli/views/diff/verdict_text.hpp"
#include "cli/views/labels/entry_names.hpp"
#include "cli/views/labels/glossary.hpp"
#include "sim/base/text.hpp"
#include "sim/read/values/shape.hpp"

namespace perksim::cli {
namespace {

/// Without --all, a full page lists this many edits and this many changes.
constexpr std::size_t most_rows_in_full = 4000;
/// Only so many scenarios get pictures, or a table on a brief page.
constexpr std::size_t most_scenarios_shown = 6;

constexpr const char* change_meaning =
    R"(the new figure less the old. A point is a percentage point. "Same" and "slight" are too )"
    R"(small to count, and "unsure" needs more runs)";

/// An edit's path names an entry by its id alone.
Cell edit_cell(const EditRow& edit) {
  Cell cell = edit.name();
  if (edit.adds_or_removes) return cell;
  const bool is_rule = find_key(rules_shape().keys, split(edit.path, '.').front()) != nullptr;
  cell.small_print = meaning_of_setting(is_rule ? edit.path : "upgrades." + edit.path);
  return cell;
}

/// Empty for the reports of a design that cannot be played.
std::string who_plays(const ScenarioDiff& scenario) {
  if (scenario.setups.empty()) return {};
  const Setup& setup = scenario.setups.back();
  return " The runs are those of a player who " + plain_habit(*setup.design, setup.policy) + ".";
}

std::string why_added(Stake stake) {
  switch (stake) {
    case Stake::rerolls: return "This player was added because it rerolls, banishes or skips.";
    case Stake::value: return "This player was added because it chooses by value.";
    case Stake::tags: return "This player was added because it chooses by tags.";
    case Stake::taste: return "This player was added because the edit changes what it likes.";
    case Stake::path:
      return "This player was added because the edit lies on the path to its build.";
    case Stake::reach:
      return "This player was added because the others seldom reach what was edited. It aims at "
             "that, as if it were a build.";
    case Stake::indirect: break;
  }
  return "This player was added because the edit may bear on its choices.";
}

class DiffPageBuilder {
 public:
  DiffPageBuilder(const Diff& diff, const DiffViewOptions& options, Verbosity verbosity,
                  std::span<const RankedChanges> shown, std::size_t changed_scenarios,
                  std::vector<Text> effects)
      : diff_(diff),
        options_(options),
        scenarios_(shown),
        changed_scenarios_(changed_scenarios),
        edits_(edit_rows(diff, options)),
        effects_(std::move(effects)),
        page_{.verbosity = verbosity} {}

  Page build() {
    page_.frame = frame();
    page_.heading(diff_title(diff_, edits_));
    add_edits();
    add_effects();
    add_pictures();
    add_changes();
    add_one_sided("Scenarios only in the new", diff_.added_scenarios, false);
    add_one_sided("Scenarios only in the old", diff_.removed_scenarios, false);
    add_method();
    return std::move(page_);
  }

 private:
  bool has_chosen() const { return !diff_.options.chosen.empty(); }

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

  void add_if_any(Text text) {
    if (!text.empty()) page_.paragraph(std::move(text));
  }

  Frame frame() const {
    std::vector<Text> summary{strong(diff_title(diff_, edits_) + ".")};
    summary.insert(summary.end(), effects_.begin(), effects_.end());
    if (effects_.empty()) {
      for (const Text& text : {same_text(diff_), unsure_text(diff_)}) {
        if (!text.empty()) summary.push_back(text);
      }
    }
    return {.kind = "perksim diff",
            .title = diff_.before.name + " → " + diff_.after.name,
            .subtitle = count_of(diff_.judged(), "metric") + " compared",
            .summary = std::move(summary),
            .footer = figures_footer()};
  }

  void add_edits() {
    page_.section({"Edits", "What was edited"});
    if (edits_.empty()) {
      const bool is_unexplained =
          diff_.count(MetricChange::Kind::changed) > 0 && !diff_.spans_releases();
      page_.paragraph(
          is_unexplained ? "No rule or entry of the design differs. Look at what the reports do "
                           "not hold, such as the variants of a sweep."
          : diff_.after.runs > 0
              ? "No rule or entry differs, in the design or in a variant that the reports played."
              : "No rule or entry differs.");
      return;
    }
    TableBuilder rows(page_.verbosity, edits_.size(), {limit(20, most_rows_in_full)});
    rows.add_column({"edited"}, [&](std::size_t row) { return edit_cell(edits_[row]); });
    rows.add_column({"old"}, [&](std::size_t row) { return edits_[row].before; });
    rows.add_column({"new"}, [&](std::size_t row) { return edits_[row].after; });
    Table table = rows.build();
    table.row_noun = "edits";
    page_.add(std::move(table));
    add_omitted(rows.omitted_rows(), "more edit");
  }

  /// A full page has them in its summary.
  void add_effects() {
    if (effects_.empty()) return;
    List list;
    for (const Text& effect : effects_) list.items.push_back({effect});
    page_.add_stand_in(Heading{edits_.empty() ? "What changed" : "What that did"});
    page_.add_stand_in(std::move(list));
  }

  void add_pictures() {
    for (const auto& changes :
         scenarios_.first(std::min(scenarios_.size(), most_scenarios_shown))) {
      const ScenarioDiff& scenario = *changes.scenario;
      page_.section({diff_.scenarios.size() > 1 ? scenario.label : "Old and new",
                     "Old and new" + in_scenario(scenario),
                     "The headline metrics with their 95% intervals, then the curves that changed "
                     "at some level." +
                         who_plays(scenario)});
      page_.add_detail([&] { return headline_gauges(changes); });
      page_.add_detail([&] { return changed_curves(scenario); });
    }
  }

  void continue_changes_section() {
    page_.section(
        {"Changes", has_chosen() ? "Chosen metrics" : "The headline metrics and every change"});
  }

  void add_changes() {
    std::size_t rows_left = limit(RowLimit().most, most_rows_in_full);
    std::size_t shown = 0;
    for (; shown < scenarios_.size() && rows_left > 0; ++shown) {
      const ScenarioDiff& scenario = *scenarios_[shown].scenario;
      continue_changes_section();
      page_.heading(diff_.scenarios.size() > 1 ? scenario.label : "Metrics");
      if (scenario.stake) page_.add_stand_in(Paragraph{faint(why_added(*scenario.stake))});
      rows_left -= add_changes_table(scenarios_[shown], rows_left);
      explain_gap(scenarios_[shown]);
      if (scenario.stake) continue;
      const std::string scope = page_.choose(std::string(), in_scenario(scenario));
      add_one_sided("Only in the new" + scope, scenario.added, true);
      add_one_sided("Only in the old" + scope, scenario.removed, true);
    }
    continue_changes_section();
    add_omitted(changed_scenarios_ - shown, "more changed scenario");
  }

  /// Once, under the first table that has a row of `rare_gap`.
  void explain_gap(const RankedChanges& ranked) {
    const auto side = side_where_gap_differs(*ranked.scenario);
    const auto is_of_gap = [](const MetricChange* change) { return is_gap(change->after.id); };
    if (has_explained_gap_ || !side || ranked.scenario->setups.empty() ||
        std::ranges::none_of(ranked.all(), is_of_gap))
      return;
    page_.paragraph(why_gap_differs(ranked.scenario->setups[*side]));
    has_explained_gap_ = true;
  }

  /// Only a brief page folds rows, since a full one can be searched and sorted.
  std::vector<FoldedRow> rows_of(const RankedChanges& ranked) const {
    if (!options_.all && !has_chosen() && !page_.is_full()) return fold_alike(ranked.all());
    std::vector<FoldedRow> rows;
    for (const MetricChange* change : ranked.all()) rows.push_back({change, {change}});
    return rows;
  }

  /// The entry's name, and what else the row stands for.
  std::string remark_on(const FoldedRow& row) const {
    const MetricId& id = row.lead->after.id;
    std::string name = is_of_entry(id) ? options_.name_of(id.subject()) : "";
    if (row.members.size() == 1) return name;
    const std::size_t others = row.members.size() - 1;
    if (id.level() > 0) return "and " + count_of(others, "more level");
    return fmt::format("{}and {} alike", name.empty() ? "" : name + ", ", with_commas(others));
  }

  /// Returns the number of rows that it added.
  std::size_t add_changes_table(const RankedChanges& ranked, std::size_t rows_left) {
    const std::vector<FoldedRow> changes = rows_of(ranked);
    if (changes.empty()) return 0;
    const auto side = [&](std::size_t row, bool is_new) {
      const MetricChange& change = *changes[row].lead;
      Figure figure = figure_of(is_new ? &change.after : &change.before,
                                ranked.source(change, is_new ? "new" : "old"));
      const ChangeFigures shown = figures_of(change);
      figure.text = is_new ? shown.after : shown.before;
      return rich_cell(figure.text, figure);
    };
    const std::size_t most_others = ranked.scenario->stake ? 5 : 12;
    TableBuilder rows(page_.verbosity, changes.size(),
                      {limit(ranked.headline.size() + most_others, rows_left)});
    rows.add_column({"metric"}, [&](std::size_t row) {
      const std::string remark = remark_on(changes[row]);
      Cell cell = metric_cell(changes[row].lead->after.id, options_.names);
      if (!remark.empty() && !page_.is_full()) cell.text += faint(" (" + remark + ")");
      return cell;
    });
    rows.add_column({"old", Align::right}, [&](std::size_t row) { return side(row, false); });
    rows.add_column({"new", Align::right}, [&](std::size_t row) { return side(row, true); });
    rows.add_column({.title = "change", .meaning = change_meaning}, [&](std::size_t row) {
      Cell cell = change_text(*changes[row].lead);
      cell.sort_key = changes[row].lead->difference();
      return cell;
    });
    Table table = rows.build();
    table.row_noun = "metrics";
    if (diff_.scenarios.size() > 1) table.title = ranked.scenario->label;
    if (ranked.scenario->stake) table.note = why_added(*ranked.scenario->stake);
    page_.add(std::move(table));
    const std::size_t shown = changes.size() - rows.omitted_rows();
    std::size_t omitted = 0;
    for (const FoldedRow& row : std::span(changes).subspan(shown)) omitted += row.members.size();
    add_omitted(omitted, has_chosen() ? "more metric" : "more change");
    return shown;
  }

  /// Lists the metrics or scenarios that only one side has, first those that fail the gate.
  void add_one_sided(const std::string& label, std::vector<OneSided> items, bool is_of_metrics) {
    if (items.empty()) return;
    std::stable_partition(items.begin(), items.end(),
                          [](const OneSided& item) { return item.fails_gate; });
    std::vector<std::string> names;
    for (const OneSided& item : std::span(items).first(std::min(items.size(), limit(6, 8)))) {
      names.push_back(is_of_metrics && page_.is_full()
                          ? metric_label(MetricId::parse(item.name), options_.names)
                          : item.name);
    }
    const std::string rest = names.size() < items.size()
                                 ? " and " + with_commas(items.size() - names.size()) + " more"
                                 : "";
    page_.section({"Added and removed", "Added and removed"});
    page_.paragraph(label + ": " + join(names, "; ") + rest + ".");
  }

  std::string what_was_compared() const {
    const auto side = [](const DiffSide& one) {
      return one.runs > 0 ? one.name + " (" + count_of(one.runs, "run") + ")" : one.name;
    };
    // A full page leaves out folders, which may be all that tells the two apart.
    std::string text = page_.choose("", "Old: ") + side(diff_.before) +
                       page_.choose(" with ", ". New: ") + side(diff_.after);
    if (diff_.runs() == 0) return text + ".";
    std::vector<std::string> players;
    for (const ScenarioDiff& scenario : diff_.scenarios) {
      if (scenario.runs > 0) add_if_new(players, scenario.policy);
    }
    return fmt::format("{}{} {} on the same luck, by the player{} {}.", text,
                       diff_.after.runs > 0 ? ". To settle the rest, their designs were played for"
                                            : page_.choose(", over", ". Both were played for"),
                       count_of(diff_.runs(), "run"), players.size() > 1 ? "s" : "",
                       short_list(players));
  }

  void add_method() {
    page_.section({"Method", "How they were compared"});
    page_.heading("Compared");
    page_.paragraph(faint(what_was_compared()));
    add_if_any(same_text(diff_));
    add_if_any(unsure_text(diff_));
    const std::size_t reserves = diff_.options.reserve_variants.size();
    if (reserves > 0 && !edits_.empty() && diff_.verdict() == MetricChange::Kind::changed &&
        std::ranges::none_of(diff_.scenarios, &ScenarioDiff::is_reserve)) {
      page_.paragraph(count_of(reserves, "variant was", "variants were") +
                      " not played; to see what the edits do there, add " +
                      code("--variant none,each") + ".");
    }
    add_if_any(gate_text(diff_, options_));
  }

  const Diff& diff_;
  const DiffViewOptions& options_;
  std::span<const RankedChanges> scenarios_;
  std::size_t changed_scenarios_;
  std::vector<EditRow> edits_;
  std::vector<Text> effects_;
  bool has_explained_gap_ = false;
  Page page_;
};

}  // namespace

DiffPage::DiffPage(const DiffViewOptions& options, bool has_chosen, Verbosity verbosity)
    : options_(options),
      verbosity_(verbosity),
      ranker_(has_chosen, options.all || verbosity == Verbosity::full),
      effects_(options, verbosity) {}

bool DiffPage::add(const ScenarioDiff& scenario) {
  std::optional<RankedChanges> ranked = ranker_.rank(scenario);
  if (!ranked) return false;
  ++changed_scenarios_;
  effects_.add_scenario(*ranked);
  const bool has_room = options_.all || shown_.size() < most_scenarios_shown ||
                        (verbosity_ == Verbosity::full && rows_shown_ < most_rows_in_full);
  if (!has_room) return false;
  rows_shown_ += ranked->all().size();
  shown_.push_back(std::move(*ranked));
  return true;
}

Page DiffPage::finish(const Diff& diff) const {
  return DiffPageBuilder(diff, options_, verbosity_, shown_, changed_scenarios_,
                         effects_.sentences())
      .build();
}

}  // namespace perksim::cli
