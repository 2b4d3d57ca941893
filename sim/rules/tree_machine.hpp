#pragma once

#include <optional>
#include <vector>

#include "sim/rules/game_state.hpp"
#include "sim/rules/holdings.hpp"

namespace perksim {

/// The state machine for the skill tree: it earns points at each level, and buys and refunds ranks
/// of skills in the holdings. A refused action changes nothing.
class TreeMachine {
 public:
  explicit TreeMachine(Holdings& holdings) : holdings_(holdings), design_(holdings.design()) {}

  void restart() { points_ = 0; }
  void level_up() { points_ += design_.points_per_level; }

  std::optional<Refusal> buy(EntryIndex skill);
  /// These two take back what the ranks paid out, so they need to know what the player has left.
  std::optional<Refusal> refund(EntryIndex skill, Allowance left);
  std::optional<Refusal> reset(Allowance left);

  Points points() const { return points_ + holdings_.paid_out(RuleChange::Rule::points); }
  SkillState state(EntryIndex skill) const;

 private:
  /// The ranks with every bought one given back.
  std::vector<Rank> unbought_ranks() const;
  /// Goes over to holdings with fewer bought ranks, unless those were in use.
  std::optional<Refusal> give_back(const Holdings& after, Allowance left);
  bool could_be_bought_again(const std::vector<Rank>& ranks) const;

  Holdings& holdings_;
  const Design& design_;
  Points points_ = 0;  ///< without payouts, so below 0 where those are spent
};

/// Why a player with these points cannot buy a rank of the entry; empty if it can.
std::optional<Refusal> refusal_to_buy(const Holdings& holdings, EntryIndex skill, Points points);

/// Whether a skill is live and its `min_spent` is met, whatever the points.
inline bool is_open(const Holdings& holdings, EntryIndex skill) {
  return holdings.blocks(skill) == 0;
}

/// The price of a skill's next rank. The skill must be below its top rank.
inline Points next_price(const Holdings& holdings, EntryIndex skill) {
  return holdings.design().entries[skill].cost_of(holdings.rank(skill) + 1);
}

}  // namespace perksim
