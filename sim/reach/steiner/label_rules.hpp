#pragma once

#include <cstddef>
#include <span>
#include <unordered_map>
#include <vector>

#include "sim/reach/search/lower_bound.hpp"
#include "sim/reach/search/shortages.hpp"
#include "sim/reach/steiner/remaining_graph.hpp"

namespace perksim {

/// The thresholds, deadlines and slots that a relaxation takes into account. Each makes it slower,
/// so a search adds one only after a cheapest tree has run into it.
struct TrackedLimits {
  /// Stands for each `min_spent` of a scope that is at least this high.
  struct Gate {
    ScopeIndex scope;
    Points min_spent;

    bool operator==(const Gate&) const = default;
  };

  std::vector<Gate> gates;
  std::vector<Level> deadlines;  ///< each stands for all up to that level
  std::vector<SlotIndex> slots;
  bool is_full = false;  ///< more have been tried, and were too slow

  /// Adds the threshold that makes a path spend most in each scope, of those not yet tracked.
  /// Returns whether there was one, and room for it.
  bool add_gates_of(const PartialPath& path);
  /// The same for the earliest deadline among a path's entries.
  bool add_deadline_of(const PartialPath& path);
  bool add_slot(SlotIndex slot);
  /// Keeps the first half of each kind, and takes no more.
  void halve();
};

/// What the numbers in the label of a subtree mean, for the Steiner trees of a RemainingGraph.
///
/// - Its price: the points in each branch that has a tracked gate, all other points, and the picks.
/// - For a gate, the points of its scope in the subtree, and those of them that are behind the
///   gate. The latter cannot help to reach it, so a path costs at least the threshold and these.
/// - For a deadline, whether the subtree has an entry that is due by then, and the points on the
///   way to such entries. They must all have arrived by that level.
/// - For a slot, the places that the subtree takes, but for entries that replace something there.
///
/// Planned entries are paid for, so they are in no price. What they add to the other numbers is
/// counted once, outside the labels, wherever that is certain.
class LabelRules {
 public:
  /// `prices` are by vertex. `paid_ahead` has been taken out of them, since every tree pays it.
  LabelRules(const PartialPath& path, const RemainingGraph& graph, const TrackedLimits& tracked,
             const std::vector<PathCost>& prices, PathCost paid_ahead);

  std::size_t width() const { return first_slot_ + slots_.size(); }
  bool has_picks() const { return has_picks_; }
  PathCost price_of(std::span<const Points> label) const;

  /// The planned entries that are due by a tracked deadline, or must come before one that is.
  std::vector<EntryIndex> due_entries() const;
  /// Adds to a terminal's label what follows from a planned entry waiting for that terminal.
  void add_owner(EntryIndex owner, std::span<Points> label);

  bool extend(std::uint32_t vertex, std::span<Points> label) const;
  /// The earliest tracked deadline of a vertex or of what hangs from it; `no_limit` if there is
  /// none.
  Level deadline_of(std::uint32_t vertex, std::span<const Points> label) const;
  /// Whether the due entries of a subtree can be in time, if so many points come before it.
  bool is_in_time(std::span<const Points> label, Points before) const;
  /// A lower bound on the cost of a complete path that holds a tree with this label.
  PathCost cost_of(std::span<const Points> label) const;

 private:
  struct Gate {
    TrackedLimits::Gate rule;
    std::unordered_map<EntryIndex, Points> held;  ///< see `held_by_min_spent`
    Points planned_behind = 0;
    bool is_in_plan = false;

    bool holds_back(EntryIndex entry) const;
  };
  struct Deadline {
    Level level;
    std::unordered_map<EntryIndex, Rank> due;  ///< the planned ranks that must be taken by then
    Points spare = 0;                          ///< the points that those leave
  };

  struct TrackedSlot {
    SlotIndex slot;
    std::int64_t room = 0;            ///< beside the planned entries
    std::int64_t most_room = 0;       ///< with every enabler that could still join them
    std::int64_t picks_for_more = 0;  ///< the least that going beyond `room` adds to a tree's picks
  };

  void add_slot(SlotIndex slot);
  void add_gate(TrackedLimits::Gate rule);
  void add_deadline(Level level);
  std::size_t price_position(const Entry& skill) const;
  void extend_gates(std::uint32_t vertex, std::span<Points> label) const;
  bool extend_deadlines(std::uint32_t vertex, std::span<Points> label) const;
  Points floor_of(ScopeIndex scope, std::span<const Points> label) const;

  const PartialPath& path_;
  const PathRules& rules_;
  const RemainingGraph& graph_;
  const std::vector<PathCost>& prices_;
  PathCost paid_ahead_;
  PathCost quick_bound_;
  Funds funds_;
  std::vector<SpendingFloor> floors_;
  bool has_picks_ = false;
  std::vector<ScopeIndex> branches_;
  std::vector<Gate> gates_;
  std::vector<Deadline> deadlines_;
  std::size_t first_gate_ = 0;  ///< in a label; the price comes before it
  std::size_t first_deadline_ = 0;
  std::size_t first_slot_ = 0;
  std::vector<TrackedSlot> slots_;
  std::vector<Level> vertex_deadlines_;
  std::unordered_multimap<EntryIndex, EntryIndex> followers_;
  std::unordered_map<EntryIndex, bool> has_terminal_;
};

}  // namespace perksim
