#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "sim/audit/follow/level_choices.hpp"
#include "sim/audit/hand/hand_plan.hpp"
#include "sim/audit/hand/pity_guess.hpp"

// All that is kept of a run between two of its rows.

namespace perksim {

struct OpenChoice {
  SourceIndex source = level_up_source;
  std::optional<int> stated_size;
  int picks_left = 1;
  int free_rerolls = 0;
  bool has_picked = false;
  bool is_over = false;  ///< the rules allow no further action
  /// What the next hand will be. It is `new_choice` unless the player has rerolled or banished.
  HandOrigin next_hand = HandOrigin::new_choice;
  bool is_weighed = true;           ///< otherwise its hands get only the checks that need no odds
  bool loses_pity = false;          ///< it is unknown how its cards moved pity
  std::vector<EntryIndex> leaving;  ///< with `once`, what it has shown and was not picked
  /// What was owned when it opened, which fixes its rules; empty while that has not changed.
  std::optional<Possessions> opened_with;

  bool operator==(const OpenChoice&) const = default;
};

/// One possible state of a run, as in multiple-hypothesis tracking. There are several only while a
/// log leaves sources open.
struct Hypothesis {
  Possessions owned;
  // What the player's actions have added to these, without the start and without payouts.
  std::int64_t rerolls = 0;
  std::int64_t banishes = 0;
  Points points = 0;
  LevelChoices level;
  std::optional<OpenChoice> choice;
  PityGuesses guesses;  ///< their weights sum to the probability of the hypothesis

  bool awaits_hand() const { return choice && choice->next_hand != HandOrigin::new_choice; }
};

/// What a log may have missed of a run, besides pity.
enum class Doubt : std::uint8_t {
  nothing,
  banishes,  ///< which does not matter if nobody in the log ever banishes
  holdings,  ///< the player owns at least what its one hypothesis says
};

struct RunState {
  std::uint64_t number = 0;
  std::vector<Hypothesis> hypotheses;  ///< the likeliest first
  Level level = 0;
  Doubt doubt = Doubt::nothing;
  bool knows_level = true;
  bool knows_rerolls = true;
  /// Up to this level the log has lost count of the choices. After a gap it is the highest level,
  /// until the next hand.
  Level uncounted_until = 0;
  int misses_in_all = 0;  ///< the pity counter of a game that never resets it

  int opening_hands = 0;  ///< how many of its first hands are in the next
  std::uint64_t opening_hash = 0;

  std::vector<LoggedCard> hand;  ///< the open one, without what was picked
  std::size_t banished = 0;      ///< a position in it, if that is what the player did
  bool knows_source = false;     ///< of that hand

  bool awaits_hand() const;
};

/// Joins equal hypotheses, scales all weights to a sum of 1, and puts the likeliest first.
void tidy_hypotheses(std::vector<Hypothesis>& hypotheses);
/// Leaves one hypothesis, with only what all of them own.
void doubt_holdings(RunState& run);
void forget_pity(const Rulebook& book, Level level, Hypothesis& hypothesis);
/// Ends the hypothesis's choice. What `once` takes out stays in the pool unless `is_complete`.
void close_choice(const Rulebook& book, Level level, Hypothesis& hypothesis, bool is_complete);

}  // namespace perksim
