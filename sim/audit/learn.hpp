#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "sim/audit/learn_counts.hpp"
#include "sim/base/json_value.hpp"
#include "sim/design/design.hpp"

// Fits a player with a taste (docs/players.md) to the decisions of a log.

namespace perksim {

/// How well appeals that were fitted to four fifths of the decisions predict the other fifth, for
/// each fifth in turn. *Chance* is someone who knows how often the players skip, and nothing about
/// the cards. Shares are from 0 to 1, with four decimals.
struct Prediction {
  std::uint64_t picks = 0;  ///< those that were predicted: all that had more than one outcome
  /// Whole runs were held back. With fewer than 10 runs, or very uneven ones, single picks are.
  bool is_by_run = false;
  /// The share of decisions in which the likeliest outcome came. Ties share the credit.
  double favourite_taken = 0;
  double favourite_taken_by_chance = 0;
  /// The geometric mean of the probability that was given to what the player did.
  double mean_probability = 0;
  double mean_probability_by_chance = 0;
  /// `mean_probability` is above that of chance by more than three standard errors.
  bool beats_chance = false;
};

struct LearnedAppeal {
  EntryIndex entry = none;
  double appeal = 1;           ///< above 0, with three significant digits
  std::uint64_t on_offer = 0;  ///< the decisions in which it was an option
};

struct LearnedPlayer {
  /// Ascending by entry, and only cards that were on offer. The typical one is near 1.
  std::vector<LearnedAppeal> cards;
  double skip = 0;          ///< exactly 0 if nobody skipped
  std::uint64_t picks = 0;  ///< with the skips
  /// Fewer than `picks` if the log had more different hands than `PickCounts` keeps.
  std::uint64_t picks_fitted = 0;
  std::optional<Prediction> prediction;  ///< empty if fewer than 10 decisions could be predicted
};

LearnedPlayer learn_player(const PickCounts& counts);

/// `{"players": {NAME: {ID: appeal, ..., "skip": appeal}}}`, without the cards of `unwritable_ids`.
/// The design is the one that the picks' indices refer to.
JsonValue players_json(const LearnedPlayer& player, const Design& design, const std::string& name);

/// The cards on offer whose ids a player cannot have as keys. The saved player gives them appeal 1.
std::vector<std::string> unwritable_ids(const LearnedPlayer& player, const Design& design);

}  // namespace perksim
