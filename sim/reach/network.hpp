#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sim/reach/facts.hpp"

namespace perksim {

using NodeIndex = std::uint32_t;

/// What opens what, as a graph in which a node holds once it has received enough. It ignores
/// exclusions, slots and the length of a run, so what cannot hold here cannot hold in play. Its
/// size is linear in the design's, however many entries share a tag or a name.
///
/// Node s is the gate of subject s: while it is shut, an entry stays at its starting rank. A gate
/// waits for its requirement, which has a node for each part, and for the toll of its `min_spent`.
/// Parts hang on shared nodes: one for each rank asked of a name, and a meter for each tag. Tolls
/// hang on a meter for each branch. A meter never holds; its links fire one by one as it rises.
class Network {
 public:
  struct Node {
    Points need = 1;
    Points given = 0;  ///< before any link fires
    const Requirement* part = nullptr;
    Subject owner = none;         ///< of a part
    NodeIndex first_part = none;  ///< of a group, whose parts are consecutive nodes
  };
  struct Link {
    NodeIndex from;
    NodeIndex to;
    Points gives = 1;
    Points at = 0;  ///< what a meter must show
  };

  explicit Network(const Facts& facts);

  NodeIndex size() const { return static_cast<NodeIndex>(nodes_.size()); }
  const Node& operator[](NodeIndex node) const { return nodes_[node]; }
  /// Ascending by `at`.
  std::span<const Link> links_from(NodeIndex node) const {
    return std::span(links_).subspan(first_link_[node], first_link_[node + 1] - first_link_[node]);
  }

  bool is_gate(NodeIndex node) const { return node < gates_; }
  bool is_meter(NodeIndex node) const { return node >= first_tag_ && node < after_meters_; }
  NodeIndex root(Subject subject) const { return gates_ + subject; }
  /// The meter of the points that can be spent in a branch, or with `none` in the whole tree.
  NodeIndex spending(BranchIndex branch) const {
    return first_spending_ + (branch == none ? 0 : branch + 1);
  }
  std::span<const NodeIndex> tolls() const { return tolls_; }
  /// The broken and the impossible ones, by subject and then as written. Nothing links to them.
  std::span<const NodeIndex> faulty_leaves() const { return faulty_leaves_; }

 private:
  NodeIndex add_nodes(std::size_t count, Points need);
  void add_part(const Facts& facts, NodeIndex node, const Requirement& part, Subject owner);
  void add_spending(const Facts& facts, EntryIndex skill);
  void link_names(const Facts& facts);
  void link_ranks(const Facts& facts, NameIndex name, std::span<const NodeIndex> leaves);
  void link_top_ranks(const Facts& facts, NameIndex name, std::span<const NodeIndex> leaves);
  void index_links();

  NodeIndex gates_;
  NodeIndex first_tag_ = none;
  NodeIndex first_spending_ = none;
  NodeIndex after_meters_ = none;
  std::vector<Node> nodes_;
  std::vector<Link> links_;
  std::vector<std::uint32_t> first_link_;
  std::vector<NodeIndex> tolls_;
  std::vector<NodeIndex> faulty_leaves_;
  std::vector<NodeIndex> name_leaves_;
};

}  // namespace perksim
