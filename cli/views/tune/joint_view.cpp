#include "cli/views/tune/joint_view.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "cli/views/common/numbers.hpp"
#include "cli/views/common/phrases.hpp"
#include "sim/base/text.hpp"
#include "sim/saved/report_json.hpp"

namespace perksim::cli {
namespace {

using JointOutcome = JointTuning::Outcome;

/// In the order of the enum.
constexpr std::array<std::string_view, 5> joint_outcome_names{
    "hit", "nearest-whole", "out-of-reach", "conflict", "unconfirmed"};

class JointPage {
 public:
  JointPage(const JointTuning& tuning, const TuneViewOptions& options)
      : tuning_(tuning), options_(options), edits_(tuning.edits()) {}

  Page build(const PlayerNotes& notes) && {
    page_.heading(notes.after(title() + for_stand_in(options_)));
    notes.add_to(page_);
    page_.paragraph(explanation());
    page_.add(rules_table());
    page_.paragraph(fmt::format("On {}:", count_of(tuning_.confirmed.runs, "fresh run")));
    page_.add(targets_table());
    if (const auto& effect = tuning_.confirmed.side_effect; effect && !edits_.empty())
      page_.paragraph("Worst side effect: " + side_effect_text(*effect) + ".");
    if (!edits_.empty()) {
      page_.paragraph("To see all that it changes:");
      page_.add(CommandLine{run_command(options_, edits_)});
    }
    if (!tuning_.reached() && tuning_.outcome != JointOutcome::unconfirmed) add_next_steps();
    add_target_notes(page_, tuning_.confirmed.standings, options_);
    return std::move(page_);
  }

 private:
  std::string some_targets(const std::vector<std::size_t>& chosen) const {
    return targets_text(options_.targets, tuning_.present, chosen);
  }

  Text title() const {
    const std::string all = targets_text(options_.targets, tuning_.present);
    std::vector<std::size_t> unreachable;
    unreachable.reserve(tuning_.obstacles.out_of_reach.size());
    for (const auto& each : tuning_.obstacles.out_of_reach) unreachable.push_back(each.target);
    switch (tuning_.outcome) {
      case JointOutcome::out_of_reach:
        return {
            some_targets(unreachable) + (unreachable.size() > 1 ? " are" : " is") + " out of reach",
            Style::bad};
      case JointOutcome::conflict:
        return {some_targets(tuning_.obstacles.conflict) + " conflict", Style::bad};
      case JointOutcome::unconfirmed: return {"Not confirmed: " + all, Style::bad};
      case JointOutcome::hit:
      case JointOutcome::nearest_whole: break;
    }
    if (edits_.empty() && tuning_.outcome == JointOutcome::hit)
      return {"Already met: " + all, Style::good};
    return (edits_.empty() ? "The design as it is" : point_name(edits_)) +
           (edits_.size() > 1 ? " give " : " gives ") + figures_text(tuning_.confirmed.standings);
  }

  Text explanation() const {
    const Obstacles& obstacles = tuning_.obstacles;
    switch (tuning_.outcome) {
      case JointOutcome::hit:
        return edits_.empty() ? "Nothing needs to change."
                              : "Of the values that do so, these are the nearest to the present "
                                "ones that the search found.";
      case JointOutcome::nearest_whole:
        return "No whole values give exactly " +
               target_amount(options_.targets[0], tuning_.present[0].metric) +
               "; these come nearest.";
      case JointOutcome::unconfirmed:
        return "These values come so close that luck decides: try more " + code("--runs") +
               ", or leave more room in the targets.";
      case JointOutcome::conflict:
        return "Each can be met alone, but the search found no values in these ranges that meet "
               "them together. These come nearest.";
      case JointOutcome::out_of_reach: break;
    }
    if (options_.targets.size() == 1)
      return "The search found no values in these ranges that meet it. These come nearest.";
    std::string text;
    for (const auto& each : obstacles.out_of_reach) {
      if (each.nearest.standings.empty()) continue;
      const Metric& metric = each.nearest.standings[0].metric;
      text += fmt::format("Even as the only target, {} gets no nearer than {}. ", metric.name(),
                          show_metric(metric));
    }
    if (!obstacles.conflict.empty())
      text += "Also, " + some_targets(obstacles.conflict) + " conflict. ";
    return text + "These values come nearest to all the targets.";
  }

  /// Whether a wider range might have let the rule go further.
  bool is_at_an_end(std::size_t i) const {
    const TunableRule& rule = tuning_.rules[i];
    const double value = tuning_.setting[i];
    return value != rule.present && (value == rule.high || (value == rule.low && value != 0));
  }

  Table rules_table() const {
    Table table{{{"rule"}, {"now", Align::right}, {"new", Align::right}, {"range"}}};
    for (std::size_t i = 0; i < tuning_.rules.size(); ++i) {
      const TunableRule& rule = tuning_.rules[i];
      const bool stays = rule.is_stated && tuning_.setting[i] == rule.present;
      table.rows.push_back(
          {rule.path, present_text(rule),
           Text(setting_text(tuning_.setting[i]), stays ? Style::plain : Style::strong),
           faint(setting_text(rule.low) + " to " + setting_text(rule.high))});
    }
    return table;
  }

  Table targets_table() const {
    Table table{
        {{"metric"}, {"target", Align::right}, {"now", Align::right}, {"new", Align::right}, {}}};
    for (std::size_t i = 0; i < options_.targets.size(); ++i) {
      const Standing& standing = tuning_.confirmed.standings[i];
      table.rows.push_back(
          {standing.metric.name(), target_amount(options_.targets[i], standing.metric),
           show_metric(tuning_.present[i].metric), strong(show_metric(standing.metric)),
           standing.holds ? Text("met", Style::good) : Text("missed", Style::bad)});
    }
    return table;
  }

  void add_next_steps() {
    std::vector<std::string> at_an_end;
    for (std::size_t i = 0; i < tuning_.rules.size(); ++i) {
      if (is_at_an_end(i)) at_an_end.push_back(tuning_.rules[i].path);
    }
    const std::string widen =
        at_an_end.empty() ? ""
                          : "A wider range for " + join_with_and(at_an_end) + " may come nearer. ";
    page_.paragraph(widen + "To look for another rule to vary:");
    page_.add(CommandLine{tune_command_line(options_, {})});
  }

  const JointTuning& tuning_;
  const TuneViewOptions& options_;
  std::vector<Override> edits_;
  Page page_;
};

JsonValue measured_json(const Metric& metric) {
  if (metric.means_never(metric.value))
    return JsonValue::object({{"value", {}}, {"name", metric.name()}});
  JsonValue json = metric_json(metric);
  json.add("name", metric.name());
  return json;
}

JsonValue joint_json(const JointTuning& tuning, const TuneViewOptions& options) {
  const Standings& standings = tuning.confirmed.standings;
  JsonValue set = JsonValue::object();
  for (std::size_t i = 0; i < tuning.rules.size(); ++i)
    set.add(tuning.rules[i].path, tuning.setting[i]);
  JsonValue targets = JsonValue::list();
  for (std::size_t i = 0; i < standings.size(); ++i) {
    JsonValue target = target_json(options.targets[i], tuning.present[i]);
    target.add("met", standings[i].holds);
    target.add("metric", measured_json(standings[i].metric));
    targets.push(std::move(target));
  }
  JsonValue conflict = JsonValue::list();
  for (const std::size_t i : tuning.obstacles.conflict) conflict.push(options.targets[i].text);
  JsonValue out_of_reach = JsonValue::list();
  for (const auto& each : tuning.obstacles.out_of_reach)
    out_of_reach.push(options.targets[each.target].text);
  JsonValue json = JsonValue::object(
      {{"format", 1},
       {"kind", "tune"},
       {"reached", tuning.reached()},
       {"outcome", joint_outcome_names.at(static_cast<std::size_t>(tuning.outcome))},
       {"already_met", tuning.outcome == JointOutcome::hit && tuning.edits().empty()},
       {"runs", tuning.confirmed.runs},
       {"policy", options.scenario.policy()},
       {"set", set},
       {"targets", targets},
       {"conflict", conflict},
       {"out_of_reach", out_of_reach},
       {"side_effect", side_effect_json(tuning.confirmed.side_effect)},
       {"command", run_command(options, tuning.edits())}});
  // These are the fields of the search for one rule and one target.
  if (tuning.rules.size() == 1) {
    json.add("path", tuning.rules[0].path);
    json.add("value", tuning.setting[0]);
  }
  if (standings.size() == 1) {
    json.add("target", standings[0].number);
    json.add("metric", measured_json(standings[0].metric));
  }
  return json;
}

CsvRows joint_csv(const JointTuning& tuning) {
  CsvRows rows{tune_csv_header()};
  for (std::size_t i = 0; i < tuning.rules.size(); ++i) {
    for (const Standing& standing : tuning.confirmed.standings) {
      rows.push_back(tune_csv_row(tuning.rules[i].path, tuning.setting[i], tuning.reached(),
                                  standing.number, standing.metric));
    }
  }
  return rows;
}

}  // namespace

void write_joint_tuning(Output& output, const JointTuning& tuning, const TuneViewOptions& options) {
  warn_of_figures(output, options.scenario, tuning.edits(), tuning.confirmed);
  const PlayerNotes notes = explain_player(output, options);
  if (output.format() == Format::json) {
    output.write_json(joint_json(tuning, options), 2);
  } else if (output.format() == Format::csv) {
    output.write_csv(joint_csv(tuning));
  } else {
    output.write_page(JointPage(tuning, options).build(notes));
  }
}

}  // namespace perksim::cli
