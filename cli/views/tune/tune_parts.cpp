#include "cli/views/tune/tune_parts.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

#include "cli/app/options.hpp"
#include "cli/app/studies.hpp"
#include "cli/views/common/droughts.hpp"
#include "cli/views/common/numbers.hpp"
#include "cli/views/common/phrases.hpp"
#include "cli/views/common/suggested_commands.hpp"
#include "sim/base/text.hpp"

namespace perksim::cli {
namespace {

/// In the order of Relation.
constexpr std::array<std::string_view, 5> relation_words{"", "below ", "at most ", "above ",
                                                         "at least "};

Text played_in_its_place(const std::string& policy) {
  return " The " + code(policy) + " player was played in its place; " + code("--policy") +
         " chooses another.";
}

}  // namespace

std::string target_number(const Expectation& target, const Metric& metric) {
  return metric.kind() == MetricKind::rate ? show_number(100 * target.number, 8) + "%"
                                           : show_number(target.number, 8);
}

std::string target_amount(const Expectation& target, const Metric& metric) {
  return std::string(relation_words.at(static_cast<std::size_t>(target.relation))) +
         target_number(target, metric);
}

std::string targets_text(std::span<const Expectation> targets, const Standings& standings,
                         std::span<const std::size_t> only) {
  std::vector<std::string> parts;
  parts.reserve(targets.size());
  for (std::size_t i = 0; i < targets.size(); ++i) {
    if (!only.empty() && std::ranges::count(only, i) == 0) continue;
    parts.push_back(targets[i].pattern + " " + target_amount(targets[i], standings[i].metric));
  }
  return join_with_and(parts);
}

std::string figures_text(const Standings& standings) {
  std::vector<std::string> parts;
  parts.reserve(standings.size());
  for (const Standing& standing : standings)
    add_if_new(parts, standing.metric.name() + " " + show_metric(standing.metric));
  return join_with_and(parts);
}

std::string present_text(const TunableRule& rule) {
  return rule.is_stated ? setting_text(rule.present) : no_value;
}

Text side_effect_text(const SideEffect& effect) {
  const std::array sides{&effect.before, &effect.after};
  const std::vector<std::string> shown = show_alike(sides);
  if (!effect.broken_expectation.empty())
    return {fmt::format("fails {}, with {}", effect.broken_expectation, shown[1]), Style::warning};
  return fmt::format("{} {} → {}", effect.after.name(), shown[0], shown[1]);
}

std::string for_stand_in(const TuneViewOptions& options) {
  const bool stands_in = options.player.stand_in || options.metric_player;
  return stands_in ? " for " + the_player(options.scenario.policy()) : "";
}

PlayerNotes explain_player(Output& output, const TuneViewOptions& options) {
  const TunedPlayer& player = options.player;
  if (const auto& stand_in = options.metric_player) {
    output.warn(fmt::format("For the {} player, {} has nothing to count.", stand_in->replaced,
                            stand_in->metric) +
                played_in_its_place(stand_in->policy));
  } else if (player.stand_in) {
    output.warn(sentence(reason_unfelt(player.players.unfelt.front())) +
                played_in_its_place(*player.stand_in));
  }
  PlayerNotes notes({player.stand_in ? VariedPlayers() : player.players},
                    OtherPlayers::not_asked_for, options.command_words);
  notes.print(output.is_page());
  return notes;
}

void warn_of_figures(Output& output, const Scenario& scenario, std::span<const Override> edits,
                     const Confirmation& confirmed) {
  if (std::ranges::any_of(confirmed.standings,
                          [](const Standing& standing) { return standing.metric.is_cut_short; })) {
    output.warn(cut_short_warning());
  }
  const auto rough = std::ranges::find_if(confirmed.standings, &Standing::is_rough);
  if (rough != confirmed.standings.end()) {
    output.warn(Text(fmt::format("On {}, luck alone can move {} by a tenth of its target or more. ",
                                 count_of(confirmed.runs, "run"), rough->metric.name()),
                     Style::warning) +
                "For a closer answer, use more " + code("--runs") + ".");
  }
  if (const auto& gap = confirmed.longer_gap) {
    const std::string where = edits.empty() ? "As it is" : "At " + point_name(edits);
    output.warn(
        Text(fmt::format("{}, {} is {}. ", where, gap->name(), show_metric(*gap)), Style::warning) +
        why_gap_differs(scenario.setup));
  }
}

void add_target_notes(Page& page, const Standings& standings, const TuneViewOptions& options) {
  std::vector<std::string> observed;
  std::string aimer;
  for (const Standing& standing : standings) {
    const MetricId& id = standing.metric.id;
    if (standing.is_met && (standing.is_absolute || id.definition().is_extreme()))
      add_if_new(observed, id.name());
    if (aimer.empty()) aimer = player_of_build(id);
  }
  if (!observed.empty()) {
    page.paragraph("For " + join_with_and(observed) +
                   " that is what these runs showed. Unless a rule forbids worse, more runs may "
                   "still show it.");
  }
  const bool is_named = has_option(options.command_words, policy_option.name);
  if (aimer.empty() || aimer == options.scenario.policy() || is_named) return;
  page.paragraph(
      fmt::format("That is for the {} player, who does not aim at this build. For one who does:",
                  options.scenario.policy()));
  std::vector<std::string> words = options.command_words;
  add_option(words, policy_option.name, aimer);
  page.add(CommandLine{shell_command(words)});
}

std::string run_command(const TuneViewOptions& options, std::span<const Override> edits,
                        const std::optional<std::string>& policy) {
  std::vector<std::string> words;
  if (policy) words = {std::string(policy_option.name), *policy};
  for (const Override& edit : edits)
    words.insert(words.end(), {std::string(set_option.name), edit.path + "=" + edit.value});
  return scenario_command("run", options.design_words, options.scenario, options.seed, words);
}

std::string tune_command_line(const TuneViewOptions& options, std::span<const std::string> varied) {
  std::vector<std::string> words = options.command_words;
  erase_option(words, vary_option.name);
  for (const std::string& each : varied) add_option(words, vary_option.name, each);
  return shell_command(words);
}

JsonValue figure_json(const Metric& metric) {
  return metric.means_never(metric.value) ? JsonValue() : metric.value;
}

JsonValue target_json(const Expectation& target, const Standing& present) {
  return JsonValue::object({{"text", target.text},
                            {"name", target.pattern},
                            {"target", target.number},
                            {"present", figure_json(present.metric)}});
}

JsonValue side_effect_json(const std::optional<SideEffect>& effect) {
  if (!effect) return {};
  JsonValue json = JsonValue::object({{"name", effect->after.name()},
                                      {"before", effect->before.value},
                                      {"after", effect->after.value}});
  if (!effect->broken_expectation.empty()) json.add("fails", effect->broken_expectation);
  return json;
}

JsonValue::List tune_csv_header() {
  return {"path", "value", "reached", "metric", "target", "measured", "low", "high"};
}

JsonValue::List tune_csv_row(const std::string& path, double value, bool reached, double target,
                             const Metric& metric) {
  const auto number = [&](double each) { return metric.means_never(each) ? JsonValue() : each; };
  return {path,
          value,
          reached,
          metric.name(),
          target,
          number(metric.value),
          number(metric.low),
          number(metric.high)};
}

}  // namespace perksim::cli
