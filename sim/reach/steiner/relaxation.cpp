#include "sim/reach/steiner/relaxation.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "sim/design/names.hpp"
#include "sim/reach/steiner/cost_partitioning.hpp"
#include "sim/reach/steiner/pareto_front.hpp"

namespace perksim {
namespace {

/// Turns a RemainingGraph into a SteinerProblem whose terminals are the path's unmet needs.
class Relaxer {
 public:
  /// `owned` is as for a RemainingGraph.
  Relaxer(const PartialPath& path, const Inventory& owned, const TrackedLimits& tracked,
          PathCost ceiling, const Guide* guide)
      : path_(path),
        tracked_(tracked),
        ceiling_(ceiling),
        guide_(guide),
        graph_(path, owned,
               [&](PathStep step) {
                 return guide == nullptr || fits({path.totals().cost.picks,
                                                  guide->points_beside(0, guide->vertex_of(step))});
               }),
        is_possible_(graph_.possible_vertices()),
        numbers_(graph_.size(), none) {
    for (std::uint32_t vertex = 0; vertex < graph_.size(); ++vertex)
      prices_.push_back(graph_.unplanned_price(vertex));
  }

  Relaxation relax() {
    if (!is_possible()) return {};
    share_out_prices();
    LabelRules labels(path_, graph_, tracked_, prices_, paid_ahead_);
    set_up_problem(labels);
    Relaxation relaxation{{}, steps()};
    std::vector<std::uint32_t> in_guide;
    std::vector<Points> least_up_to;  // what a path must have spent once it has the step
    for (const PathStep& step : relaxation.steps) {
      in_guide.push_back(guide_ == nullptr ? std::uint32_t{none} : guide_->vertex_of(step));
      least_up_to.push_back(step.entry == none ? 0 : points_through_gate(step));
    }

    const PathCost paid = path_.totals().cost + paid_ahead_;
    const bool has_limits = labels.width() > (labels.has_picks() ? 2 : 1);
    problem_.is_useful = [&](std::uint32_t vertex, std::span<const Points> label,
                             TerminalSet below) {
      // The way from the root to the vertex is no part of the subtree that hangs from it. Where
      // there are picks, the way with the fewest may not be the one with the fewest points.
      const PathCost way = estimates_[vertices_[vertex]];
      const Points points_of_way = labels.has_picks() ? 0 : way.points;
      const PathCost price = labels.price_of(label);
      PathCost least = paid + price + PathCost{way.picks, points_of_way};
      least.points = std::max(least.points, least_up_to[vertex] + price.points);
      if (guide_ != nullptr)
        least.points =
            std::max(least.points, price.points + guide_->points_beside(below, in_guide[vertex]));
      return fits(least) && (!has_limits || (labels.is_in_time(label, points_of_way) &&
                                             fits(labels.cost_of(label))));
    };
    problem_.extend = [&](std::uint32_t vertex, std::span<Points> label) {
      return labels.extend(vertices_[vertex], label);
    };
    problem_.cost_of = [&](std::span<const Points> label) { return labels.cost_of(label); };
    problem_.urgency_of = [&](std::uint32_t vertex, std::span<const Points> label) {
      return labels.deadline_of(vertices_[vertex], label);
    };
    relaxation.trees =
        cheapest_steiner_trees(problem_, path_.rules().steps_left() / (has_limits ? 3 : 1));
    // A single chain can cost more than a tree, which follows only one part of each all-of.
    for (const std::uint32_t vertex : graph_.required())
      relaxation.trees.cost = std::max(relaxation.trees.cost, paid + estimates_[vertex]);
    path_.rules().count_steps(relaxation.trees.steps + 24 * std::ssize(vertices_));
    return relaxation;
  }

  std::int64_t least_picks() {
    if (!is_possible()) return 0;
    share_out_prices();
    estimate();
    std::int64_t most = 0;
    for (const std::uint32_t vertex : graph_.required())
      most = std::max(most, estimates_[vertex].picks);
    return path_.totals().cost.picks + paid_ahead_.picks + most;
  }

  /// Where k of n parts are needed, later relaxations may prefer others, so a guide lets any do.
  std::optional<Guide> guide() {
    if (!is_possible()) return std::nullopt;
    takes_any_part_ = true;
    LabelRules labels(path_, graph_, tracked_, prices_, {});
    set_up_problem(labels);
    std::vector<Points> prices;
    Points total = 0;
    for (const std::uint32_t vertex : vertices_) {
      prices.push_back(prices_[vertex].points);
      total = std::min(total + prices.back(), OutsideCosts::max_total);
    }
    std::vector<std::uint32_t> terminals;
    for (const SteinerProblem::Terminal& each : problem_.terminals)
      terminals.push_back(each.vertex);
    const std::int64_t work = OutsideCosts::steps_for(vertices_.size(), terminals.size());
    if (terminals.size() < 2 || total == 0 || total == OutsideCosts::max_total ||
        work > path_.rules().steps_left() / 2)
      return std::nullopt;
    path_.rules().count_steps(work);

    std::vector<TerminalSet> sets;
    for (const PartialPath::Need& need : path_.needs()) {
      const auto found = std::ranges::find(terminals, numbers_[graph_.vertex_of_need(need.part)]);
      sets.push_back(found == terminals.end() ? 0 : TerminalSet{1} << (found - terminals.begin()));
    }
    return Guide({problem_.supports, prices, terminals}, steps(), std::move(sets),
                 path_.totals().cost.points);
  }

 private:
  bool fits(PathCost least) const {
    return least.is_possible() && least <= ceiling_ && least.points <= path_.limit().points;
  }

  Points points_through_gate(PathStep step) const {
    const PathRules& rules = path_.rules();
    const Points shortfall = rules.shortfall(path_.base(), step.entry);
    return shortfall <= 0
               ? 0
               : shortfall +
                     rules.price(step.entry, path_.base().rank(step.entry), step.rank).points;
  }

  bool is_possible() const {
    return std::ranges::all_of(graph_.required(),
                               [&](std::uint32_t vertex) { return is_possible_[vertex]; });
  }

  std::vector<PathStep> steps() const {
    std::vector<PathStep> all;
    all.reserve(vertices_.size());
    for (const std::uint32_t vertex : vertices_) all.push_back(graph_[vertex].step);
    return all;
  }

  void estimate() {
    estimates_ = graph_.costs(
        RemainingGraph::Parts::most_expensive, [&](std::uint32_t vertex, PathCost before) {
          return is_possible_[vertex] ? before + prices_[vertex] : PathCost::never();
        });
  }

  void set_up_problem(LabelRules& labels) {
    estimate();
    problem_.width = labels.width();
    number(RemainingGraph::met);
    add_terminals(labels);
    while (problem_.supports.size() < vertices_.size()) add_supports();
    sort_terminals();
  }

  /// Points must stay where they are if a guide or a gate goes by them.
  void share_out_prices() {
    const bool moves_points = guide_ == nullptr && tracked_.deadlines.empty() &&
                              path_.rules().graph().min_spent_nodes().empty();
    pass_prices_on(graph_, moves_points, prices_);
    for (const PartialPath::Need& need : path_.needs())
      paid_ahead_ =
          paid_ahead_ + pay_ahead(graph_, graph_.vertex_of_need(need.part), is_possible_, prices_);
  }

  std::uint32_t number(std::uint32_t vertex) {
    if (numbers_[vertex] == none) {
      numbers_[vertex] = static_cast<std::uint32_t>(vertices_.size());
      vertices_.push_back(vertex);
    }
    return numbers_[vertex];
  }

  void add_terminals(LabelRules& labels) {
    std::map<std::uint32_t, std::size_t> positions;
    const auto add = [&](std::uint32_t vertex, EntryIndex owner, TerminalSet in_guide) {
      if (vertex == RemainingGraph::met) return;
      const auto [found, is_new] = positions.try_emplace(vertex, problem_.terminals.size());
      if (is_new)
        problem_.terminals.push_back({number(vertex), std::vector<Points>(labels.width())});
      problem_.terminals[found->second].in_guide |= in_guide;
      if (owner != none) labels.add_owner(owner, problem_.terminals[found->second].label);
    };
    const std::vector<EntryIndex> due = labels.due_entries();
    const std::set<EntryIndex> is_due(due.begin(), due.end());
    std::set<EntryIndex> has_needs;
    for (const PartialPath::Need& need : path_.needs()) {
      if (path_.is_met(need.part) && !is_due.contains(need.owner)) continue;
      add(graph_.vertex_of_need(need.part), need.owner,
          guide_ == nullptr ? 0 : guide_->terminal_of(&need - path_.needs().data()));
      has_needs.insert(need.owner);
    }
    // An entry that was taken as soon as it was planned has no need on record.
    for (const EntryIndex entry : due) {
      const std::uint32_t requirement = graph_.vertex_of_requirement(entry);
      if (!has_needs.contains(entry) && !graph_[requirement].has_step()) add(requirement, entry, 0);
    }
  }

  /// Lists the supports of the next vertex. A group that only it uses is folded into it.
  void add_supports() {
    std::vector<std::uint32_t> supports;
    std::vector<std::uint32_t> groups{vertices_[problem_.supports.size()]};
    const EntryIndex entry = graph_[groups.front()].step.entry;
    for (std::size_t next = 0; next < groups.size();) {
      for (const std::uint32_t part : parts_that_stand_for(graph_[groups[next++]])) {
        const EntryIndex support = graph_[part].step.entry;
        if (entry != none && support != none &&
            exclude_each_other(path_.rules().design(), entry, support))
          continue;
        const bool is_folded =
            !graph_[part].has_step() && graph_[part].users.size() == 1 && numbers_[part] == none;
        is_folded ? groups.push_back(part) : supports.push_back(number(part));
      }
    }
    std::ranges::sort(supports);
    supports.erase(std::unique(supports.begin(), supports.end()), supports.end());
    problem_.supports.push_back(std::move(supports));
  }

  /// Whichever k of n parts are met, one of them is among the n - k + 1 most expensive. An all-of
  /// has the same part stand for it at every node of a search, as a guide requires.
  std::vector<std::uint32_t> parts_that_stand_for(const RemainingGraph::Vertex& group) const {
    std::vector<std::uint32_t> parts = group.parts;
    std::erase_if(parts, [&](std::uint32_t part) { return !is_possible_[part]; });
    if (group.is_all_of) return {parts.back()};
    if (group.needed < 2 || takes_any_part_) return parts;
    const auto expense = [&](std::uint32_t part) {
      const PathStep step = graph_[part].step;
      const bool is_planned = step.entry != none && path_.planned(step.entry) >= step.rank;
      return std::pair(!is_planned, estimates_[part]);
    };
    std::ranges::stable_sort(parts, {}, expense);
    auto first = parts.begin() + (group.needed - 1);
    // Where there is a choice, parts that tie must all have their chance.
    const bool is_choice = std::ssize(parts) > group.needed;
    while (is_choice && first != parts.begin() && expense(*(first - 1)) == expense(*first)) --first;
    return {first, parts.end()};
  }

  /// Drops each terminal that another leads to for free, unless its label or the guide counts on
  /// it. The rest are sorted with the most expensive first.
  void sort_terminals() {
    std::vector<std::vector<std::uint32_t>> free_users(vertices_.size());
    for (std::uint32_t user = 0; user < vertices_.size(); ++user) {
      if (prices_[vertices_[user]] != PathCost{}) continue;
      for (const std::uint32_t support : problem_.supports[user])
        free_users[support].push_back(user);
    }
    std::vector<bool> is_implied(vertices_.size());
    for (const SteinerProblem::Terminal& terminal : problem_.terminals) {
      if (is_implied[terminal.vertex]) continue;
      for (std::vector<std::uint32_t> left{terminal.vertex}; !left.empty();) {
        const std::uint32_t from = left.back();
        left.pop_back();
        for (const std::uint32_t user : free_users[from]) {
          if (user == terminal.vertex || is_implied[user]) continue;
          is_implied[user] = true;
          left.push_back(user);
        }
      }
    }
    // Each terminal triples the work, so only a few are kept for the sake of their labels.
    int labels_left = 3;
    std::erase_if(problem_.terminals, [&](const SteinerProblem::Terminal& each) {
      if (!is_implied[each.vertex] || each.in_guide != 0) return false;
      return sum_of(each.label) == 0 || labels_left-- <= 0;
    });
    std::ranges::stable_sort(problem_.terminals, std::greater<>(), [&](const auto& each) {
      return std::tuple(each.in_guide != 0, !is_implied[each.vertex],
                        estimates_[vertices_[each.vertex]]);
    });
  }

  const PartialPath& path_;
  const TrackedLimits& tracked_;
  PathCost ceiling_;
  const Guide* guide_;
  bool takes_any_part_ = false;
  RemainingGraph graph_;
  std::vector<bool> is_possible_;
  std::vector<PathCost> prices_;
  PathCost paid_ahead_;
  std::vector<PathCost> estimates_;
  SteinerProblem problem_;
  std::vector<std::uint32_t> vertices_;  ///< by the number that the problem knows them by
  std::vector<std::uint32_t> numbers_;
};

}  // namespace

Relaxation relax(const PartialPath& path, const TrackedLimits& tracked, PathCost ceiling,
                 const Guide* guide) {
  // What has been taken need not come first in the end, so it does count toward a deadline.
  const Inventory& owned = tracked.deadlines.empty() ? path.taken() : path.base();
  return Relaxer(path, owned, tracked, ceiling, guide).relax();
}

std::int64_t least_picks(const PartialPath& path) {
  return Relaxer(path, path.taken(), {}, PathCost::never(), nullptr).least_picks();
}

std::optional<Guide> make_guide(const PartialPath& path) {
  if (path.needs().size() < 2) return std::nullopt;
  return Relaxer(path, path.base(), {}, PathCost::never(), nullptr).guide();
}

}  // namespace perksim
