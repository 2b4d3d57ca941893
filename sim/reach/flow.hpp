#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "sim/reach/network.hpp"

namespace perksim {

/// Which nodes of a network hold so far. All else follows by itself, but a gate whose needs are met
/// only becomes ready: the caller decides whether it opens. Each link fires once in a flow's life,
/// so a flow costs linear time however it is driven.
class Flow {
 public:
  /// Whether a gate that has become ready may open. It is asked once.
  using Admit = std::function<bool(Subject)>;

  explicit Flow(const Network& network);

  /// Makes a node hold whatever it needs.
  void force(NodeIndex node);
  void force(std::span<const NodeIndex> nodes);

  /// Goes on until no gate is ready, depth first.
  void run(const Admit& admit);
  /// Likewise, but by the lowest `key`, which is taken when a gate becomes ready; ties go to the
  /// earlier one.
  void run_lowest_first(const std::function<Points(Subject)>& key, const Admit& admit);

  bool holds(NodeIndex node) const { return states_[node].turn != none; }
  /// How many nodes came to hold before this one; `none` if it does not hold.
  std::uint32_t turn(NodeIndex node) const { return states_[node].turn; }
  Points received(NodeIndex node) const { return states_[node].received; }

 private:
  struct State {
    Points received = 0;
    std::uint32_t fired = 0;  ///< links
    std::uint32_t turn = none;
  };

  void give(NodeIndex node, Points amount);
  void settle(NodeIndex node);
  void spread();

  const Network* network_;
  std::vector<State> states_;
  std::vector<NodeIndex> changed_;
  std::vector<Subject> ready_;
  std::uint32_t turns_ = 0;
};

/// A flow that has yet to run, in which every broken or impossible leaf is taken as mended.
Flow hopeful_flow(const Network& network);

}  // namespace perksim
