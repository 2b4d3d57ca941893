#include "sim/reach/steiner/steiner_tree.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <queue>
#include <tuple>
#include <unordered_map>
#include <utility>

#include "sim/base/disjoint_sets.hpp"
#include "sim/reach/steiner/pareto_front.hpp"

namespace perksim {
namespace {

/// A part of the graph that meets the rest only at the root. It numbers its vertices from the root.
struct Region {
  std::vector<std::uint32_t> vertices{0};
  std::vector<std::vector<std::uint32_t>> supports;
  std::vector<SteinerProblem::Terminal> terminals;
};

std::vector<Region> regions_of(const SteinerProblem& problem) {
  const std::size_t size = problem.supports.size();
  DisjointSets connected(size);
  for (std::uint32_t vertex = 1; vertex < size; ++vertex) {
    for (const std::uint32_t support : problem.supports[vertex]) {
      if (support != 0) connected.join(support, vertex);
    }
  }
  std::vector<Region> regions;
  std::vector<std::uint32_t> region_of(size, none);  // by leader
  for (const SteinerProblem::Terminal& terminal : problem.terminals) {
    std::uint32_t& region = region_of[connected.leader_of(terminal.vertex)];
    if (region == none) {
      region = static_cast<std::uint32_t>(regions.size());
      regions.emplace_back();
    }
    regions[region].terminals.push_back(terminal);
  }
  std::vector<std::uint32_t> numbers(size);
  for (std::uint32_t vertex = 1; vertex < size; ++vertex) {
    const std::uint32_t region = region_of[connected.leader_of(vertex)];
    if (region == none) continue;
    numbers[vertex] = static_cast<std::uint32_t>(regions[region].vertices.size());
    regions[region].vertices.push_back(vertex);
  }
  for (Region& region : regions) {
    for (SteinerProblem::Terminal& terminal : region.terminals)
      terminal.vertex = numbers[terminal.vertex];
    for (const std::uint32_t vertex : region.vertices) {
      region.supports.push_back(problem.supports[vertex]);
      for (std::uint32_t& support : region.supports.back()) support = numbers[support];
    }
  }
  return regions;
}

/// As many as the steps allow, and as keep the table to some tens of megabytes. With a guide, only
/// a few of the sets of its terminals have any labels.
std::size_t most_terminals(const Region& region, std::int64_t max_steps) {
  constexpr std::int64_t max_cells = 4'000'000;
  constexpr std::int64_t steps_per_cell = 20;
  constexpr std::size_t most = 14;
  const auto guided = static_cast<std::size_t>(std::ranges::count_if(
      region.terminals, [](const auto& terminal) { return terminal.in_guide != 0; }));
  std::size_t count = 1;
  std::int64_t cells = 4 * std::ssize(region.vertices);
  std::int64_t merges = 9 * std::ssize(region.vertices) / 2;
  for (; cells <= max_cells && merges + steps_per_cell * cells <= max_steps; ++count) {
    cells *= 2;
    merges *= 3;
  }
  return std::max(guided, std::min(most, count + guided / 2));
}

/// The table of the dynamic programme for one region: for each subset and vertex, the best labels
/// of the subtrees that hang from that vertex and hold those terminals. They leave the vertex
/// itself out.
class SubtreeTable {
 public:
  SubtreeTable(const SteinerProblem& problem, Region region, SteinerTrees& trees)
      : problem_(problem),
        region_(std::move(region)),
        trees_(trees),
        rows_(std::size_t{1} << region_.terminals.size()),
        label_(problem.width) {}

  /// Returns false if the steps ran out.
  bool fill(std::int64_t max_steps) {
    fronts_.assign(size(), ParetoFront(problem_.width));
    for (TerminalSet subset = 1; subset < rows_.size() && trees_.steps <= max_steps; ++subset) {
      const SteinerProblem::Terminal& lowest = region_.terminals[std::countr_zero(subset)];
      rows_[subset].in_guide = rows_[subset & (subset - 1)].in_guide | lowest.in_guide;
      if (std::has_single_bit(subset)) front_at(lowest.vertex).add(lowest.label);
      for_each_split(subset,
                     [&](TerminalSet one, TerminalSet other) { merge(one, other, max_steps); });
      extend_toward_root(rows_[subset].in_guide, max_steps);
      save_fronts(rows_[subset]);
    }
    fronts_.clear();
    return trees_.steps <= max_steps;
  }

  LabelList whole_trees() const { return labels(all(), 0); }

  /// Adds the forks of all the trees that have one of those labels, and returns the first.
  std::uint32_t add_forks(std::size_t label) {
    const std::uint32_t first = fork_of({all(), 0, label});
    if (users_.empty()) list_users();
    while (!unexplained_.empty()) {
      const auto [cell, fork] = unexplained_.back();
      unexplained_.pop_back();
      std::vector<SteinerTrees::Way> ways = ways_along_edges(cell);
      add_other_ways(cell, ways);
      trees_.forks[fork].ways = std::move(ways);
    }
    return first;
  }

 private:
  struct Row {
    TerminalSet in_guide = 0;
    std::vector<std::uint32_t> vertices;  ///< those with labels, ascending
    std::vector<std::uint32_t> starts;    ///< by vertex; empty if none has labels
    std::vector<Points> numbers;
  };
  struct Cell {
    TerminalSet subset;
    std::uint32_t vertex;
    std::size_t label;
  };

  std::uint32_t size() const { return static_cast<std::uint32_t>(region_.vertices.size()); }
  TerminalSet all() const { return static_cast<TerminalSet>(rows_.size() - 1); }
  LabelList labels(TerminalSet subset, std::uint32_t vertex) const {
    const Row& row = rows_[subset];
    if (row.starts.empty()) return {};
    return {std::span(row.numbers)
                .subspan(row.starts[vertex], row.starts[vertex + 1] - row.starts[vertex]),
            problem_.width};
  }

  ParetoFront& front_at(std::uint32_t vertex) {
    if (fronts_[vertex].labels().numbers.empty()) touched_.push_back(vertex);
    return fronts_[vertex];
  }

  void merge(TerminalSet one, TerminalSet other, std::int64_t max_steps) {
    if (rows_[one].vertices.size() > rows_[other].vertices.size()) std::swap(one, other);
    trees_.steps += 1 + std::ssize(rows_[one].vertices) / 4;
    for (const std::uint32_t vertex : rows_[one].vertices) {
      const LabelList others = labels(other, vertex);
      if (others.numbers.empty()) continue;
      // One label at a time, since two large fronts could take all the steps by themselves.
      const LabelList ones = labels(one, vertex);
      for (std::size_t at = 0; at < ones.numbers.size() && trees_.steps <= max_steps;
           at += ones.width + 1) {
        const LabelList label{ones.numbers.subspan(at, ones.width + 1), ones.width};
        trees_.steps += 1 + front_at(vertex).add_sums(label, others, label_) / 12;
      }
    }
  }

  /// Dijkstra's algorithm. A label that beats another has a lower sum, so it is settled first.
  /// Labels of equal sums are settled in the order in which they arose, and each is stamped with
  /// its turn.
  void extend_toward_root(TerminalSet in_guide, std::int64_t max_steps) {
    using Queued = std::tuple<Points, std::uint32_t, std::uint32_t>;
    std::priority_queue<Queued, std::vector<Queued>, std::greater<>> queue;
    std::uint32_t arrivals = 0;
    const auto is_useful = [&](std::uint32_t vertex, std::span<const Points> label) {
      trees_.steps += 1 + std::ssize(label) / 2;
      return problem_.is_useful(region_.vertices[vertex], label, in_guide);
    };
    for (const std::uint32_t vertex : std::exchange(touched_, {})) {
      fronts_[vertex].keep_if([&](std::span<const Points> label) {
        if (!is_useful(vertex, label)) return false;
        queue.emplace(sum_of(label), arrivals++, vertex);
        return true;
      });
      if (!fronts_[vertex].labels().numbers.empty()) touched_.push_back(vertex);
    }
    for (Points turn = 1; !queue.empty() && trees_.steps <= max_steps; ++turn) {
      const auto [sum, arrival, vertex] = queue.top();
      queue.pop();
      trees_.steps += 8 + std::ssize(fronts_[vertex].labels().numbers) / 8;
      if (!fronts_[vertex].settle(sum, turn, label_) || vertex == 0) continue;
      if (!problem_.extend(region_.vertices[vertex], label_)) continue;
      for (const std::uint32_t support : region_.supports[vertex]) {
        trees_.steps += std::ssize(fronts_[support].labels().numbers) / 16;
        if (is_useful(support, label_) && front_at(support).add(label_))
          queue.emplace(sum_of(label_), arrivals++, support);
      }
    }
  }

  void save_fronts(Row& row) {
    if (touched_.empty()) return;
    row.starts.reserve(size() + 1);
    row.vertices = std::exchange(touched_, {});
    std::ranges::sort(row.vertices);
    for (const std::uint32_t vertex : row.vertices) {
      row.starts.resize(vertex + 1, static_cast<std::uint32_t>(row.numbers.size()));
      fronts_[vertex].move_to(row.numbers);
    }
    row.starts.resize(size() + 1, static_cast<std::uint32_t>(row.numbers.size()));
    trees_.steps += size() / 8 + 4 * std::ssize(row.vertices);
  }

  void list_users() {
    users_.resize(size());
    for (std::uint32_t vertex = 1; vertex < size(); ++vertex) {
      for (const std::uint32_t support : region_.supports[vertex])
        users_[support].push_back(vertex);
    }
  }

  std::uint32_t fork_of(Cell cell) {
    const std::uint64_t offset = rows_[cell.subset].starts[cell.vertex] + cell.label;
    const auto [found, is_new] = forks_.try_emplace(
        std::uint64_t{cell.subset} << 32 | offset, static_cast<std::uint32_t>(trees_.forks.size()));
    if (is_new) {
      const std::uint32_t vertex = region_.vertices[cell.vertex];
      trees_.forks.push_back(
          {vertex, problem_.urgency_of(vertex, labels(cell.subset, cell.vertex)[cell.label])});
      unexplained_.emplace_back(cell, found->second);
      trees_.steps += 16;
    }
    return found->second;
  }

  /// Following only labels that were settled earlier keeps free vertices from forming a loop.
  std::vector<SteinerTrees::Way> ways_along_edges(Cell cell) {
    std::vector<SteinerTrees::Way> ways;
    const LabelList own = labels(cell.subset, cell.vertex);
    for (const std::uint32_t user : users_[cell.vertex]) {
      const LabelList below = labels(cell.subset, user);
      for (std::size_t i = 0; i < below.size(); ++i) {
        if (below.turn(i) >= own.turn(cell.label)) continue;
        std::ranges::copy(below[i], label_.begin());
        if (problem_.extend(region_.vertices[user], label_) &&
            std::ranges::equal(label_, own[cell.label])) {
          ways.push_back({fork_of({cell.subset, user, i})});
        }
      }
    }
    return ways;
  }

  void add_other_ways(Cell cell, std::vector<SteinerTrees::Way>& ways) {
    if (std::has_single_bit(cell.subset) &&
        region_.terminals[std::countr_zero(cell.subset)].vertex == cell.vertex) {
      ways.assign(1, {});
    }
    for_each_split(cell.subset, [&](TerminalSet one, TerminalSet other) {
      ++trees_.steps;
      for_each_pair_adding_to(labels(one, cell.vertex), labels(other, cell.vertex),
                              labels(cell.subset, cell.vertex)[cell.label],
                              [&](std::size_t i, std::size_t j) {
                                const std::uint32_t first = fork_of({one, cell.vertex, i});
                                ways.push_back({first, fork_of({other, cell.vertex, j})});
                              });
    });
  }

  const SteinerProblem& problem_;
  Region region_;
  SteinerTrees& trees_;
  std::vector<Row> rows_;               ///< by subset
  std::vector<Points> label_;           ///< scratch space
  std::vector<ParetoFront> fronts_;     ///< by vertex, for the subset that is being worked on
  std::vector<std::uint32_t> touched_;  ///< the vertices whose fronts have labels
  std::vector<std::vector<std::uint32_t>> users_;
  std::unordered_map<std::uint64_t, std::uint32_t> forks_;
  std::vector<std::pair<Cell, std::uint32_t>>
      unexplained_;  ///< forks whose ways are not listed yet
};

/// Joins the regions' cheapest trees at the root. `totals[i]` has the best labels of the first i
/// regions together.
void join_regions(const SteinerProblem& problem, std::vector<SubtreeTable>& tables,
                  const std::vector<ParetoFront>& totals, SteinerTrees& trees) {
  const auto new_fork = [&] {
    trees.forks.emplace_back();
    return static_cast<std::uint32_t>(trees.forks.size() - 1);
  };
  trees.root = new_fork();
  std::map<std::size_t, std::uint32_t> wanted;  // forks by their label in the present totals
  const LabelList whole = totals.back().labels();
  for (std::size_t label = 0; label < whole.size(); ++label) {
    if (problem.cost_of(whole[label]) != trees.cost) continue;
    wanted[label] = new_fork();
    trees.forks[trees.root].ways.push_back({wanted[label]});
  }
  for (std::size_t region = tables.size(); region-- > 0;) {
    std::map<std::size_t, std::uint32_t> earlier;
    for (const auto& each : wanted) {
      for_each_pair_adding_to(totals[region].labels(), tables[region].whole_trees(),
                              totals[region + 1].labels()[each.first],
                              [&](std::size_t i, std::size_t j) {
                                if (!earlier.contains(i)) earlier[i] = new_fork();
                                const std::uint32_t own = tables[region].add_forks(j);
                                trees.forks[each.second].ways.push_back({earlier[i], own});
                              });
    }
    wanted = std::move(earlier);
  }
  for (const auto& each : wanted) trees.forks[each.second].ways.emplace_back();
}

}  // namespace

SteinerTrees cheapest_steiner_trees(const SteinerProblem& problem, std::int64_t max_steps) {
  SteinerTrees trees;
  std::vector<Region> regions = regions_of(problem);
  std::vector<SubtreeTable> tables;
  tables.reserve(regions.size());
  std::vector<Points> label(problem.width);
  std::vector<ParetoFront> totals(regions.size() + 1, ParetoFront(problem.width));
  totals.front().add(label);
  for (Region& region : regions) {
    // The estimate is for one label a cell, so the rest of the steps are kept in reserve.
    const std::size_t most = most_terminals(region, (max_steps - trees.steps) / 3);
    if (region.terminals.size() > most) region.terminals.resize(most);
    SubtreeTable& table = tables.emplace_back(problem, std::move(region), trees);
    if (!table.fill(max_steps)) {
      trees.cost = {};
      return trees;
    }
    const LabelList before = totals[tables.size() - 1].labels();
    trees.steps += totals[tables.size()].add_sums(before, table.whole_trees(), label);
  }
  const LabelList whole = totals.back().labels();
  for (std::size_t i = 0; i < whole.size(); ++i)
    trees.cost = std::min(trees.cost, problem.cost_of(whole[i]));
  if (trees.cost.is_possible()) join_regions(problem, tables, totals, trees);
  return trees;
}

}  // namespace perksim
