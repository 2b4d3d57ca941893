#pragma once

#include <cstddef>
#include <vector>

#include "sim/base/random.hpp"
#include "sim/players/strategy.hpp"
#include "sim/rules/holdings.hpp"

namespace perksim {

/// How a simulated player spends points: free ranks first, then it picks a goal among the skills in
/// reach, saves for it, buys one rank and starts over.
class SkillBuyer {
 public:
  /// `strategy` is null for the random player.
  SkillBuyer(const Holdings& holdings, Strategy* strategy, Random& random);

  void restart();
  /// The skill to buy a rank of now, or `none` to wait.
  EntryIndex next_purchase(Points in_hand, Points to_come);

 private:
  /// Skills in no order. One that no longer fits is dropped when a search meets it, and the list
  /// goes back to its first state at the cost of what has changed.
  class SkillList {
   public:
    void add(EntryIndex skill) { skills_.push_back(skill); }
    void remove_at(std::size_t position);
    /// Makes the present content that of every run's start.
    void save_as_initial() { initial_ = skills_; }
    void restart();
    const std::vector<EntryIndex>& skills() const { return skills_; }

   private:
    std::vector<EntryIndex> skills_;
    std::vector<EntryIndex> initial_;
    std::vector<std::size_t> overwritten_;
  };

  void add_open_skill(EntryIndex skill);
  void add_newly_opened();
  bool is_affordable(EntryIndex skill, Points budget) const;
  /// Among the shelf's skills that are open and cost at most `budget`.
  EntryIndex choose(SkillList& list, Points budget);
  bool keeps_goal(Points budget) const;

  const Holdings& holdings_;
  Strategy* strategy_;
  Random& random_;
  Points cheapest_;  ///< of all ranks
  SkillList open_;
  SkillList free_;  ///< open, with a next rank that costs nothing
  std::size_t changes_seen_ = 0;
  EntryIndex goal_ = none;
  EntryIndex last_paid_for_ = none;
};

}  // namespace perksim
