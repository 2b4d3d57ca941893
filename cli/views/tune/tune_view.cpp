#include "cli/views/tune/tune_view.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

#include "cli/formats/text_plots.hpp"
#include "cli/views/common/droughts.hpp"
#include "cli/views/common/numbers.hpp"
#include "cli/views/common/phrases.hpp"
#include "cli/views/common/player_notes.hpp"
#include "cli/views/common/suggested_commands.hpp"
#include "sim/base/text.hpp"
#include "sim/saved/report_json.hpp"
#include "sim/study/sweep.hpp"

namespace perksim::cli {
namespace {

using Outcome = Tuning::Outcome;

/// In the order of their enums.
constexpr std::array<std::string_view, 5> outcome_names{"hit", "nearest-whole", "out-of-reach",
                                                        "jumped", "unconfirmed"};
constexpr std::array<std::string_view, 4> trend_names{"flat", "rising", "falling", "mixed"};

std::string tuned_setting(const Tuning& tuning) {
  return tuning.search_range.path + "=" + setting_text(tuning.found.best.value);
}

std::string target_text(const Tuning& tuning) {
  return target_number(tuning.target, tuning.confirmed);
}

std::string trial_text(const Trial& trial) {
  return fmt::format("{} gives {}", setting_text(trial.value), show_metric(trial.metric));
}

Text tuning_title(const Tuning& tuning) {
  if (tuning.reached()) {
    return fmt::format("{} gives {} {}", tuned_setting(tuning), tuning.target.pattern,
                       show_metric(tuning.confirmed));
  }
  const SearchRange& search_range = tuning.search_range;
  return {fmt::format(
              "{} {} is {} with {} from {} to {}", tuning.target.pattern, target_text(tuning),
              tuning.outcome == Outcome::unconfirmed ? "not confirmed"
              : tuning.outcome == Outcome::jumped    ? "jumped over"
                                                     : "out of reach",
              search_range.path, setting_text(search_range.low), setting_text(search_range.high)),
          Style::bad};
}

Text tuning_explanation(const Tuning& tuning) {
  const SearchResult& found = tuning.found;
  switch (tuning.outcome) {
    case Outcome::hit:
      return fmt::format("That is as near to {} as {} can tell. ", target_text(tuning),
                         count_of(tuning.runs, "run"));
    case Outcome::nearest_whole:
      return fmt::format("No whole value gives exactly {}: {} and {}. ", target_text(tuning),
                         trial_text(found.crossings[0].before),
                         trial_text(found.crossings[0].after));
    case Outcome::jumped:
      return fmt::format(
          "The metric jumps over it, from {} to {}, at about {:.6g}. The nearest is {}. ",
          show_metric(found.crossings[0].before.metric),
          show_metric(found.crossings[0].after.metric), found.crossings[0].after.value,
          tuned_setting(tuning));
    case Outcome::unconfirmed:
      return fmt::format("The search hit it at {}, but that may have been luck: try more ",
                         tuned_setting(tuning)) +
             code("--runs") + ", or a steadier metric. ";
    case Outcome::out_of_reach: break;
  }
  return "The nearest is " + tuned_setting(tuning) + ". ";
}

std::string confirmation_text(const Tuning& tuning) {
  const std::string interval = show_interval(tuning.confirmed);
  return fmt::format("On {} it gives {}{}.", count_of(tuning.runs, "fresh run"),
                     show_metric(tuning.confirmed),
                     interval.empty() ? "" : " (95% interval " + interval + ")");
}

/// Whether the scan's last step at one end gains less than a hundredth of what all of it gains.
bool levels_off(const std::vector<Trial>& scan, bool at_high_end) {
  if (scan.size() < 3) return false;
  const auto gain = [](const Trial& a, const Trial& b) {
    return std::abs(a.metric.value - b.metric.value);
  };
  const std::size_t last_step = at_high_end ? scan.size() - 2 : 0;
  return gain(scan[last_step], scan[last_step + 1]) < gain(scan.front(), scan.back()) / 100;
}

/// Whether a higher value comes nearer to the target. The trend must be rising or falling.
bool needs_higher_value(const Tuning& tuning) {
  const bool is_short = tuning.found.best.metric.value < tuning.target.number;
  return is_short == (tuning.found.trend == Trend::rising);
}

/// Whether the target was missed, and might have been nearer at the 0 that was left out.
bool misses_zero(const Tuning& tuning) {
  if (!tuning.leaves_out_zero || tuning.outcome != Outcome::out_of_reach) return false;
  const Trend trend = tuning.found.trend;
  return trend == Trend::flat || trend == Trend::mixed || !needs_higher_value(tuning);
}

std::string zero_note(const Tuning& tuning) {
  return fmt::format(
      "{}=0 was left out, since it switches the thing off. Values close to 0 do not reach the "
      "target either; change another rule.",
      tuning.search_range.path);
}

void add_trend(Page& page, const Tuning& tuning) {
  const SearchResult& found = tuning.found;
  const std::string& metric = tuning.target.pattern;
  if (found.trend == Trend::flat) {
    page.paragraph(Text(fmt::format("{} has no clear effect on {} in this range.",
                                    tuning.search_range.path, metric),
                        Style::warning));
  } else if (found.trend == Trend::mixed) {
    std::string text = metric + " is not monotonic: it both rises and falls in this range.";
    for (std::size_t i = 1; i < found.crossings.size(); ++i) {
      text += fmt::format(" It also {} the target between {} and {}.",
                          found.crossings[i].is_jump ? "jumps over" : "crosses",
                          setting_text(found.crossings[i].before.value),
                          setting_text(found.crossings[i].after.value));
    }
    if (found.crossings.size() < 2) text += " A narrow peak between two trials could be missed.";
    page.paragraph(Text(text, Style::warning));
  } else if (tuning.outcome == Outcome::out_of_reach && !misses_zero(tuning)) {
    const bool needs_higher = needs_higher_value(tuning);
    page.paragraph(
        levels_off(found.scan, needs_higher)
            ? metric +
                  " levels off short of the target, so a wider range will hardly help; change "
                  "another rule."
            : fmt::format(
                  "A {} {} comes nearer; widen the range that way, or change another rule too.",
                  needs_higher ? "higher" : "lower", tuning.search_range.path));
  }
}

Table scan_table(const Tuning& tuning) {
  std::vector<Trial> trials = tuning.found.scan;
  const Trial& best = tuning.found.best;
  const auto position = std::ranges::lower_bound(trials, best.value, {}, &Trial::value);
  if (position == trials.end() || position->value != best.value) trials.insert(position, best);
  const auto height = [](const Trial& trial) { return trial.metric.value; };
  const MetricRange range{&std::ranges::min_element(trials, {}, height)->metric,
                          &std::ranges::max_element(trials, {}, height)->metric};
  Table table{
      {{tuning.search_range.path, Align::right}, {tuning.target.pattern, Align::right}, {}}};
  std::vector<const Metric*> metrics(trials.size());
  std::ranges::transform(trials, metrics.begin(), [](const Trial& trial) { return &trial.metric; });
  const auto figures = show_alike(metrics);
  for (const auto& trial : trials) {
    const Style style = trial.value == best.value ? Style::strong : Style::plain;
    table.rows.push_back(
        {Text(setting_text(trial.value), style), Text(figures[table.rows.size()], style),
         curve_dot(range.position(trial.metric.value)) + (trial.value == best.value ? " ←" : "")});
  }
  return table;
}

Page tuning_page(const Tuning& tuning, const TuneViewOptions& options, const PlayerNotes& notes) {
  Page page;
  page.heading(notes.after(tuning_title(tuning) + for_stand_in(options)));
  notes.add_to(page);
  page.paragraph(tuning_explanation(tuning) + confirmation_text(tuning));
  if (notes.headline().empty()) add_trend(page, tuning);
  if (misses_zero(tuning)) page.paragraph(zero_note(tuning));
  const std::string aimer = player_of_build(tuning.confirmed.id);
  if (!aimer.empty() && aimer != options.scenario.policy()) {
    page.paragraph(
        fmt::format(
            "That is for the {} player, who does not aim at this build. For one who does, use ",
            options.scenario.policy()) +
        code("--policy " + shell_word(aimer)) + ".");
  }
  if (tuning.reached()) {
    page.paragraph("To see all that it changes:");
    page.add(CommandLine{scenario_command("run", options.design_words, options.scenario,
                                          options.seed, {"--set", tuned_setting(tuning)})});
  }
  page.heading("The values that were tried");
  page.add(scan_table(tuning));
  return page;
}

JsonValue tuning_json(const Tuning& tuning, const Scenario& scenario) {
  JsonValue metric = metric_json(tuning.confirmed);
  metric.add("name", tuning.confirmed.name());
  JsonValue scan = JsonValue::list();
  for (const auto& trial : tuning.found.scan) {
    scan.push(JsonValue::object({{"value", trial.value}, {"metric", trial.metric.value}}));
  }
  return JsonValue::object(
      {{"format", 1},
       {"kind", "tune"},
       {"path", tuning.search_range.path},
       {"value", tuning.found.best.value},
       {"reached", tuning.reached()},
       {"outcome", outcome_names.at(static_cast<std::size_t>(tuning.outcome))},
       {"trend", trend_names.at(static_cast<std::size_t>(tuning.found.trend))},
       {"target", tuning.target.number},
       {"metric", metric},
       {"runs", tuning.runs},
       {"policy", scenario.policy()},
       {"scan", scan},
       {"set", JsonValue::object({{tuning.search_range.path, tuning.found.best.value}})}});
}

}  // namespace

void write_tuning(Output& output, const Tuning& tuning, const TuneViewOptions& options) {
  const Metric& metric = tuning.confirmed;
  const bool is_cut_short =
      metric.is_cut_short || std::ranges::any_of(tuning.found.scan, [](const Trial& trial) {
        return trial.metric.is_cut_short;
      });
  if (is_cut_short) output.warn(cut_short_warning());
  if (const auto& gap = tuning.longer_gap) {
    output.warn(Text(fmt::format("At {}, {} is {}. ", tuned_setting(tuning), gap->name(),
                                 show_metric(*gap)),
                     Style::warning) +
                why_gap_differs(tuning.confirmed_setup));
  }
  const PlayerNotes notes = explain_player(output, options);
  if (!output.is_page() && misses_zero(tuning)) print_note(zero_note(tuning));
  if (output.format() == Format::json) {
    JsonValue json = tuning_json(tuning, options.scenario);
    if (tuning.longer_gap) json.add("rare_gap", tuning.longer_gap->value);
    if (is_cut_short) json.add("cut_short", true);
    output.write_json(json, 2);
  } else if (output.format() == Format::csv) {
    output.write_csv(
        {tune_csv_header(), tune_csv_row(tuning.search_range.path, tuning.found.best.value,
                                         tuning.reached(), tuning.target.number, metric)});
  } else {
    output.write_page(tuning_page(tuning, options, notes));
  }
}

}  // namespace perksim::cli
