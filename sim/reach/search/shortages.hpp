#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "sim/reach/search/partial_path.hpp"

// What enablers (sim/reach/enablers.hpp) do in a search. While a path is being planned, it gets
// credit for every enabler that could still join it. Once all its requirements are met, it has a
// *shortage* if its own ranks leave too little room or too few points, or cannot have one of its
// cards dealt. The search then branches on the enablers that could make up for that.

namespace perksim {

/// Whether enablers that could still join the path might find an entry a place in its full slot.
bool may_get_room(const PartialPath& path, EntryIndex entry);

/// What a path can pay for, with the payouts that could still join it.
class Funds {
 public:
  explicit Funds(const PartialPath& path);

  /// Adds to a lower bound on the cost of a complete path the picks that it takes to pay for it.
  /// `PathCost::never()` if no picks would do.
  PathCost tighten(PathCost least) const;

 private:
  PathCost planned_;
  Points certain_ = PathCost::unlimited;  ///< from levels and from the planned ranks
  Points of_skills_ = 0;
  Points of_skills_after_costs_ = 0;
  Points of_cards_ = 0;
  Points of_best_card_ = 0;
  std::int64_t cheapest_pick_ = PathCost::unlimited;
};

/// Something that a path lacks although all its requirements are met.
struct Shortage {
  std::vector<PathStep> remedies;    ///< every larger path without it has one of these entries
  std::optional<Obstacle> obstacle;  ///< what to blame if none can be added
};

/// A slot that the planned entries fit into only on credit; `none` if there is none.
SlotIndex overfilled_slot(const PartialPath& path);

/// For a path in which nothing is waiting.
bool has_shortage(const PartialPath& path);
Shortage first_shortage(const PartialPath& path);

/// For a complete path that has no order: the next rank of each enabler that could give it one.
std::vector<PathStep> enablers_for_an_order(const PartialPath& path);

}  // namespace perksim
