#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cli/app/output.hpp"
#include "cli/views/common/player_notes.hpp"
#include "sim/tune/metric_player.hpp"
#include "sim/tune/tunable_rule.hpp"
#include "sim/tune/tune.hpp"

// The words, notes and records that the three views of `tune` share.

namespace perksim::cli {

/// What a view needs in order to say who played, and to suggest commands.
struct TuneViewOptions {
  std::vector<std::string> design_words;
  Scenario scenario;
  std::uint64_t seed = 1;
  TunedPlayer player;
  std::vector<std::string> command_words;  ///< repeat this command
  std::vector<Expectation> targets;
  std::optional<StandIn> metric_player;
  bool lists_all = false;
};

/// "30%" or "8".
std::string target_number(const Expectation& target, const Metric& metric);
/// "30%", "at most 8".
std::string target_amount(const Expectation& target, const Metric& metric);
/// "rare_offer_rate 30% and rare_streak.p99 at most 8". With `only`, the targets at those
/// positions.
std::string targets_text(std::span<const Expectation> targets, const Standings& standings,
                         std::span<const std::size_t> only = {});
/// "rare_offer_rate 30.1% and rare_streak.p99 8".
std::string figures_text(const Standings& standings);
/// A rule's present value, or a dash if the design states none.
std::string present_text(const TunableRule& rule);
/// "value a run: 61.9 → 70.2".
Text side_effect_text(const SideEffect& effect);

/// " for the greedy player" if that stands in for the design's own; otherwise empty.
std::string for_stand_in(const TuneViewOptions& options);
/// Warns that a player stood in, and returns what is to be said of one who cannot feel a rule.
PlayerNotes explain_player(Output& output, const TuneViewOptions& options);
/// Warns of a path search that was cut short, of too few runs, and of a longer `rare_gap`.
void warn_of_figures(Output& output, const Scenario& scenario, std::span<const Override> edits,
                     const Confirmation& confirmed);
/// Says when a target rests on what these runs happened to show, and when a build's own player was
/// not played.
void add_target_notes(Page& page, const Standings& standings, const TuneViewOptions& options);

/// `perksim run` with the edits.
std::string run_command(const TuneViewOptions& options, std::span<const Override> edits,
                        const std::optional<std::string>& policy = {});
/// This command again, with another --vary for each of `varied` in place of its own.
std::string tune_command_line(const TuneViewOptions& options, std::span<const std::string> varied);

/// The metric's value, or null for the level of a build that too few runs finish.
JsonValue figure_json(const Metric& metric);
/// The target as it was typed, its metric and its number, and the present figure.
JsonValue target_json(const Expectation& target, const Standing& present);
JsonValue side_effect_json(const std::optional<SideEffect>& effect);
JsonValue::List tune_csv_header();
JsonValue::List tune_csv_row(const std::string& path, double value, bool reached, double target,
                             const Metric& metric);

}  // namespace perksim::cli
