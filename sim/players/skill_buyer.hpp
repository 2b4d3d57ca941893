#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "sim/base/random.hpp"
#include "sim/players/strategy.hpp"
#include "sim/rules/holdings.hpp"

namespace perksim {

/// Decides how a simulated player spends skill points. It takes free ranks first. Then it chooses
/// one of the open skills that the rest of the run can pay for in time, saves up for it, buys one
/// rank, and chooses again. It only names the purchases; the caller makes them.
class SkillBuyer {
 public:
  /// `strategy` is null for the random player.
  SkillBuyer(const Holdings& holdings, Strategy* strategy, Random& random);

  void restart();
  /// The skill to buy a rank of now, or `none` to wait.
  EntryIndex next_purchase(Points in_hand, Points to_come);

 private:
  /// An unordered list of skills with lazy deletion: one that can no longer be bought is removed
  /// when `choose` comes across it. Restarting takes time in proportion to what the run changed,
  /// not to the length of the list.
  class SkillList {
   public:
    void add(EntryIndex skill) { skills_.push_back(skill); }
    bool holds(EntryIndex skill) const {
      return std::ranges::find(skills_, skill) != skills_.end();
    }
    void remove_at(std::size_t position);
    /// Saves the present contents as those that `restart` goes back to.
    void save_as_initial() { initial_ = skills_; }
    void restart();
    const std::vector<EntryIndex>& skills() const { return skills_; }

   private:
    std::vector<EntryIndex> skills_;
    std::vector<EntryIndex> initial_;
    std::vector<std::size_t> overwritten_;  ///< the positions that may differ from `initial_`
  };

  void add_open_skill(EntryIndex skill);
  void add_skill_in_slot(EntryIndex skill);
  void add_newly_opened();
  void reconsider_after_payout();
  void remove_from(SkillList& list, std::size_t position);
  /// The part of the budget that has arrived by the skill's `until_level`.
  Points budget_in_time(EntryIndex skill, Points budget) const;
  bool is_affordable(EntryIndex skill, Points budget) const;
  /// Chooses among the list's skills that are open and cost at most `budget`.
  EntryIndex choose(SkillList& list, Points budget);
  EntryIndex draw_in_proportion(SkillList& list, Points budget);
  bool keeps_saving(Points budget) const;

  const Holdings& holdings_;
  Strategy* strategy_;
  Random& random_;
  Points cheapest_;  ///< the lowest price of any rank of any skill
  SkillList open_;   ///< the skills that nothing but their price keeps the player from
  SkillList free_;   ///< the open skills whose next rank costs nothing
  bool has_closing_skill_ = false;
  bool may_come_back_ = false;             ///< something gives a slot room or pays points
  std::vector<EntryIndex> too_expensive_;  ///< open skills that were removed since the last payout
  Points payouts_seen_ = 0;
  std::size_t changes_seen_ = 0;
  EntryIndex saving_for_ = none;
  EntryIndex last_paid_for_ = none;
  bool chooses_in_proportion_;
  /// For a player who does, how many of `open_` it last chose among. Newer ones come after them.
  std::size_t drawn_among_ = 0;
  std::vector<double> scores_;  ///< room for `draw_in_proportion`
};

}  // namespace perksim
