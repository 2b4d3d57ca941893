#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "sim/reach/optimistic_model.hpp"
#include "sim/reach/search/slot_room.hpp"
#include "sim/reach/spending_scope.hpp"

namespace perksim {

/// The ranks that a search counts as owned, and which leaves of requirements they meet. Holdings
/// cannot serve, because they update every entry that a rank unlocks, and cannot undo a step.
class Inventory {
 public:
  struct Gain {
    EntryIndex entry;
    Rank from;
    Rank to;
  };

  explicit Inventory(const OptimisticModel& model);

  Rank rank(EntryIndex entry) const { return ranks_[entry]; }
  int owned_with_tag(TagIndex tag) const { return tagged_[tag]; }
  /// The price of the owned ranks above `start`.
  Points spent(ScopeIndex scope) const { return spent_[scope]; }
  /// The points that the owned ranks have paid out.
  Points paid_out() const { return paid_out_; }
  /// It is kept only in a design where order matters.
  const SlotRoom& room() const { return room_; }
  void fill(SlotIndex slot, int places) { room_.fill(slot, places); }
  /// For a leaf that names an entry or a tag; false for any other.
  bool meets(const Requirement& leaf) const;

  void raise(EntryIndex entry, Rank rank);
  /// In the order in which they were made.
  std::span<const Gain> gains() const { return gains_; }
  /// Undoes the latest gains until so many are left.
  void undo_to(std::size_t gains);

 private:
  struct NameCounts {
    Rank best_rank = 0;
    int at_top_rank = 0;
  };

  /// `sign` is +1 to add the gain, and -1 to undo it.
  void count(const Gain& gain, int sign);

  const OptimisticModel& model_;
  std::vector<Rank> ranks_;
  std::vector<NameCounts> names_;
  std::vector<int> tagged_;
  std::vector<Points> spent_;
  Points paid_out_ = 0;
  SlotRoom room_;
  std::vector<Gain> gains_;
  std::vector<Rank> best_ranks_before_;  ///< a stack of overwritten values, for `undo_to`
};

}  // namespace perksim
