#include "sim/reach/plan.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "sim/reach/plan_draft.hpp"
#include "sim/reach/plan_order.hpp"

namespace perksim {
namespace {

/// Branch and bound over drafts. Each fork mends one flaw, first a requirement that does not hold
/// and then a member that is stuck, by listing options of which every plan that contains the draft
/// must have one. A tried option is forbidden to its siblings, so no draft is seen twice.
class PlanSearch {
 public:
  PlanSearch(const PlanGraph& graph, const PlanPosition& position, std::int64_t effort)
      : graph_(graph),
        position_(position),
        draft_(graph, position),
        order_(graph, position),
        effort_(effort + walks * (std::ssize(graph.nodes) + std::ssize(graph.members))) {}

  Plan run() {
    if (!draft_.add_needs_of_goal()) return best_;
    keep_likeliest_way();
    if (best_.cost == draft_.cost()) return std::move(best_);
    do {
      if (work_ + draft_.work() > effort_) {
        best_.is_proved = false;
        break;
      }
      examine_draft();
    } while (try_next_option());
    return std::move(best_);
  }

 private:
  static constexpr std::int64_t walks = 16;

  struct Fork {
    std::vector<PlanOption> options;
    PlanCost floor;         ///< no plan from here is cheaper
    std::size_t sound = 0;  ///< so many of the raised members have their requirement
    std::size_t mark = 0;
    std::size_t tried = 0;
  };

  /// A first plan in one pass, which spares a long chain of choices a fork for each.
  void keep_likeliest_way() {
    const std::size_t mark = draft_.mark();
    if (draft_.add_likeliest_way()) {
      order_.arrange(draft_);
      if (order_.stuck().empty()) keep_draft();
    }
    draft_.undo_to(mark);
  }

  /// Keeps the draft if it is a plan, or else opens a fork on its first flaw.
  void examine_draft() {
    Fork fork{.mark = draft_.mark()};
    if (forks_.empty()) {
      fork.floor = least_cost(graph_, position_);
    } else {
      fork.floor = forks_.back().floor;
      fork.sound = forks_.back().sound;
    }
    PlanCost extra;
    if (const NodeIndex unmet = first_unmet(fork.sound); unmet != none) {
      extra = add_options(unmet, draft_.tally(), fork.options);
    } else {
      order_.arrange(draft_);
      work_ += std::ssize(draft_.raised());
      if (order_.stuck().empty()) return keep_draft();
      extra.points = add_ways_to_unstick(fork.options);
      if (draft_.cost().points + extra.points > position_.points) return;
    }
    fork.floor = std::max(fork.floor, draft_.cost() + extra);
    forks_.push_back(std::move(fork));
  }

  NodeIndex first_unmet(std::size_t& sound) {
    if (!draft_.tally().holds(graph_.goal)) return graph_.goal;
    for (; sound < draft_.raised().size(); ++sound, ++work_) {
      const NodeIndex requirement = graph_.members[draft_.raised()[sound]].requirement;
      if (!draft_.tally().holds(requirement)) return requirement;
    }
    return none;
  }

  void keep_draft() {
    best_.cost = draft_.cost();
    best_.steps.clear();
    for (const MemberIndex member : order_.taken()) {
      best_.steps.push_back({graph_.members[member].entry, draft_.rank(member)});
    }
  }

  /// Moves on to the next draft that could beat the best plan; false if there is none.
  bool try_next_option() {
    while (!forks_.empty()) {
      Fork& fork = forks_.back();
      if (fork.tried == fork.options.size() || fork.floor >= best_.cost) {
        forks_.pop_back();
        continue;
      }
      draft_.undo_to(fork.mark);
      if (fork.tried > 0) draft_.forbid(fork.options[fork.tried - 1]);
      fork.mark = draft_.mark();
      if (draft_.add(fork.options[fork.tried++]) && draft_.cost() < best_.cost) return true;
    }
    return false;
  }

  /// Lists options, the likeliest first, of which an unmet node needs at least one. Returns a lower
  /// bound on what meeting the node adds to the draft.
  PlanCost add_options(NodeIndex index, const NodeTally& tally, std::vector<PlanOption>& options) {
    const PlanGraph::Node& node = graph_.nodes[index];
    work_ += 1 + std::ssize(node.parts);
    if (node.member != none) {
      if (!draft_.allows({node.member, node.count})) return PlanCost::never();
      options.push_back({node.member, node.count, draft_.estimate(index)});
      return plan_cost(graph_, node.member, draft_.rank(node.member), node.count);
    }
    const std::vector<NodeIndex> parts = draft_.open_parts(index, tally);

    // Whichever parts end up holding, one of them is among the first `spare + 1`.
    const int lacking = tally.lacking(index);
    const std::ptrdiff_t spare = std::ssize(parts) - lacking;
    PlanCost least = PlanCost::never();
    for (std::ptrdiff_t place = 0; place <= spare; ++place) {
      least = std::min(least, add_options(parts[place], tally, options));
    }
    return node.is_tag && least.is_possible() ? first_ranks_floor(parts, lacking) : least;
  }

  /// The least that the first ranks of `count` of these nodes' members can cost.
  PlanCost first_ranks_floor(const std::vector<NodeIndex>& nodes, int count) const {
    std::vector<PlanCost> prices;
    prices.reserve(nodes.size());
    for (const NodeIndex node : nodes) {
      prices.push_back(plan_cost(graph_, graph_.nodes[node].member, 0, 1));
    }
    std::ranges::sort(prices);
    PlanCost floor;
    for (int place = 0; place < count; ++place) floor = floor + prices[place];
    return floor;
  }

  /// In any plan some stuck member comes first, so something outside the draft must meet its
  /// requirement or pay its gate. Returns a lower bound on the points that this adds.
  Points add_ways_to_unstick(std::vector<PlanOption>& options) {
    std::vector<Points> shortfalls(graph_.fillers.size());  // the least in each purse; 0 for none
    Points least_shortfall = PlanCost::most;
    for (const MemberIndex member : order_.stuck()) {
      const NodeIndex requirement = graph_.members[member].requirement;
      if (!order_.tally().holds(requirement)) {
        add_options(requirement, order_.tally(), options);
        continue;
      }
      const Points missing = order_.gate_shortfall(member);
      Points& shortfall = shortfalls[purse_of(graph_.entry(member))];
      shortfall = shortfall == 0 ? missing : std::min(shortfall, missing);
      least_shortfall = std::min(least_shortfall, missing);
    }
    std::ranges::stable_sort(options, {}, &PlanOption::estimate);
    if (!options.empty()) least_shortfall = 0;
    // Points in a branch count for the whole tree too, so the branches go first.
    for (auto purse = static_cast<PurseIndex>(shortfalls.size()); purse-- > 0;) {
      if (shortfalls[purse] > 0) add_fillers(purse, shortfalls[purse], options);
    }
    return std::max(least_shortfall, order_.points_owed_to_gates(draft_));
  }

  /// For each skill of the purse that is not stuck, its next rank that costs something. The most
  /// promising is first tried with all the ranks that the shortfall has room for.
  void add_fillers(PurseIndex purse, Points shortfall, std::vector<PlanOption>& options) {
    std::vector<std::tuple<bool, Points, MemberIndex, Rank>> fillers;
    for (const MemberIndex member : graph_.fillers[purse]) {
      ++work_;
      const NodeIndex requirement = graph_.members[member].requirement;
      const bool is_stuck =
          draft_.rank(member) > position_.ranks[member] && !order_.is_taken(member);
      if (is_stuck || !draft_.estimate(requirement).is_possible()) continue;
      const Entry& skill = graph_.entry(member);
      Rank rank = draft_.rank(member);
      for (; rank < draft_.ceiling(member) && skill.cost_of(rank + 1) == 0; ++work_) ++rank;
      if (rank == draft_.ceiling(member)) continue;
      const bool is_locked =
          !order_.tally().holds(requirement) || order_.gate_shortfall(member) > 0;
      fillers.emplace_back(is_locked, skill.cost_of(rank + 1), member, rank + 1);
    }
    std::ranges::sort(fillers);
    for (const auto& [is_locked, price, member, rank] : fillers) {
      const bool is_first = member == std::get<2>(fillers.front());
      const Points more = std::min<Points>(shortfall / price - 1, draft_.ceiling(member) - rank);
      if (is_first && !is_locked && more > 0 && graph_.entry(member).costs.size() == 1) {
        options.push_back({member, rank + static_cast<Rank>(more)});
      }
      options.push_back({member, rank});
    }
  }

  const PlanGraph& graph_;
  const PlanPosition& position_;
  PlanDraft draft_;
  PlanOrder order_;
  std::vector<Fork> forks_;
  Plan best_;
  std::int64_t effort_;
  std::int64_t work_ = 0;
};

}  // namespace

Plan cheapest_plan(const PlanGraph& graph, const PlanPosition& position, std::int64_t effort) {
  return PlanSearch(graph, position, effort).run();
}

Plan cheapest_plan(const Holdings& holdings, const Requirement& goal, PlanMeans means) {
  const PlanGraph graph(holdings.design(), holdings.design().tricks, goal);
  PlanPosition position;
  position.read(graph, holdings, means.first_choice, means.points);
  const Plan plan = cheapest_plan(graph, position);
  return plan.cost.picks <= means.picks ? plan : Plan{.is_proved = plan.is_proved};
}

}  // namespace perksim
