#include "sim/reach/plan.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "sim/reach/partial_plan.hpp"
#include "sim/reach/plan_order.hpp"

namespace perksim {
namespace {

/// Depth-first branch and bound over partial plans. Each branching repairs one flaw of the partial
/// plan: first a requirement that is not met, and when there is none, a member that is blocked. It
/// lists options such that every complete plan that extends this one contains at least one of them.
/// An option that has been tried is forbidden in its later siblings, so no partial plan is visited
/// twice.
class PlanSearch {
 public:
  PlanSearch(const PlanGraph& graph, const PlanSnapshot& snapshot, std::int64_t max_search_steps)
      : graph_(graph),
        snapshot_(snapshot),
        partial_(graph, snapshot),
        order_(graph, snapshot),
        max_search_steps_(max_search_steps +
                          free_passes * (std::ssize(graph.nodes) + std::ssize(graph.members))) {}

  Plan run() {
    if (!partial_.add_required_by_goal()) return best_;
    try_greedy_plan();
    if (best_.cost == partial_.cost()) return std::move(best_);
    do {
      if (search_steps_ + partial_.search_steps() > max_search_steps_) {
        best_.is_proved = false;
        break;
      }
      expand();
    } while (try_next_option());
    return std::move(best_);
  }

 private:
  /// The passes over the graph that do not count against the caller's limit.
  static constexpr std::int64_t free_passes = 16;

  /// A node of the search tree.
  struct Branching {
    std::vector<PlanOption> options;
    PlanCost lower_bound;     ///< no plan from here is cheaper
    std::size_t checked = 0;  ///< how many of the raised members are known to have their needs met
    std::size_t mark = 0;
    std::size_t tried = 0;
  };

  /// Gets a first upper bound in one pass. A long chain of choices would otherwise need a branching
  /// for each.
  void try_greedy_plan() {
    const std::size_t mark = partial_.mark();
    if (partial_.add_greedy_plan()) {
      order_.arrange(partial_);
      if (order_.blocked().empty()) keep_as_best();
    }
    partial_.undo_to(mark);
  }

  /// Keeps the partial plan if it is complete, and otherwise branches on its first flaw.
  void expand() {
    Branching branching{.mark = partial_.mark()};
    if (branchings_.empty()) {
      branching.lower_bound = cost_lower_bound(graph_, snapshot_);
    } else {
      branching.lower_bound = branchings_.back().lower_bound;
      branching.checked = branchings_.back().checked;
    }
    PlanCost extra;
    if (const PlanNodeIndex unmet = first_unmet(branching.checked); unmet != none) {
      extra = add_options(unmet, partial_.met(), branching.options);
    } else {
      order_.arrange(partial_);
      search_steps_ += std::ssize(partial_.raised());
      if (order_.blocked().empty()) return keep_as_best();
      extra.points = add_options_to_unblock(branching.options);
      if (partial_.cost().points + extra.points > snapshot_.points) return;
    }
    branching.lower_bound = std::max(branching.lower_bound, partial_.cost() + extra);
    branchings_.push_back(std::move(branching));
  }

  PlanNodeIndex first_unmet(std::size_t& checked) {
    if (!partial_.met().is_met(graph_.goal)) return graph_.goal;
    for (; checked < partial_.raised().size(); ++checked, ++search_steps_) {
      const PlanNodeIndex requirement = graph_.members[partial_.raised()[checked]].requirement;
      if (!partial_.met().is_met(requirement)) return requirement;
    }
    return none;
  }

  void keep_as_best() {
    best_.cost = partial_.cost();
    best_.steps.clear();
    for (const MemberIndex member : order_.taken()) {
      best_.steps.push_back({graph_.members[member].entry, partial_.rank(member)});
    }
  }

  /// Moves on to the next partial plan that could beat the best one. Returns false if none is left.
  bool try_next_option() {
    while (!branchings_.empty()) {
      Branching& branching = branchings_.back();
      if (branching.tried == branching.options.size() || branching.lower_bound >= best_.cost) {
        branchings_.pop_back();
        continue;
      }
      partial_.undo_to(branching.mark);
      if (branching.tried > 0) partial_.forbid(branching.options[branching.tried - 1]);
      branching.mark = partial_.mark();
      if (partial_.add(branching.options[branching.tried++]) && partial_.cost() < best_.cost)
        return true;
    }
    return false;
  }

  /// Lists options of which an unmet node needs at least one, the most promising first. Returns a
  /// lower bound on the cost that meeting the node adds.
  PlanCost add_options(PlanNodeIndex index, const MetNodes& met, std::vector<PlanOption>& options) {
    const PlanGraph::Node& node = graph_.nodes[index];
    search_steps_ += 1 + std::ssize(node.parts);
    if (node.member != none) {
      if (!partial_.allows({node.member, node.count})) return PlanCost::never();
      options.push_back({node.member, node.count, partial_.estimate(index)});
      return plan_cost(graph_, node.member, partial_.rank(node.member), node.count);
    }
    const std::vector<PlanNodeIndex> parts = partial_.unmet_parts(index, met);

    // Whichever parts end up being met, one of them is among the first `surplus + 1`.
    const int missing_count = met.missing_parts(index);
    const std::ptrdiff_t surplus = std::ssize(parts) - missing_count;
    PlanCost least = PlanCost::never();
    for (std::ptrdiff_t i = 0; i <= surplus; ++i) {
      least = std::min(least, add_options(parts[i], met, options));
    }
    return node.is_tag && least.is_possible() ? first_ranks_lower_bound(parts, missing_count)
                                              : least;
  }

  /// The least that the first ranks of `count` of these nodes' members can cost.
  PlanCost first_ranks_lower_bound(const std::vector<PlanNodeIndex>& nodes, int count) const {
    std::vector<PlanCost> prices;
    prices.reserve(nodes.size());
    for (const PlanNodeIndex node : nodes) {
      prices.push_back(plan_cost(graph_, graph_.nodes[node].member, 0, 1));
    }
    std::ranges::sort(prices);
    PlanCost lower_bound;
    for (int i = 0; i < count; ++i) lower_bound = lower_bound + prices[i];
    return lower_bound;
  }

  /// In a complete plan, one of the blocked members is taken before the others. So something that
  /// the partial plan lacks must meet that member's requirement or reach its `min_spent`. Lists the
  /// options for that, and returns a lower bound on the points that they add.
  Points add_options_to_unblock(std::vector<PlanOption>& options) {
    std::vector<Points> shortfalls(graph_.fillers.size());  // the smallest by scope; 0 for none
    Points least_shortfall = PlanCost::unlimited;
    for (const MemberIndex member : order_.blocked()) {
      const PlanNodeIndex requirement = graph_.members[member].requirement;
      if (!order_.met().is_met(requirement)) {
        add_options(requirement, order_.met(), options);
        continue;
      }
      const Points missing = order_.shortfall(member);
      Points& shortfall = shortfalls[scope_of(graph_.entry(member))];
      shortfall = shortfall == 0 ? missing : std::min(shortfall, missing);
      least_shortfall = std::min(least_shortfall, missing);
    }
    std::ranges::stable_sort(options, {}, &PlanOption::estimate);
    if (!options.empty()) least_shortfall = 0;
    // Points in a branch count for the whole tree too, so the branches go first.
    for (auto scope = static_cast<ScopeIndex>(shortfalls.size()); scope > 0;) {
      --scope;
      if (shortfalls[scope] > 0) add_fillers(scope, shortfalls[scope], options);
    }
    return std::max(least_shortfall, order_.filler_points_lower_bound(partial_));
  }

  /// Adds an option for each skill of the scope that is not blocked: its next rank that is not
  /// free. The most promising skill is first tried with as many ranks as fit into the shortfall.
  void add_fillers(ScopeIndex scope, Points shortfall, std::vector<PlanOption>& options) {
    std::vector<std::tuple<bool, Points, MemberIndex, Rank>> fillers;
    for (const MemberIndex member : graph_.fillers[scope]) {
      ++search_steps_;
      const PlanNodeIndex requirement = graph_.members[member].requirement;
      const bool is_blocked =
          partial_.rank(member) > snapshot_.ranks[member] && !order_.is_taken(member);
      if (is_blocked || !partial_.estimate(requirement).is_possible()) continue;
      const Entry& skill = graph_.entry(member);
      Rank rank = partial_.rank(member);
      for (; rank < partial_.rank_cap(member) && skill.cost_of(rank + 1) == 0; ++search_steps_)
        ++rank;
      if (rank == partial_.rank_cap(member)) continue;
      const bool is_locked = !order_.met().is_met(requirement) || order_.shortfall(member) > 0;
      fillers.emplace_back(is_locked, skill.cost_of(rank + 1), member, rank + 1);
    }
    std::ranges::sort(fillers);
    for (const auto& [is_locked, price, member, rank] : fillers) {
      const bool is_first = member == std::get<2>(fillers.front());
      const Points more = std::min<Points>(shortfall / price - 1, partial_.rank_cap(member) - rank);
      if (is_first && !is_locked && more > 0 && graph_.entry(member).costs.size() == 1) {
        options.push_back({member, rank + static_cast<Rank>(more)});
      }
      options.push_back({member, rank});
    }
  }

  const PlanGraph& graph_;
  const PlanSnapshot& snapshot_;
  PartialPlan partial_;
  PlanOrder order_;
  std::vector<Branching> branchings_;
  Plan best_;
  std::int64_t max_search_steps_;
  std::int64_t search_steps_ = 0;
};

}  // namespace

Plan cheapest_plan(const PlanGraph& graph, const PlanSnapshot& snapshot,
                   std::int64_t max_search_steps) {
  return PlanSearch(graph, snapshot, max_search_steps).run();
}

Plan cheapest_plan(const Holdings& holdings, const Requirement& goal, PlanLimits left) {
  const PlanGraph graph(holdings.design(), holdings.design().tricks, goal);
  PlanSnapshot snapshot;
  snapshot.read(graph, holdings, left.first_choice, left.points);
  const Plan plan = cheapest_plan(graph, snapshot);
  return plan.cost.picks <= left.picks ? plan : Plan{.is_proved = plan.is_proved};
}

}  // namespace perksim
