#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sim/run/grid.hpp"
#include "sim/study/affected_players.hpp"

// Says which players can feel the rules that `sweep` and `tune` vary. It asks `affected_players`
// about a few pairs of points that differ in one rule, since a grid's two ends may well be alike.

namespace perksim {

/// A varied rule that cannot alter the choices of a player who is played.
struct UnfeltRule {
  std::string policy;
  UnfeltEdit edit;            ///< for a `value`, its path is the one that is varied
  bool is_trick_off = false;  ///< nobody feels it, because reroll-banish is off
  bool lacks_cards = false;   ///< or because the design has no upgrades
};

/// The players of one variant.
struct VariedPlayers {
  std::optional<std::string> variant;
  std::vector<std::string> played;
  std::vector<AffectedPlayer> others;  ///< whom the rules matter to, and who exist at every point
  std::vector<UnfeltRule> unfelt;
  std::vector<std::string> expected;  ///< policies that a sweep adds since expectations name them
};

using ScenariosAt = std::function<std::vector<Scenario>(std::size_t point)>;

bool varies_policy(std::span<const Axis> axes);
/// The points that `varied_players` asks for, ascending.
std::vector<std::size_t> points_to_compare(std::span<const Axis> axes);

/// One item for each variant. `globs` are those of --metric: a build that only competes with what
/// is varied has its player among the others only if they name one of its metrics.
std::vector<VariedPlayers> varied_players(std::span<const Axis> axes, const ScenariosAt& at,
                                          std::span<const std::string> globs);
std::vector<VariedPlayers> varied_players(const Grid& grid,
                                          std::span<const std::string> globs = {});

/// Whether the rule moves this metric all the same, as a `value` does `value_per_run`.
bool shows_in(const UnfeltRule& rule, const MetricId& metric);
/// The policy that aims for the build that a metric is about; empty for any other metric.
std::string player_of_build(const MetricId& metric);

}  // namespace perksim
