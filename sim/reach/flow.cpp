#include "sim/reach/flow.hpp"

#include <queue>
#include <tuple>

namespace perksim {

Flow::Flow(const Network& network) : network_(&network), states_(network.size()) {
  for (NodeIndex node = 0; node < network.size(); ++node) give(node, network[node].given);
  spread();
}

void Flow::give(NodeIndex node, Points amount) {
  State& state = states_[node];
  state.received += amount;
  if (network_->is_meter(node)) {
    changed_.push_back(node);
  } else if (state.received >= (*network_)[node].need && !holds(node)) {
    if (network_->is_gate(node)) {
      ready_.push_back(node);
    } else {
      settle(node);
    }
  }
}

void Flow::settle(NodeIndex node) {
  states_[node].turn = turns_++;
  changed_.push_back(node);
}

void Flow::spread() {
  for (std::size_t next = 0; next < changed_.size();) {
    const NodeIndex node = changed_[next++];
    const auto links = network_->links_from(node);
    State& state = states_[node];
    while (state.fired < links.size() && links[state.fired].at <= state.received) {
      const Network::Link& link = links[state.fired++];
      give(link.to, link.gives);
    }
  }
  changed_.clear();
}

void Flow::force(NodeIndex node) {
  if (holds(node)) return;
  settle(node);
  spread();
}

void Flow::force(std::span<const NodeIndex> nodes) {
  for (const NodeIndex node : nodes) force(node);
}

void Flow::run(const Admit& admit) {
  while (!ready_.empty()) {
    const Subject gate = ready_.back();
    ready_.pop_back();
    if (!holds(gate) && admit(gate)) force(gate);
  }
}

void Flow::run_lowest_first(const std::function<Points(Subject)>& key, const Admit& admit) {
  using Waiting = std::tuple<Points, std::uint32_t, Subject>;
  std::priority_queue<Waiting, std::vector<Waiting>, std::greater<>> waiting;
  for (std::uint32_t arrivals = 0; !ready_.empty() || !waiting.empty();) {
    for (const Subject gate : ready_) waiting.emplace(key(gate), arrivals++, gate);
    ready_.clear();
    const Subject gate = std::get<2>(waiting.top());
    waiting.pop();
    if (!holds(gate) && admit(gate)) force(gate);
  }
}

Flow hopeful_flow(const Network& network) {
  Flow flow(network);
  flow.force(network.faulty_leaves());
  return flow;
}

}  // namespace perksim
