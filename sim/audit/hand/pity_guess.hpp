#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sim/audit/hand/rulebook.hpp"
#include "sim/odds/pity_steps.hpp"

// What pity may be, in a run whose log leaves that open.

namespace perksim {

/// One possible state of the dealer, with its probability.
struct PityGuess {
  double weight = 1;
  PityState pity;     ///< as the open choice found it, or the next will
  PityEnding ending;  ///< how the open choice has moved it so far
  /// False from a gap until a rare card resets the counter. The weights are then only plausible, so
  /// no test of odds may rest on them.
  bool knows_misses = true;
  /// A bit for each guarantee whose count is only a lower bound, so that it may be due at any time.
  std::uint64_t unknown_droughts = 0;
  /// Under a recipe, for each card of the open hand, the place that it was drawn for.
  std::string places;

  bool is_known() const { return knows_misses && unknown_droughts == 0; }
};

using PityGuesses = std::vector<PityGuess>;

PityGuesses pity_at_start(const Rulebook& book);
/// All that pity could be after hands that the log lacks, with weights that sum to `weight`.
PityGuesses unknown_pity(const Rulebook& book, Level level, double weight);

/// Moves each guess past the open choice.
void count_choice(const Rulebook& book, PityGuesses& guesses);
/// Joins the guesses that differ only in weight.
void join_equal_guesses(PityGuesses& guesses);
double total_weight(const PityGuesses& guesses);

/// What the guarantees may do to a new hand's first card, with the chance of each.
struct PossibleForcing {
  ForcedRarity forced;
  double chance = 1;
};
void list_forcings(const Candidates& candidates, const PityGuess& guess,
                   std::vector<PossibleForcing>& forcings);

}  // namespace perksim
