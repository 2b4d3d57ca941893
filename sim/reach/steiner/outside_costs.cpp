#include "sim/reach/steiner/outside_costs.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <queue>

namespace perksim {
namespace {

/// Rows are padded to whole blocks, so that the compiler can work on a block at once.
constexpr std::size_t block_size = 8;
constexpr auto no_tree = static_cast<std::int32_t>(OutsideCosts::max_total);

using Edges = std::vector<std::vector<std::uint32_t>>;

void lower_to_sums(std::span<std::int32_t> row, const std::int32_t* one,
                   const std::int32_t* other) {
  for (std::size_t at = 0; at < row.size(); at += block_size) {
    std::array<std::int32_t, block_size> lowest;
    for (std::size_t i = 0; i < block_size; ++i)
      lowest[i] = std::min(row[at + i], one[at + i] + other[at + i]);
    std::ranges::copy(lowest, &row[at]);
  }
}

/// Dijkstra's algorithm from all the costs in a row at once. Only those that can lower a
/// neighbour's enter the queue.
template <class EdgeCost>
void spread(std::span<std::int32_t> row, const Edges& edges, EdgeCost edge_cost) {
  std::priority_queue<std::uint64_t, std::vector<std::uint64_t>, std::greater<>> queue;
  const auto relax_edges = [&](std::uint32_t from) {
    for (const std::uint32_t to : edges[from]) {
      const Points cost = row[from] + edge_cost(from, to);
      if (cost >= row[to]) continue;
      row[to] = static_cast<std::int32_t>(cost);
      queue.push(static_cast<std::uint64_t>(cost) << 32 | to);
    }
  };
  for (std::uint32_t from = 0; from < edges.size(); ++from) {
    const auto lowers = [&](std::uint32_t to) { return row[from] + edge_cost(from, to) < row[to]; };
    if (std::ranges::any_of(edges[from], lowers))
      queue.push(static_cast<std::uint64_t>(row[from]) << 32 | from);
  }
  while (!queue.empty()) {
    const std::uint64_t top = queue.top();
    queue.pop();
    const auto vertex = static_cast<std::uint32_t>(top);
    if (static_cast<std::int32_t>(top >> 32) == row[vertex]) relax_edges(vertex);
  }
}

}  // namespace

std::int64_t OutsideCosts::steps_for(std::size_t vertices, std::size_t terminals) {
  constexpr std::int64_t max_cells = 7'000'000;
  auto cells = static_cast<std::int64_t>(vertices + block_size);
  std::int64_t merges = cells;
  for (std::size_t i = 0; i < terminals; ++i) {
    cells *= 2;
    merges *= 3;
    if (cells > max_cells) return std::int64_t{1} << 62;
  }
  return 8 * cells + merges / 16;
}

OutsideCosts::OutsideCosts(const Edges& supports, std::span<const Points> prices,
                           std::span<const std::uint32_t> terminals)
    : all_((TerminalSet{1} << terminals.size()) - 1),
      stride_((supports.size() + block_size - 1) / block_size * block_size),
      outside_((all_ + 1) * stride_, no_tree) {
  const auto row = [&](std::vector<std::int32_t>& table, TerminalSet set) {
    return std::span(table).subspan(set * stride_, stride_);
  };
  // A subtree's cost leaves out the vertex that it hangs from.
  std::vector<std::int32_t> inside(outside_.size(), no_tree);
  for (std::size_t i = 0; i < terminals.size(); ++i)
    row(inside, TerminalSet{1} << i)[terminals[i]] = 0;
  for (TerminalSet set = 1; set <= all_; ++set) {
    for_each_split(set, [&](TerminalSet one, TerminalSet other) {
      lower_to_sums(row(inside, set), row(inside, one).data(), row(inside, other).data());
    });
    spread(row(inside, set), supports,
           [&](std::uint32_t from, std::uint32_t /*to*/) { return prices[from]; });
  }

  Edges users(supports.size());
  for (std::uint32_t vertex = 0; vertex < supports.size(); ++vertex) {
    for (const std::uint32_t support : supports[vertex]) users[support].push_back(vertex);
  }
  outside_[0] = 0;
  for (TerminalSet set = 0; set <= all_; ++set) {
    for (TerminalSet below = set; below != 0; below = (below - 1) & set)
      lower_to_sums(row(outside_, set), row(outside_, set ^ below).data(),
                    row(inside, below).data());
    spread(row(outside_, set), users,
           [&](std::uint32_t /*from*/, std::uint32_t to) { return prices[to]; });
  }
}

}  // namespace perksim
