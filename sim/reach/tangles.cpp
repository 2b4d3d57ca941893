#include "sim/reach/tangles.hpp"

#include <algorithm>
#include <utility>

namespace perksim {
namespace {

/// Where a node stands among ascending ones; `none` if it is not there.
std::uint32_t position_in(std::span<const NodeIndex> nodes, NodeIndex node) {
  const auto found = std::ranges::lower_bound(nodes, node);
  const bool is_there = found != nodes.end() && *found == node;
  return is_there ? static_cast<std::uint32_t>(found - nodes.begin()) : none;
}

/// Tarjan's strongly connected components among some of a network's nodes, without recursion.
class Components {
 public:
  Components(const Network& network, std::span<const NodeIndex> nodes)
      : network_(network), nodes_(nodes), seen_at_(nodes.size(), none), lowest_(nodes.size()) {}

  /// Each is ascending, and comes before those that it waits for.
  std::vector<std::vector<NodeIndex>> find() && {
    for (std::uint32_t first = 0; first < nodes_.size(); ++first) {
      if (seen_at_[first] == none) enter(first);
      while (!path_.empty()) advance();
    }
    return std::move(found_);
  }

 private:
  struct Visit {
    std::uint32_t position;
    std::uint32_t next_link = 0;
  };

  void enter(std::uint32_t position) {
    seen_at_[position] = lowest_[position] = clock_++;
    open_.push_back(position);
    path_.push_back({position});
  }

  void advance() {
    const std::uint32_t here = path_.back().position;
    const auto links = network_.links_from(nodes_[here]);
    if (path_.back().next_link == links.size()) return leave(here);
    const std::uint32_t there = position_in(nodes_, links[path_.back().next_link++].to);
    if (there == none) return;
    if (seen_at_[there] == none) return enter(there);
    lowest_[here] = std::min(lowest_[here], lowest_[there]);
  }

  void leave(std::uint32_t here) {
    path_.pop_back();
    if (lowest_[here] != seen_at_[here]) {
      std::uint32_t& above = lowest_[path_.back().position];
      above = std::min(above, lowest_[here]);
      return;
    }
    std::vector<NodeIndex> component;
    for (std::uint32_t member = none; member != here; open_.pop_back()) {
      member = open_.back();
      lowest_[member] = none;
      component.push_back(nodes_[member]);
    }
    std::ranges::sort(component);
    if (network_.is_gate(component.front())) found_.push_back(std::move(component));
  }

  const Network& network_;
  std::span<const NodeIndex> nodes_;
  std::vector<std::uint32_t> seen_at_;
  std::vector<std::uint32_t> lowest_;  ///< `none` once a node's component is complete
  std::vector<std::uint32_t> open_;
  std::vector<Visit> path_;
  std::vector<std::vector<NodeIndex>> found_;
  std::uint32_t clock_ = 0;
};

/// Breadth first along the links, to the nearest node that `is_goal`. The path leads back from
/// there, and leaves out `from`. Empty if there is none.
template <class IsGoal>
std::vector<NodeIndex> path_back(const Network& network, Tangle tangle, NodeIndex from,
                                 IsGoal is_goal) {
  std::vector<NodeIndex> came_from(tangle.size(), none);
  std::vector<NodeIndex> queue{from};
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const NodeIndex here = queue[next];
    for (const Network::Link& link : network.links_from(here)) {
      const std::uint32_t position = position_in(tangle, link.to);
      if (position == none || came_from[position] != none) continue;
      came_from[position] = here;
      queue.push_back(link.to);
      if (!is_goal(link.to)) continue;
      std::vector<NodeIndex> path{link.to};
      for (NodeIndex node = here; node != from; node = came_from[position_in(tangle, node)]) {
        path.push_back(node);
      }
      return path;
    }
  }
  return {};
}

}  // namespace

std::vector<Subject> untangle(const Network& network, Flow& flow, const Flow::Admit& admit,
                              const std::function<void(Tangle)>& mend) {
  constexpr int most_splits = 16;
  struct Pending {
    std::vector<NodeIndex> nodes;
    int splits = 0;
  };
  const auto is_out = [&](NodeIndex node) {
    return flow.holds(node) || (network.is_gate(node) && !admit(node));
  };

  flow.run(admit);
  std::vector<Pending> pending(1);
  for (NodeIndex node = 0; node < network.size(); ++node) {
    if (!is_out(node)) pending[0].nodes.push_back(node);
  }
  std::vector<Subject> unseen;
  while (!pending.empty()) {
    Pending next = std::move(pending.back());
    pending.pop_back();
    const bool is_whole = std::erase_if(next.nodes, is_out) == 0 && next.splits > 0;
    if (gates_of(network, next.nodes).empty()) continue;
    if (is_whole) {
      mend(next.nodes);
    } else if (next.splits == most_splits) {
      unseen.push_back(next.nodes.front());
      flow.force(gates_of(network, next.nodes));
    } else {
      for (auto& nodes : Components(network, next.nodes).find()) {
        pending.push_back({std::move(nodes), next.splits + 1});
      }
    }
    flow.run(admit);
  }
  return unseen;
}

Tangle gates_of(const Network& network, Tangle tangle) {
  const auto is_gate = [&](NodeIndex node) { return network.is_gate(node); };
  return {tangle.begin(), std::ranges::partition_point(tangle, is_gate)};
}

std::vector<NodeIndex> loop_through(const Network& network, Tangle tangle, Subject gate) {
  const std::vector<NodeIndex> out = path_back(
      network, tangle, gate, [&](NodeIndex node) { return network.is_gate(node) && node != gate; });
  std::vector<NodeIndex> loop = path_back(network, tangle, out.empty() ? gate : out.front(),
                                          [&](NodeIndex node) { return node == gate; });
  loop.insert(loop.end(), out.begin(), out.end());
  return loop;
}

}  // namespace perksim
