#pragma once

// sim/players makes the decisions of simulated players. A Strategy (synergy, greedy, build:ID or
// player:NAME) scores cards and skills. CardPicker turns those scores into picks, rerolls and
// banishes, and SkillBuyer turns them into purchases. The files named build_* are the strategy that
// plays for a build, using the path search in sim/reach.
//
// This code runs at every level of every run, so it must be fast. Its decisions may depend only on
// the present run and on the player's own random generator, never on earlier runs, so that threads
// and shards give the same results. Drawing one more or one fewer random number changes the results
// of a seed.

#include <memory>
#include <optional>
#include <span>

#include "sim/base/random.hpp"
#include "sim/rules/holdings.hpp"

namespace perksim {

/// What a simulated player wants. How it then picks, rerolls, banishes and saves is the same for
/// all strategies. A strategy is asked only about entries that can be taken now, and a skill is
/// passed as a card with no rarity.
class Strategy {
 public:
  virtual ~Strategy() = default;

  /// Called when a new run begins.
  virtual void restart() {}
  /// Called before the functions below whenever the holdings may have changed.
  virtual void update() {}

  /// Whether the player would reroll or banish to get this card, or give up saving for another
  /// skill to get this one. It is never asked about a fallback.
  virtual bool wants(Card card) const = 0;
  /// The player takes the option with the highest score, or see `chooses_in_proportion`. It never
  /// chooses one that has no score.
  virtual std::optional<double> score(Card card) const = 0;
  /// Whether the player draws an option with a chance in proportion to its score, which is then
  /// above 0. The answer never changes.
  virtual bool chooses_in_proportion() const { return false; }
  /// For such a player, the score of skipping a hand; it may be 0.
  virtual double skip_score() const { return 0; }
  /// Whether the player can do without the upgrade for the rest of the run, and so may banish it.
  virtual bool can_spare(EntryIndex /*upgrade*/) const { return true; }
  /// A list that includes every upgrade that the player wants, so that callers need not ask about
  /// the others.
  virtual std::span<const EntryIndex> may_want() const = 0;
  /// A skill that has the highest score of all, if the strategy knows of one without looking at the
  /// others; it may be closed. `none` otherwise.
  virtual EntryIndex favourite_skill() const { return none; }
  /// Whether all skills have the same score, so that any will do.
  virtual bool takes_any_skill() const { return false; }
  /// Whether a decision of this run rested on a search that ran out of steps.
  virtual bool was_cut_short() const { return false; }
};

/// Returns null for the random player, who needs no strategy.
std::unique_ptr<Strategy> make_strategy(const Holdings& holdings, Tricks tricks, Policy policy,
                                        Random& random);

}  // namespace perksim
