#include "cli/views/diff/diff_view.hpp"

#include <array>
#include <utility>

#include "cli/views/common/phrases.hpp"
#include "cli/views/diff/change_figures.hpp"
#include "cli/views/diff/diff_page.hpp"
#include "cli/views/diff/verdict_text.hpp"

namespace perksim::cli {
namespace {

void push_edits(JsonValue& list, const std::vector<Edit>& edits, std::string_view of,
                const JsonValue& scenario = {}) {
  for (const auto& edit : edits) {
    list.push(JsonValue::object({{"of", of},
                                 {"scenario", scenario},
                                 {"path", edit.path},
                                 {"old", edit.before},
                                 {"new", edit.after}}));
  }
}

std::string_view kind_name(MetricChange::Kind kind) {
  constexpr std::array<std::string_view, 3> names{"same", "unsure", "changed"};
  return names.at(static_cast<std::size_t>(kind));
}

/// A whole scenario has no metric.
JsonValue one_sided_json(const std::string& label, JsonValue metric, bool fails_gate) {
  JsonValue item = JsonValue::object({{"scenario", label}, {"metric", std::move(metric)}});
  if (fails_gate) item.add("fails", true);
  return item;
}

JsonValue change_json(const std::string& label, const MetricChange& change) {
  JsonValue item = JsonValue::object({{"scenario", label},
                                      {"metric", change.name()},
                                      {"old", change.before.value},
                                      {"new", change.after.value},
                                      {"margin", change.margin}});
  if (change.kind == MetricChange::Kind::unsure) item.add("could_be", change.could_be);
  if (change.is_extreme()) item.add("share_beyond", change.share_beyond);
  return item;
}

JsonValue untested_json(const Diff& diff) {
  JsonValue list = JsonValue::list();
  for (const UntestedEdit& item : diff.untested_edits) {
    list.push(JsonValue::object(
        {{"path", item.edit.path}, {"felt_by", JsonValue::list(item.edit.felt_by)}}));
  }
  for (const std::string& variant : diff.options.unplayed_variants) {
    list.push(JsonValue::object({{"path", "variants." + variant}, {"felt_by", JsonValue::list()}}));
  }
  return list;
}

/// The bytes are those of `to_json` with an `open_depth` of 2.
class DiffAsJson : public DiffWriter {
 public:
  explicit DiffAsJson(Output& output, JsonValue::Object more = {})
      : output_(output), more_(std::move(more)) {}

  bool add(const ScenarioDiff& scenario) override {
    for (const MetricChange& change : scenario.metric_changes) {
      if (change.kind == MetricChange::Kind::same) continue;
      (has_changed(change) ? changed_ : unsure_)
          .append(line_of(change_json(scenario.label, change)));
    }
    for (const OneSided& item : scenario.added)
      added_.append(line_of(one_sided_json(scenario.label, item.name, item.fails_gate)));
    for (const OneSided& item : scenario.removed)
      removed_.append(line_of(one_sided_json(scenario.label, item.name, item.fails_gate)));
    return false;
  }

  void finish(const Diff& diff) override {
    JsonValue edits = JsonValue::list();
    push_edits(edits, diff.rule_edits, "rules");
    push_edits(edits, diff.entry_edits, "entries");
    JsonValue scenarios = JsonValue::list();
    for (const auto& scenario : diff.scenarios) {
      push_edits(edits, scenario.edits, "scenario", scenario.label);
      scenarios.push(JsonValue::object(
          {{"scenario", scenario.label}, {"policy", scenario.policy}, {"runs", scenario.runs}}));
    }
    output_.write_text("{" + members_text({{"format", 1},
                                           {"kind", "diff"},
                                           {"verdict", kind_name(diff.verdict())},
                                           {"edits", edits},
                                           {"scenarios", scenarios},
                                           {"runs", diff.runs()},
                                           {"judged", diff.judged()}}));
    write_list("changed", {}, changed_);
    write_list("unsure", {}, unsure_);
    output_.write_text("," + members_text({{"untested", untested_json(diff)}}));
    write_list("added", diff.added_scenarios, added_);
    write_list("removed", diff.removed_scenarios, removed_);
    if (diff.is_of_some_metrics) more_.emplace_back("some_metrics_only", true);
    if (!release_warning(diff).empty()) more_.emplace_back("release_may_be_cause", true);
    if (diff.has_cut_short_runs) more_.emplace_back("cut_short", true);
    output_.write_text((more_.empty() ? "" : "," + members_text(more_)) + "\n}\n");
  }

 private:
  /// An item of a list, after a comma.
  static std::string line_of(const JsonValue& item) { return ",\n    " + to_json(item); }

  /// Without the braces.
  static std::string members_text(JsonValue::Object members) {
    const std::string text = to_json(std::move(members), 2);
    return text.substr(1, text.size() - 3);
  }

  void write_list(const std::string& key, const std::vector<OneSided>& scenarios,
                  const Spool& rest) {
    std::string first;
    for (const OneSided& item : scenarios)
      first += line_of(one_sided_json(item.name, {}, item.fails_gate));
    output_.write_text(",\n  " + to_json(key) + ": [" + (first.empty() ? "" : first.substr(1)));
    output_.write_spool(rest, first.empty() ? 1 : 0);
    output_.write_text(first.empty() && rest.size() == 0 ? "]" : "\n  ]");
  }

  Output& output_;
  JsonValue::Object more_;
  Spool changed_ = output_.new_spool();
  Spool unsure_ = output_.new_spool();
  Spool added_ = output_.new_spool();
  Spool removed_ = output_.new_spool();
};

/// The column `verdict` keeps the words that released scripts know, and `conclusion` has the three.
class DiffAsCsv : public DiffWriter {
 public:
  explicit DiffAsCsv(Output& output) : output_(output) {}

  bool add(const ScenarioDiff& scenario) override {
    CsvRows records;
    for (const MetricChange& change : scenario.metric_changes) {
      const std::string_view verdict = has_changed(change) ? "changed"
                                       : change.is_real    ? "slight"
                                                           : "noise";
      records.push_back({scenario.label, change.name(), verdict, change.before.value,
                         change.after.value, change.margin, kind_name(change.kind),
                         change.could_be});
    }
    for (const OneSided& item : scenario.added)
      records.push_back(one_sided_row(scenario.label, item.name, "added", item.fails_gate));
    for (const OneSided& item : scenario.removed)
      records.push_back(one_sided_row(scenario.label, item.name, "removed", item.fails_gate));
    rows_.append(to_csv(records));
    return false;
  }

  void finish(const Diff& diff) override {
    CsvRows records{
        {"scenario", "metric", "verdict", "old", "new", "margin", "conclusion", "could_be"}};
    for (const OneSided& item : diff.added_scenarios)
      records.push_back(one_sided_row(item.name, "", "added", item.fails_gate));
    for (const OneSided& item : diff.removed_scenarios)
      records.push_back(one_sided_row(item.name, "", "removed", item.fails_gate));
    output_.write_csv(records);
    output_.write_spool(rows_);
  }

 private:
  static JsonValue::List one_sided_row(const std::string& label, const std::string& metric,
                                       std::string_view verdict, bool fails_gate) {
    return {label, metric, verdict, {}, {}, {}, fails_gate ? "changed" : "", {}};
  }

  Output& output_;
  Spool rows_ = output_.new_spool();
};

class DiffAsPage : public DiffWriter {
 public:
  DiffAsPage(Output& output, const DiffOptions& options, const DiffViewOptions& view_options)
      : output_(output), page_(view_options, !options.chosen.empty(), output.verbosity()) {}

  bool add(const ScenarioDiff& scenario) override { return page_.add(scenario); }
  void finish(const Diff& diff) override { output_.write_page(page_.finish(diff)); }

 private:
  Output& output_;
  DiffPage page_;
};

}  // namespace

std::unique_ptr<DiffWriter> diff_writer(Output& output, const DiffOptions& options,
                                        const DiffViewOptions& view_options) {
  if (output.format() == Format::json) return std::make_unique<DiffAsJson>(output);
  if (output.format() == Format::csv) return std::make_unique<DiffAsCsv>(output);
  return std::make_unique<DiffAsPage>(output, options, view_options);
}

void warn_about(const Diff& diff, Output& output) {
  for (const Text& warning : untested_warnings(diff)) output.warn(warning);
  if (const Text warning = release_warning(diff); !warning.empty()) output.warn(warning);
  if (diff.has_cut_short_runs) output.warn(cut_short_warning());
}

void write_empty_diff(Output& output, JsonValue::Object more) {
  if (output.format() == Format::csv) return DiffAsCsv(output).finish({});
  DiffAsJson(output, std::move(more)).finish({});
}

}  // namespace perksim::cli
