#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sim/reach/path.hpp"

namespace perksim {

/// What is computed once for a design to speed up every path search in it. Lower bounds on cost let
/// a search prune, and sorted options let it try cheap ones first. Options that look alike are
/// sorted by id, so no search depends on the order of the entries in a file.
class SearchBounds {
 public:
  struct TagBounds {
    PathCost min_cost_each;         ///< lower bounds on the picks and points of one more holder
    Points max_owned = 0;           ///< how many holders fit into their slots at once
    EntryIndex overflowing = none;  ///< a holder whose slot is too small for all, if there is one
  };

  /// `pick_prices` says, by upgrade, how many picks one rank counts as. If it is empty, each counts
  /// as one. The model and the graph must outlive the bounds.
  SearchBounds(const OptimisticModel& model, const RequirementGraph& graph,
               std::vector<std::int64_t> pick_prices = {});

  const OptimisticModel& model() const { return model_; }
  const RequirementGraph& graph() const { return graph_; }
  bool has_pick_prices() const { return !pick_prices_.empty(); }
  std::int64_t pick_price(EntryIndex upgrade) const {
    return pick_prices_.empty() ? 1 : pick_prices_[upgrade];
  }
  /// The least spending that meets an entry's `min_spent`. That is more than it says where all
  /// prices in its scope are multiples of one number, and 0 if a damaged skill might supply any
  /// points.
  Points min_spent(EntryIndex entry) const { return min_spent_[entry]; }

  /// Whether an entry has a slot, or an exclusion or a `replaces` in either direction.
  bool can_conflict(EntryIndex entry) const { return can_conflict_[entry]; }

  /// Whether a run could reach the node with no exclusions or slots, if it never ended.
  bool is_reachable(NodeIndex node) const { return is_reachable_[node]; }
  /// Separate lower bounds on the picks and on the points of any path from the start of a run that
  /// ends with an entry's first rank above the start. `in_time` is for paths that keep to each
  /// `until_level`; their points are unlimited if there is none.
  PathCost lower_bound(EntryIndex entry, bool in_time) const {
    return {picks_[entry], in_time ? points_in_time_[entry] : points_[entry]};
  }
  /// An entry's position when all are sorted by how cheap they look.
  std::uint32_t position(EntryIndex entry) const { return positions_[entry]; }

  /// The ways to meet a part node, cheapest first: the nodes of a group's parts, or the entries
  /// that hold a leaf's name or tag. Of the parts of an all-of, the last is the one that says most
  /// about how to get there: the links of a web, or else the most expensive.
  std::span<const std::uint32_t> options(NodeIndex part) const;
  /// The skills of a scope that cost points, the lowest `min_spent` first and then the cheapest.
  std::span<const EntryIndex> fillers(ScopeIndex scope) const { return fillers_[scope]; }
  const TagBounds& of_tag(TagIndex tag) const { return tags_[tag]; }

 private:
  PathCost first_rank_cost(GoalIndex goal) const;
  void find_lower_bounds();
  void sort_entries();
  std::vector<std::uint32_t> cheapest_first(std::span<const EntryIndex> entries) const;
  std::uint32_t sort_parts(NodeIndex node);
  bool is_link_of_a_web(NodeIndex part) const;
  TagBounds bounds_of(const Tag& tag) const;
  void list_fillers();

  const OptimisticModel& model_;
  const RequirementGraph& graph_;
  std::vector<std::int64_t> pick_prices_;
  std::vector<Points> min_spent_;
  std::vector<bool> can_conflict_;
  std::vector<bool> is_reachable_;
  std::vector<Points> picks_;  ///< lower bounds by goal, as are the next two
  std::vector<Points> points_;
  std::vector<Points> points_in_time_;
  std::vector<std::uint32_t> positions_;
  std::vector<NodeIndex> sorted_parts_;  ///< a group's parts are sorted within their own range
  std::vector<std::vector<std::uint32_t>> name_holders_;
  std::vector<std::vector<std::uint32_t>> tag_holders_;
  std::vector<TagBounds> tags_;
  std::vector<std::vector<EntryIndex>> fillers_;
};

}  // namespace perksim
