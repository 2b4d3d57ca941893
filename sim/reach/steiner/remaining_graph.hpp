#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <queue>
#include <span>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "sim/reach/search/partial_path.hpp"

namespace perksim {

/// What is left of the requirement graph below a query's goal and a path's planned entries, once
/// everything that is met or no longer allowed has been taken out. Whole-graph reasoning runs on
/// this, so its time does not grow with the rest of the design.
class RemainingGraph {
 public:
  /// A vertex is met once `needed` of its parts are. One with a step must also be paid for; its one
  /// part is the next lower rank that anything asks of the entry, or else the entry's requirement.
  struct Vertex {
    std::int32_t needed = 1;
    std::vector<std::uint32_t> parts;
    std::vector<std::uint32_t> users;
    PathStep step;
    Rank from = 0;           ///< the rank that the step starts from
    bool is_all_of = false;  ///< as written, and not only for want of other options

    bool has_step() const { return step.entry != none; }
  };
  /// Stands for whatever `owned` meets.
  static constexpr std::uint32_t met = 0;
  /// Stands for whatever can no longer be met.
  static constexpr std::uint32_t impossible = 1;

  /// Whether a group costs the sum of the parts that it needs, or only their maximum. The sum
  /// counts a shared prerequisite again and again, so only the maximum is a lower bound.
  enum class Parts : std::uint8_t { added, most_expensive };
  /// The cost of a vertex with a step, from that of its part; `PathCost::never()` rules it out.
  using StepCost = std::function<PathCost(std::uint32_t, PathCost)>;

  /// `owned` is the path's `taken` or its `base`. Steps that `is_useful` refuses are left out.
  RemainingGraph(const PartialPath& path, const Inventory& owned,
                 std::function<bool(PathStep)> is_useful = {});

  std::uint32_t size() const { return static_cast<std::uint32_t>(vertices_.size()); }
  const Vertex& operator[](std::uint32_t vertex) const { return vertices_[vertex]; }
  /// The goal first, and then whatever else a complete path has to meet.
  std::span<const std::uint32_t> required() const { return required_; }
  /// For a need of the path.
  std::uint32_t vertex_of_need(NodeIndex part) const;
  /// For a planned entry; `met` if `owned` has its ranks.
  std::uint32_t vertex_of_requirement(EntryIndex entry) const;

  /// Whether some vertex is a step of the entry.
  bool has_entry(EntryIndex entry) const { return requirements_.contains(entry); }

  /// The price of the ranks of a vertex that the path has not planned.
  PathCost unplanned_price(std::uint32_t vertex) const;

  /// The cost of each vertex, by Knuth's generalisation of Dijkstra's algorithm to AND/OR graphs.
  std::vector<PathCost> costs(Parts counted, const StepCost& step_cost) const;
  /// By vertex, false where it cannot be met, or not within the points or before a deadline.
  std::vector<bool> possible_vertices() const;

 private:
  std::uint32_t add_part(NodeIndex part);
  std::uint32_t add_group(NodeIndex part);
  std::uint32_t add_leaf(NodeIndex part);
  std::uint32_t add_step(PathStep step);
  std::uint32_t add_vertex(std::int32_t needed, std::vector<std::uint32_t> parts, bool is_all_of);
  void connect();

  const PartialPath& path_;
  const PathRules& rules_;
  const Inventory& owned_;
  std::vector<Vertex> vertices_;
  std::vector<std::uint32_t> required_;
  std::function<bool(PathStep)> is_useful_;
  /// The entries whose requirement is still to be added, by the points from them to the goal.
  using QueuedEntry = std::tuple<Points, std::uint32_t, EntryIndex>;
  std::priority_queue<QueuedEntry, std::vector<QueuedEntry>, std::greater<>> queue_;
  Points points_after_ = 0;  ///< those of the entry whose requirement is being added
  std::unordered_map<std::uint64_t, std::uint32_t> steps_;
  std::unordered_map<EntryIndex, std::uint32_t> requirements_;
  std::unordered_map<NodeIndex, std::uint32_t> watched_parts_;
  std::map<std::tuple<Requirement::Kind, std::uint32_t, std::int32_t>, std::uint32_t>
      shared_leaves_;
};

}  // namespace perksim
