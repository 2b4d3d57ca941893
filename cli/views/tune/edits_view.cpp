#include "cli/views/tune/edits_view.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "cli/views/common/numbers.hpp"
#include "cli/views/common/phrases.hpp"
#include "sim/base/text.hpp"

namespace perksim::cli {
namespace {

constexpr std::size_t most_edits_shown = 6;

Override override_of(const SingleEdit& edit) { return {edit.rule.path, setting_text(edit.value)}; }

std::string assignment_of(const SingleEdit& edit) {
  return edit.rule.path + "=" + setting_text(edit.value);
}

std::string run_command_of(const SingleEdit& edit, const TuneViewOptions& options) {
  return run_command(options, std::vector{override_of(edit)}, edit.stand_in);
}

Table edits_table(std::span<const SingleEdit> edits, const TuneViewOptions& options) {
  Table table{{{"edit"}, {"now", Align::right}}};
  for (const Expectation& target : options.targets)
    table.columns.push_back({options.targets.size() > 1 ? target.pattern : "gives", Align::right});
  table.columns.push_back({"worst side effect"});
  for (const SingleEdit& edit : edits) {
    const std::string player = edit.stand_in ? " --policy " + shell_word(*edit.stand_in) : "";
    std::vector<Cell>& row = table.rows.emplace_back();
    row = {code("--set " + shell_word(assignment_of(edit)) + player), present_text(edit.rule)};
    for (const Standing& standing : edit.confirmed.standings)
      row.emplace_back(
          Text(show_metric(standing.metric), standing.holds ? Style::plain : Style::bad));
    const auto& effect = edit.confirmed.side_effect;
    row.emplace_back(effect ? side_effect_text(*effect) : faint("none found"));
  }
  return table;
}

/// "It is now 24.4%."
std::string now_text(const Standings& present) {
  const bool is_close_call = all_hold(present);
  const Metric& first = present[0].metric;
  if (present.size() == 1 && first.means_never(first.value))
    return "Too few runs finish that build now. ";
  return (present.size() == 1 ? "It is now " + show_metric(present[0].metric)
                              : "The design now gives " + figures_text(present)) +
         (is_close_call ? ", which is too close to call. " : ". ");
}

void add_options(Page& page, const SingleEdits& edits, const TuneViewOptions& options) {
  // An edit for another player is listed however large it is, since it is of another kind.
  std::vector<SingleEdit> shown;
  for (const SingleEdit& edit : edits.options) {
    if (options.lists_all || shown.size() < most_edits_shown || edit.stand_in)
      shown.push_back(edit);
  }
  const std::size_t count = edits.options.size();
  page.heading(fmt::format("{} {}{}", count_of(count, "single edit reaches", "single edits reach"),
                           targets_text(options.targets, edits.present), for_stand_in(options)));
  const std::string order = shown.size() < count
                                ? fmt::format("These are the {} smallest", shown.size())
                            : count > 1 ? "The smallest comes first"
                                        : "";
  page.paragraph(
      now_text(edits.present) + (order.empty() ? "The edit" : order + ", and each") +
      fmt::format(" was confirmed on {}.", count_of(shown[0].confirmed.runs, "fresh run")) +
      (shown.size() < count ? " " + code("--all") + " lists the others." : Text()));
  page.add(edits_table(shown, options));
  if (std::ranges::any_of(shown,
                          [](const SingleEdit& edit) { return edit.stand_in.has_value(); })) {
    page.paragraph("An edit with " + code("--policy") +
                   fmt::format(" is for that player, since the {} player cannot feel its rule.",
                               options.scenario.policy()));
  }
  std::vector<std::string> stepping;
  for (const SingleEdit& edit : edits.near_misses) {
    if (edit.steps_over) {
      stepping.push_back(assignment_of(edit) + " gives " +
                         show_metric(edit.confirmed.standings[0].metric));
    }
  }
  if (!stepping.empty())
    page.paragraph("Whole numbers come close: " + join_with_and(stepping) + ".");
  page.paragraph(count > 1 ? "To see all that the first one changes:"
                           : "To see all that it changes:");
  page.add(CommandLine{run_command_of(shown[0], options)});
  add_target_notes(page, shown[0].confirmed.standings, options);
}

void add_near_misses(Page& page, const SingleEdits& edits, const TuneViewOptions& options) {
  page.heading(Text("No single edit reaches " + targets_text(options.targets, edits.present) +
                        for_stand_in(options),
                    Style::bad));
  const std::string tried = count_of(edits.rules_tried, "number");
  if (edits.near_misses.empty()) {
    page.paragraph(now_text(edits.present) + "Of " + tried +
                   " tried, none brings it nearer without switching something off. A trick, a "
                   "requirement or a new entry may; for what stands out in the design:");
    page.add(CommandLine{run_command(options, {})});
  } else {
    page.paragraph(now_text(edits.present) + "Of " + tried + " tried, these come nearest.");
    page.add(edits_table(edits.near_misses, options));
    const std::vector<std::string>& paths = edits.rules_to_combine;
    page.paragraph(paths.size() > 1 ? "To change several rules together:"
                                    : "To see all that the first one changes:");
    page.add(CommandLine{paths.size() > 1 ? tune_command_line(options, paths)
                                          : run_command_of(edits.near_misses[0], options)});
  }
  add_target_notes(page, edits.present, options);
}

Page edits_page(const SingleEdits& edits, const TuneViewOptions& options) {
  Page page;
  if (edits.is_already_met) {
    page.heading(
        Text("Already met: " + targets_text(options.targets, edits.present) + for_stand_in(options),
             Style::good));
    page.paragraph("The design gives " + figures_text(edits.present) +
                   " as it is. Nothing needs to change, as far as " +
                   count_of(edits.unedited.runs, "run") + " can tell.");
    add_target_notes(page, edits.present, options);
  } else if (edits.is_undecided) {
    page.heading(Text("Too few runs to tell: " + targets_text(options.targets, edits.present) +
                          for_stand_in(options),
                      Style::bad));
    page.paragraph("The design gives " + figures_text(edits.present) +
                   " as it is, and luck could explain the gap. Try again with ten times the " +
                   code("--runs") + ".");
  } else if (!edits.conflict.empty()) {
    page.heading(Text(targets_text(options.targets, edits.present, edits.conflict) + " conflict",
                      Style::bad));
    page.paragraph("No figure can meet both, so leave one out. The design now gives " +
                   figures_text(edits.present) + ".");
  } else if (edits.options.empty()) {
    add_near_misses(page, edits, options);
  } else {
    add_options(page, edits, options);
  }
  return page;
}

JsonValue edits_json(std::span<const SingleEdit> edits, const TuneViewOptions& options) {
  JsonValue list = JsonValue::list();
  for (const SingleEdit& edit : edits) {
    const Standings& standings = edit.confirmed.standings;
    JsonValue figures = JsonValue::object();
    for (const Standing& standing : standings) {
      if (figures.find(standing.metric.name()) == nullptr)
        figures.add(standing.metric.name(), figure_json(standing.metric));
    }
    list.push(JsonValue::object({{"path", edit.rule.path},
                                 {"value", edit.value},
                                 {"metric", figure_json(standings[0].metric)},
                                 {"present", edit.rule.is_stated ? edit.rule.present : JsonValue()},
                                 {"size", edit.size()},
                                 {"policy", edit.stand_in.value_or(options.scenario.policy())},
                                 {"metrics", figures},
                                 {"side_effect", side_effect_json(edit.confirmed.side_effect)},
                                 {"command", run_command_of(edit, options)}}));
  }
  return list;
}

JsonValue single_edits_json(const SingleEdits& edits, const TuneViewOptions& options) {
  JsonValue targets = JsonValue::list();
  for (std::size_t i = 0; i < options.targets.size(); ++i)
    targets.push(target_json(options.targets[i], edits.present[i]));
  JsonValue conflict = JsonValue::list();
  for (const std::size_t i : edits.conflict) conflict.push(options.targets[i].text);
  const char* miss = edits.conflict.empty() ? "out-of-reach" : "conflict";
  if (edits.is_undecided) miss = "unconfirmed";
  return JsonValue::object({{"format", 1},
                            {"kind", "tune"},
                            {"reached", edits.reached()},
                            {"outcome", edits.reached() ? "hit" : miss},
                            {"already_met", edits.is_already_met},
                            {"runs", edits.unedited.runs},
                            {"policy", options.scenario.policy()},
                            {"targets", targets},
                            {"conflict", conflict},
                            {"options", edits_json(edits.options, options)},
                            {"nearest", edits_json(edits.near_misses, options)}});
}

CsvRows edits_csv(const SingleEdits& edits, const TuneViewOptions& options) {
  CsvRows rows{tune_csv_header()};
  rows[0].emplace_back("policy");
  const bool reached = !edits.options.empty();
  for (const SingleEdit& edit : reached ? edits.options : edits.near_misses) {
    for (const Standing& standing : edit.confirmed.standings) {
      rows.push_back(
          tune_csv_row(edit.rule.path, edit.value, reached, standing.number, standing.metric));
      rows.back().emplace_back(edit.stand_in.value_or(options.scenario.policy()));
    }
  }
  return rows;
}

}  // namespace

void write_single_edits(Output& output, const SingleEdits& edits, const TuneViewOptions& options) {
  explain_player(output, options);
  if (edits.options.empty()) {
    warn_of_figures(output, options.scenario, {}, edits.unedited);
  } else {
    const SingleEdit& first = edits.options.front();
    warn_of_figures(output, options.scenario, std::vector{override_of(first)}, first.confirmed);
  }
  if (output.format() == Format::json) {
    output.write_json(single_edits_json(edits, options), 2);
  } else if (output.format() == Format::csv) {
    if (edits.is_already_met) print_note("the design meets its targets as it is");
    output.write_csv(edits_csv(edits, options));
  } else {
    output.write_page(edits_page(edits, options));
  }
}

}  // namespace perksim::cli
