#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "sim/reach/reachability.hpp"

// The questions that the path search answers, and its answers. finder/path_finder.hpp has the
// search.

namespace perksim {

/// What the search minimises. Costs are ordered by picks first and then by points, because a pick
/// depends on luck and a purchase does not.
struct PathCost {
  /// Sums saturate here, far above what any run has.
  static constexpr std::int64_t unlimited = std::int64_t{1} << 61;

  std::int64_t picks = 0;
  Points points = 0;

  /// The cost of what cannot be done. It is greater than every possible cost.
  static constexpr PathCost never() { return {unlimited + 1, 0}; }
  bool is_possible() const { return picks <= unlimited; }

  PathCost operator+(PathCost other) const {
    return {std::min(unlimited, picks + other.picks), std::min(unlimited, points + other.points)};
  }
  bool operator==(const PathCost&) const = default;
  auto operator<=>(const PathCost& other) const {
    return std::pair(picks, points) <=> std::pair(other.picks, other.points);
  }
};

/// An entry at a rank. In a path it says to take the entry until it has that rank.
struct PathStep {
  EntryIndex entry = none;
  Rank rank = 1;

  bool operator==(const PathStep&) const = default;
};

/// A number that tells a step from all others. Its top bit is free.
inline std::uint64_t key_of(PathStep step) {
  return std::uint64_t{step.entry} << 32 | static_cast<std::uint32_t>(step.rank);
}

/// Where a path begins. A caller may leave out entries that have no bearing on its goal, so that
/// many players are in the same situation and can share one answer.
struct Situation {
  std::vector<PathStep> owned;  ///< no entry twice; ranks above `start` count as paid for
  std::vector<EntryIndex> banished;
  std::vector<SlotIndex> places_taken;  ///< one for each owned entry with a slot that is left out
  Points points_gone = 0;               ///< spent on the entries that are left out
  Level level = 1;                      ///< the first level whose choice is still to be made

  /// The situation in which every run begins.
  static Situation at_start(const Design& design) {
    Situation start;
    for (const StartingRank& given : design.start) {
      if (given.rank > 0) start.owned.push_back({given.entry, given.rank});
    }
    return start;
  }
  bool operator==(const Situation&) const = default;
};

/// How much time a path may take.
enum class Pace : std::uint8_t {
  prompt,   ///< as simulated players go: at each level they spend points, and then pick
  patient,  ///< as `play` allows: in any order, and a choice may stay owed until a later level
  endless,  ///< any number of points and picks, and levels do not matter
};

/// Which path a query asks for.
enum class Aim : std::uint8_t {
  cheapest,       ///< the fewest picks, and then the fewest points
  fewest_points,  ///< with picks for free
  any,            ///< the first that is found
};

/// Which stages of the search a query uses; finder/branch_and_bound.hpp describes them.
enum class SearchStages : std::uint8_t {
  both,
  backtracking,  ///< for a quick try, which may be cut short long before its steps run out
  best_first,    ///< for tests, since backtracking settles small designs by itself
};

/// Asks for an order of picks and purchases that ends with an entry owned or a build complete. It
/// uses no refunds, and assumes that each card comes up when it can.
struct PathQuery {
  GoalIndex goal = none;
  Rank rank = 1;  ///< for an entry
  Aim aim = Aim::cheapest;
  Pace pace = Pace::endless;
  Level last_level = no_limit;  ///< where the run ends, unless the pace is endless
  /// A part of a requirement that must be met as well, before or after the goal.
  NodeIndex extra_part = none;
  /// Parts of the goal's requirement that count as met, in ascending order.
  std::span<const NodeIndex> waived_parts;
  /// If set, no other skills may be bought. They are in ascending order.
  const std::vector<EntryIndex>* only_skills = nullptr;
  bool ignores_min_spent = false;
  /// If set, only the leaves that are reached in it have to be met.
  const Reachability* only_leaves_in = nullptr;
  SearchStages stages = SearchStages::both;
};

/// Why the search could not take an entry.
struct Obstacle {
  enum class Kind : std::uint8_t {
    exclusion,           ///< `entry` and the entry `other` exclude each other
    slot,                ///< the slot of `entry` is full
    tag_overflows_slot,  ///< `count` entries with the tag `other` overfill the slot of `entry`
    min_level,           ///< the run ends before the `min_level` of `entry`
    too_few_offers,      ///< `entry` is not offered at enough levels to reach rank `count`
    too_few_points,      ///< rank `count` of `entry` cannot be paid for by its `until_level`
    replaced,            ///< `entry` gains no rank, as the entry `other` has replaced it
    /// No hand holds `entry` until something is owned that the path cannot have by then: it raises
    /// a weight, odds or a chance from 0, or a source requires it. `other` is such an entry, or
    /// `none`.
    not_dealt,
  };
  Kind kind;
  EntryIndex entry;
  std::uint32_t other = none;
  std::int32_t count = 1;
};

/// Where a path departs from a prompt pace: mostly a card that it takes later than the level whose
/// hand holds it.
struct OwedChoice {
  enum class Cause : std::uint8_t {
    min_level,    ///< no level offers the card from its `min_level` on
    requirement,  ///< none does once the path has what the card needs
    crowding,     ///< some do, but the path has more cards to take than those levels have choices
    purchase,     ///< no choice stays owed, but a skill is bought after the pick of its level
  };

  EntryIndex upgrade;
  Level earned;  ///< the level that the choice belongs to
  Level taken;   ///< the level until which it has to stay owed
  Cause cause = Cause::min_level;
};

/// The answer to a PathQuery.
struct Path {
  /// In an order in which they can be taken; what unlocks a card or closes soon comes first. An
  /// entry comes twice where its higher ranks can wait. A quick try for `Aim::any` may leave the
  /// list empty.
  std::vector<PathStep> steps;
  PathCost cost = PathCost::never();
  /// The search ran to its end, so there is no cheaper path or, if none was found, no path at all.
  bool is_proved = true;
  PathCost lower_bound;                   ///< no path is cheaper, even if the search was cut short
  std::optional<OwedChoice> owed_choice;  ///< the first, at a patient pace
  std::optional<Obstacle> obstacle;       ///< the first that the search ran into
  bool had_choices = false;               ///< whether there was more than one way to try

  bool exists() const { return cost.is_possible(); }
  bool is_impossible() const { return is_proved && !exists(); }
};

}  // namespace perksim
