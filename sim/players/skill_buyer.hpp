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
  class Shelf {
   public:
    void add(EntryIndex skill) { skills_.push_back(skill); }
    void remove_at(std::size_t place);
    /// Makes the present content that of every run's start.
    void keep_as_first() { first_ = skills_; }
    void restart();
    const std::vector<EntryIndex>& skills() const { return skills_; }

   private:
    std::vector<EntryIndex> skills_;
    std::vector<EntryIndex> first_;
    std::vector<std::size_t> disturbed_;
  };

  void shelve(EntryIndex skill);
  void catch_up();
  bool is_within(EntryIndex skill, Points budget) const;
  /// Among the shelf's skills that are open and cost at most `budget`.
  EntryIndex choose(Shelf& shelf, Points budget);
  bool keeps_goal(Points budget) const;

  const Holdings& holdings_;
  Strategy* strategy_;
  Random& random_;
  Points cheapest_;  ///< of all ranks
  Shelf open_;
  Shelf free_;  ///< open, with a next rank that costs nothing
  std::size_t changes_seen_ = 0;
  EntryIndex goal_ = none;
  EntryIndex last_paid_for_ = none;
};

}  // namespace perksim
