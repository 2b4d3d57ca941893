#include "sim/reach/steiner/cost_partitioning.hpp"

#include <algorithm>
#include <optional>
#include <set>

namespace perksim {
namespace {

class PriceMover {
 public:
  PriceMover(const RemainingGraph& graph, bool moves_points, std::vector<PathCost>& prices)
      : graph_(graph), moves_points_(moves_points), prices_(prices), shares_(graph.size()) {}

  /// Its parts must have had their turn, if they are steps.
  void collect(std::uint32_t vertex) {
    if (graph_[vertex].needed < std::ssize(graph_[vertex].parts)) return;
    for (const std::uint32_t part : graph_[vertex].parts)
      prices_[vertex] = prices_[vertex] + take_share(part);
  }

 private:
  PathCost take_share(std::uint32_t vertex) {
    std::optional<PathCost>& share = shares_[vertex];
    PathCost& price = prices_[vertex];
    if (!share) {
      if (!graph_[vertex].has_step()) collect(vertex);
      const std::ptrdiff_t users = std::ssize(graph_[vertex].users);
      share = {price.picks / users, moves_points_ ? price.points / users : 0};
    }
    price = {price.picks - share->picks, price.points - share->points};
    return *share;
  }

  const RemainingGraph& graph_;
  bool moves_points_;
  std::vector<PathCost>& prices_;
  std::vector<std::optional<PathCost>> shares_;  ///< by vertex, what each of its users may take
};

}  // namespace

void pass_prices_on(const RemainingGraph& graph, bool moves_points, std::vector<PathCost>& prices) {
  bool has_all_of = false;
  for (std::uint32_t vertex = 0; vertex < graph.size(); ++vertex)
    has_all_of = has_all_of || graph[vertex].needed > 1;
  if (!has_all_of) return;
  PriceMover mover(graph, moves_points, prices);
  // This serves only to visit each step after its prerequisites.
  graph.costs(RemainingGraph::Parts::most_expensive, [&](std::uint32_t vertex, PathCost before) {
    mover.collect(vertex);
    return before;
  });
}

PathCost pay_ahead(const RemainingGraph& graph, std::uint32_t need,
                   const std::vector<bool>& is_possible, std::vector<PathCost>& prices) {
  const RemainingGraph::Vertex& group = graph[need];
  if (group.needed < 2) return {};
  std::set<std::uint32_t> steps;
  for (const std::uint32_t part : group.parts) {
    if (is_possible[part] && (!graph[part].has_step() || !steps.insert(part).second)) return {};
  }
  if (std::ssize(steps) < group.needed) return {};
  PathCost paid;
  for (const auto measure : {&PathCost::picks, &PathCost::points}) {
    std::vector<Points> lowest;
    lowest.reserve(steps.size());
    for (const std::uint32_t step : steps) lowest.push_back(prices[step].*measure);
    std::ranges::sort(lowest);
    lowest.resize(group.needed);
    for (const Points price : lowest) paid.*measure += price;
    for (const std::uint32_t step : steps)
      prices[step].*measure = std::max<Points>(0, prices[step].*measure - lowest.back());
  }
  return paid;
}

}  // namespace perksim
