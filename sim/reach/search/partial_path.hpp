#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "sim/reach/search/occupancy.hpp"
#include "sim/reach/search/path_rules.hpp"

namespace perksim {

/// The state of a path search: the ranks that it has decided on so far. It never holds entries that
/// exclude each other, and never exceeds a slot or the points by more than enablers could make up
/// for (shortages.hpp). A trail records each change, so that the search can backtrack.
///
/// A search works backward from its goal, so a rank is first *planned*: its price, its slot and its
/// exclusions count at once. It is *taken* as soon as what has been taken before meets its
/// requirement and its `min_spent`, and until then it is *waiting*. So a loop never supports
/// itself. Only the requirements of waiting entries are watched, which keeps the work of a step
/// independent of the size of the design.
class PartialPath {
 public:
  /// A part of a requirement that has to be met, and that leaves a choice of how.
  struct Need {
    NodeIndex part;
    EntryIndex owner;        ///< the entry that waits for it; `none` if the query asks for it
    std::uint32_t previous;  ///< the latest need that was unmet when this one arose
  };
  /// Says that `later` can only be taken after the step `earlier`.
  struct Precedence {
    PathStep earlier;
    EntryIndex later;
  };
  /// The totals that are put back whole, and not through the trail.
  struct Totals {
    PathCost cost;
    RunClock clock;        ///< after the taken ranks, in the order in which they were taken
    bool is_late = false;  ///< that order misses a deadline or is hindered; another may not be
    std::uint32_t waiting = 0;
    std::uint32_t latest_need = none;
  };
  struct Mark {
    Totals totals;
    std::size_t trail = 0;
    std::size_t gains = 0;
  };

  explicit PartialPath(const PathRules& rules);

  /// Forgets everything, and starts from a situation. `is_start` says that every run begins in it.
  void load(const Situation& situation, bool is_start);
  /// Sets the limits of the rules' query. The path must have nothing waiting.
  void begin_query();

  // These two also plan every prerequisite to which there is no alternative (unit propagation).
  // They return false if something does not fit or the steps run out. The path is then left half
  // changed, and the caller must `undo_to` an earlier mark.

  bool add_goal();
  bool add(PathStep step);
  /// Keeps an entry below the step's rank. Returns false if that rank is planned already.
  bool forbid(PathStep step);
  /// Whether the step is planned, or could be as far as one can tell from it alone. A caller may
  /// know of points that have to be spent after it.
  bool allows(PathStep step, Points points_after = 0) const;

  /// Whether adding a step can rule out no path that the query would accept. A search then need not
  /// try doing without it.
  bool is_harmless(PathStep step) const;

  Mark mark() const { return {totals_, trail_.size(), taken_.gains().size()}; }
  void undo_to(const Mark& mark);

  const PathRules& rules() const { return rules_; }
  /// What the situation owns. A caller may try out gains on it, but must undo them.
  Inventory& base() const { return base_; }
  const RunClock& base_clock() const { return start_.totals.clock; }
  const Inventory& taken() const { return taken_; }
  /// The gains of `taken` that the situation did not come with.
  std::span<const Inventory::Gain> taken_steps() const {
    return taken_.gains().subspan(start_.gains);
  }
  const Totals& totals() const { return totals_; }
  /// The most that `totals().cost` may be, in picks and in points separately.
  PathCost limit() const { return limit_; }
  /// The points that levels bring in time, less what the situation has spent. It has no payouts.
  Points points_of_levels() const { return points_of_levels_; }

  Rank planned(EntryIndex entry) const { return entries_[entry].planned; }
  Rank rank_cap(EntryIndex entry) const { return entries_[entry].cap; }
  bool is_waiting(EntryIndex entry) const { return planned(entry) > taken_.rank(entry); }
  /// The price of the ranks by which an entry is waiting.
  PathCost waiting_price(EntryIndex entry) const {
    return rules_.price(entry, taken_.rank(entry), planned(entry));
  }
  /// The points in a scope, of the situation and of the planned ranks.
  Points planned_in(ScopeIndex scope) const { return planned_in_[scope]; }
  int planned_with_tag(TagIndex tag) const { return planned_with_tag_[tag]; }
  const Occupancy& occupancy() const { return occupancy_; }
  /// The exclusion or the full slot that keeps an entry from gaining a rank, if there is one.
  std::optional<Obstacle> conflict_of(EntryIndex entry) const;
  /// False if it is plain that no larger path has more ranks of an entry.
  bool could_rise(EntryIndex entry) const {
    return planned(entry) < rank_cap(entry) && occupancy_.rival_of(entry) == none &&
           (!is_start_ || rules_.bounds().is_reachable(entry));
  }

  // These lists hold what has been added since the last `begin_query`.

  std::span<const EntryIndex> raised() const { return raised_.current(); }
  /// The skills that had nothing to wait for but their `min_spent`. Some may be taken by now.
  std::span<const EntryIndex> gated() const { return gated_.current(); }
  std::span<const Precedence> precedences() const { return precedences_.current(); }
  std::span<const Need> needs() const { return needs_.current(); }
  /// The latest unmet need before a given one, or with null of all. Null if there is none.
  const Need* unmet_need_before(const Need* need) const;

  bool is_watched(NodeIndex part) const { return nodes_[part].is_watched; }
  /// For a watched part node.
  bool is_met(NodeIndex part) const { return nodes_[part].missing <= 0; }
  bool meets_all_needs() const { return totals_.waiting == 0 && totals_.latest_need == none; }
  /// It meets all needs and has no shortage, so that only its order is in question.
  bool is_complete() const;

  /// The first obstacle since the last `begin_query`, or else the first that hindered an order.
  const std::optional<Obstacle>& obstacle() const { return obstacle_ ? obstacle_ : hindrance_; }
  /// Notes an obstacle, and returns false.
  bool fail_at(const std::optional<Obstacle>& obstacle) const;

 private:
  struct EntryState {
    Rank planned = 0;
    Rank cap = 0;
  };
  struct NodeState {
    std::int32_t missing = 0;       ///< how many more parts it needs; 1 or 0 for a leaf
    NodeIndex next_watcher = none;  ///< the next leaf that watches the same name or tag
    bool is_watched = false;
  };
  template <class Item>
  struct QueryList {
    std::vector<Item> items;
    std::size_t first = 0;  ///< earlier items belong to earlier queries

    std::span<const Item> current() const {
      return std::span(items).subspan(std::min(first, items.size()));
    }
  };
  enum class Change : std::uint8_t {
    planned,
    cap,
    watched,
    missing,
    raised,
    gated,
    precedence,
    need
  };
  struct Undo {
    Change change;
    std::uint32_t index = none;
    Rank before = 0;
  };

  bool fits(PathCost cost) const {
    return cost.picks <= limit_.picks && cost.points <= limit_.points;
  }
  std::optional<Obstacle> timing_obstacle(PathStep step) const;
  bool plan(PathStep step);
  void fill_places(int sign);
  void set_planned(EntryIndex entry, Rank rank);
  bool propagate();
  bool require_group(NodeIndex part, EntryIndex owner);
  bool require_leaf(NodeIndex part, EntryIndex owner);
  void add_need(NodeIndex part, EntryIndex owner);

  NodeIndex& first_watcher(const Requirement& leaf);
  void watch(NodeIndex part);
  void wake(NodeIndex first_watcher);
  void take_what_is_ready();
  void take(EntryIndex entry);
  void undo(const Undo& undo);

  const PathRules& rules_;
  mutable Inventory base_;
  Inventory taken_;
  Occupancy occupancy_;
  std::vector<EntryState> entries_;
  std::vector<NodeState> nodes_;
  std::vector<NodeIndex> name_watchers_;
  std::vector<NodeIndex> tag_watchers_;
  std::vector<Points> planned_in_;
  std::vector<int> planned_with_tag_;
  std::vector<SlotIndex> places_taken_;
  bool is_start_ = false;
  Mark start_;

  Totals totals_;
  PathCost limit_;
  Points points_of_levels_ = 0;
  QueryList<EntryIndex> raised_;
  QueryList<EntryIndex> gated_;
  QueryList<Precedence> precedences_;
  QueryList<Need> needs_;
  std::vector<Undo> trail_;
  mutable std::optional<Obstacle> obstacle_;
  std::optional<Obstacle> hindrance_;

  std::vector<std::pair<NodeIndex, EntryIndex>> required_;  ///< parts to propagate, with owners
  std::vector<EntryIndex> ready_;                           ///< entries whose requirement is met
};

}  // namespace perksim
