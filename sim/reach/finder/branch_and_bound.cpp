#include "sim/reach/finder/branch_and_bound.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "sim/reach/search/step_order.hpp"

namespace perksim {
namespace {

/// How many of a relaxation's trees are tried before their conflicts are taken seriously.
constexpr int trees_to_try = 16;
constexpr std::size_t most_tied_sets = 256;
constexpr std::int64_t least_steps_for_ties = 1'000'000;

/// For a heap whose top has the lowest bound and, among equals, is the newest.
const auto comes_later = [](const auto& one, const auto& other) {
  return std::tie(one.bound, other.number) > std::tie(other.bound, one.number);
};

/// More decisions leave fewer paths. A set that lies within another would give its paths two
/// chances.
void add_tie(std::vector<TiedPaths>& ties, TiedPaths added) {
  const auto lies_within = [](const TiedPaths& inner, const TiedPaths& outer) {
    return std::ranges::all_of(outer.decisions, [&](const Decision& decision) {
      return std::ranges::count(inner.decisions, decision) > 0;
    });
  };
  if (std::ranges::any_of(ties, [&](const TiedPaths& tie) { return lies_within(added, tie); }))
    return;
  std::erase_if(ties, [&](const TiedPaths& tie) { return lies_within(tie, added); });
  added.weight = count_trees(added.relaxation.trees);
  ties.push_back(std::move(added));
}

/// Whether a path waits at gates that could make it cost more than a bound. Without this limit, a
/// search with no limit on points could raise its bound for ever.
bool gates_may_raise(const PartialPath& path, PathCost bound) {
  const std::vector<SpendingFloor> floors = spending_floors(path);
  Points most = path.totals().cost.points;
  for (const SpendingFloor& floor : floors) most += floor.points;
  return !floors.empty() && (path.rules().is_timed() || bound.points <= most);
}

}  // namespace

Path BranchAndBound::run(std::vector<TiedPaths>* ties) {
  ties_ = ties;
  const PartialPath::Mark start = path_.mark();
  path_.begin_query();
  if (!path_.add_goal()) {
    best_.is_proved = !rules_.is_out_of_steps();
  } else if (!settle_by_backtracking() ||
             (ties != nullptr && best_.exists() && best_.had_choices)) {
    if (rules_.query().stages != SearchStages::backtracking) search_best_first();
  }
  best_.obstacle = path_.obstacle();
  if (best_.is_proved) best_.lower_bound = best_.cost;
  path_.undo_to(start);
  return std::move(best_);
}

bool BranchAndBound::is_worth_trying(PathCost bound) const {
  return bound < best_.cost && !(rules_.query().aim == Aim::any && best_.exists());
}

bool BranchAndBound::is_worth_expanding(PathCost bound) const {
  if (ties_ == nullptr || bound != best_.cost) return is_worth_trying(bound);
  return best_.exists() && ties_->size() < most_tied_sets && rules_.steps() <= last_step_for_ties_;
}

/// Looks at a complete path, and keeps it if it is the best so far.
NextMove BranchAndBound::keep_if_in_time(std::int64_t max_steps) {
  const PathQuery& query = rules_.query();
  const bool needs_order =
      query.aim != Aim::any || query.stages != SearchStages::backtracking || path_.totals().is_late;
  StepOrder order = needs_order ? order_steps(path_, max_steps, drawing_) : StepOrder();
  if (order.outcome != StepOrder::Outcome::fits) {
    has_unknown_order_ = has_unknown_order_ || order.outcome == StepOrder::Outcome::out_of_steps;
    if (tracks_deadlines_ && !has_new_deadline_)
      has_new_deadline_ = tracked_.add_deadline_of(path_);
    return NextMove::too_late;
  }
  latest_steps_ = std::move(order.steps);
  if (path_.totals().cost < best_.cost) {
    best_.cost = path_.totals().cost;
    best_.steps = latest_steps_;
    best_.owed_choice = order.owed_choice;
    if (ties_ != nullptr) ties_->clear();
  }
  return NextMove::stop;
}

bool BranchAndBound::settle_by_backtracking() {
  const PathCost least = best_.lower_bound = quick_lower_bound(path_);
  if (rules_.query().stages == SearchStages::best_first) return best_.is_proved = false;
  int late_paths_left = 8;  // each takes long to rule out
  const auto on_complete = [&] {
    if (keep_if_in_time() == NextMove::stop)
      return is_worth_trying(least) ? NextMove::go_on : NextMove::stop;
    has_unknown_order_ = has_unknown_order_ || --late_paths_left < 0;
    return has_unknown_order_ ? NextMove::stop : NextMove::too_late;
  };
  // Where cost is no object, a relaxation has little to add.
  const bool is_unlimited = rules_.query().aim == Aim::any && !rules_.is_timed();
  const PartialPath::Mark start = path_.mark();
  const BacktrackingResult result = backtrack(
      path_, picker_,
      {.is_worth_trying = [&](PathCost bound) { return is_worth_trying(bound); },
       .on_complete = on_complete,
       .max_steps = rules_.steps_left() / (rules_.query().stages == SearchStages::both ? 2 : 1),
       .max_dead_ends = is_unlimited
                            ? 2000
                            : std::clamp<std::int64_t>(rules_.steps_left() / 20'000, 100, 2000)});
  path_.undo_to(start);
  best_.had_choices = result.had_choices;
  return best_.is_proved = result.end != BacktrackingResult::End::gave_up && !has_unknown_order_;
}

void BranchAndBound::search_best_first() {
  const PartialPath::Mark root = path_.mark();
  const std::int64_t first_step = rules_.steps();
  const bool was_proved = best_.is_proved;
  tracks_deadlines_ = true;
  last_step_for_ties_ = first_step + least_steps_for_ties;
  guide_ = make_guide(path_);
  if (guide_) best_.lower_bound.points = std::max(best_.lower_bound.points, guide_->least_points());
  push({best_.lower_bound, {}});
  while (!queue_.empty() && is_worth_expanding(queue_.front().bound) && !rules_.is_out_of_steps()) {
    std::ranges::pop_heap(queue_, comes_later);
    Node node = std::move(queue_.back());
    queue_.pop_back();
    best_.lower_bound = node.bound;
    const bool is_for_proof = !was_proved && is_worth_trying(node.bound);
    if (apply(node.decisions)) expand(std::move(node));
    path_.undo_to(root);
    // Ties get as many steps again as the proof took.
    if (is_for_proof)
      last_step_for_ties_ = std::max(last_step_for_ties_, 2 * rules_.steps() - first_step);
  }
  // The node at which the steps ran out may not have left all its children in the queue.
  best_.is_proved = was_proved || !rules_.is_out_of_steps() || !is_worth_trying(best_.lower_bound);
  if (!was_proved && is_worth_trying(least_unknown_)) {
    best_.is_proved = false;
    best_.lower_bound = std::min(best_.lower_bound, least_unknown_);
  }
}

bool BranchAndBound::apply(const std::vector<Decision>& decisions) {
  rules_.count_steps(std::ssize(decisions));
  return std::ranges::all_of(decisions, [&](const Decision& decision) {
    return decision.is_added ? path_.add(decision.step) : path_.forbid(decision.step);
  });
}

/// Raises a node's bound to that of its relaxation. With a guide, a relaxation is the quicker the
/// lower its ceiling is. So it looks only a little above the bound, and if it finds no tree there,
/// the node goes back into the queue to look further when its turn comes again.
std::optional<Relaxation> BranchAndBound::relax_node(Node& node) {
  node.bound = std::max(node.bound, quick_lower_bound(path_));
  if (guide_ && rules_.design().upgrade_count > 0 && node.bound.picks < best_.cost.picks) {
    // Raising the points little by little would never get past too low a number of picks.
    node.bound = std::max(node.bound, PathCost{least_picks(path_), guide_->least_points()});
  }
  if (!is_worth_expanding(node.bound)) return std::nullopt;
  PathCost ceiling = best_.cost;
  if (guide_ && node.slack <= guide_->least_points() / 2 + 1)
    ceiling = std::min(ceiling, node.bound + PathCost{0, node.slack});
  Relaxation relaxation = relax(path_, tracked_, ceiling, guide());
  if (relaxation.trees.cost > ceiling) {
    if (ceiling == best_.cost) return std::nullopt;
    node.bound = ceiling + PathCost{0, 1};
    // Once labels begin to multiply, each point of slack multiplies them again.
    constexpr std::int64_t few_steps = 100'000;
    const bool is_steep = !tracked_.gates.empty() && relaxation.trees.steps > few_steps;
    node.slack = is_steep ? guide_->least_points() / 64
                          : std::max(2 * node.slack, guide_->least_points() / 64 + 1);
    push(std::move(node));
    return std::nullopt;
  }
  if (relaxation.gave_up()) {
    tracked_.halve();
    push(std::move(node));
    return std::nullopt;
  }
  node.bound = std::max(node.bound, relaxation.trees.cost);
  const bool is_tie = ties_ != nullptr && best_.exists() && node.bound == best_.cost;
  if (!is_tie && !is_worth_trying(node.bound)) return std::nullopt;
  if (queue_.empty() || node.bound <= queue_.front().bound) best_.lower_bound = node.bound;
  return relaxation;
}

void BranchAndBound::expand(Node node) {
  std::optional<Relaxation> relaxed = relax_node(node);
  if (!relaxed) return;
  Relaxation& relaxation = *relaxed;
  ++expansions_;
  const PartialPath::Mark mark = path_.mark();
  TreeFlaws flaws;
  bool has_new_limit = false;
  has_new_deadline_ = false;
  for (int tries = 1; tries <= trees_to_try; ++tries, path_.undo_to(mark)) {
    flaws = add_random_tree(relaxation, path_, random_);
    if (flaws.fits && complete(node.bound)) {
      if (ties_ != nullptr && node.bound == best_.cost)
        add_tie(*ties_, {std::move(node.decisions), std::move(relaxation), latest_steps_});
      return;
    }
    if (!flaws.rivals.empty() && tries < trees_to_try) continue;
    // Under a ceiling with no slack, a relaxation minds each single gate without tracking it.
    has_new_limit =
        (guide_ && gates_may_raise(path_, node.bound) && std::exchange(node.slack, 0) > 0) ||
        tracked_.add_gates_of(path_);
    if (flaws.full_slot != none && tracked_.add_slot(flaws.full_slot)) has_new_limit = true;
    // That takes long, and deep in a search it seldom finds anything.
    if (flaws.fits && (!best_.exists() || expansions_ < 4 || expansions_ % 8 == 0))
      complete_at_any_cost();
    break;
  }
  path_.undo_to(mark);
  if (guide_ && !tracked_.gates.empty() && !std::exchange(has_dived_, true)) dive(node.bound);
  if (has_new_limit || has_new_deadline_) return push(std::move(node));
  branch(node, flaws);
}

/// Tries briefly to complete the path for no more than `cost`, and leaves it as it was.
bool BranchAndBound::complete(PathCost cost) {
  constexpr int most_rounds = 16;
  const PartialPath::Mark mark = path_.mark();
  const BacktrackingOptions options{
      .is_worth_trying = [&](PathCost bound) { return bound <= cost; },
      .on_complete =
          [&] { return keep_if_in_time() == NextMove::stop ? NextMove::stop : NextMove::go_on; },
      .max_dead_ends = 16,
      .random = drawing_};
  using End = BacktrackingResult::End;
  End end = backtrack(path_, picker_, options).end;
  // A tree meets only one part of a need for several, so further trees may do the rest.
  for (int round = 0; round < most_rounds && end == End::gave_up; ++round) {
    const PathCost before = path_.totals().cost;
    const std::size_t raised = path_.raised().size();
    const Relaxation rest = relax(path_, {}, cost, nullptr);
    if (rest.trees.cost > cost) break;
    if (!add_random_tree(rest, path_, drawing_ == nullptr ? random_ : *drawing_).fits) break;
    if (path_.totals().cost == before && path_.raised().size() == raised) break;
    end = backtrack(path_, picker_, options).end;
  }
  path_.undo_to(mark);
  return end == End::stopped;
}

/// Looks for a path that beats the best so far, so that more nodes can be pruned. It is also the
/// answer if the search is cut short.
void BranchAndBound::complete_at_any_cost() {
  if (!is_worth_trying(quick_lower_bound(path_))) return;
  for (int round = 0; round < 8 && path_.unmet_need_before(nullptr) != nullptr; ++round) {
    const std::size_t raised = path_.raised().size();
    const Relaxation rest = relax(path_, {}, best_.cost, nullptr);
    if (!is_worth_trying(rest.trees.cost) || !add_random_tree(rest, path_, random_).fits) return;
    if (path_.raised().size() == raised) break;
  }
  backtrack(path_, picker_,
            {.is_worth_trying = [&](PathCost bound) { return is_worth_trying(bound); },
             .on_complete =
                 [&] {
                   keep_if_in_time();
                   return NextMove::stop;
                 },
             .max_dead_ends = 16});
}

/// Looks for a good path by going round each gate that a tree has to wait at. Tracking gates can
/// take all the steps, and the answer is then whatever was found before.
void BranchAndBound::dive(PathCost ceiling) {
  constexpr int most_rounds = 40;
  const PartialPath::Mark start = path_.mark();
  Points slack = 1;
  for (int round = 0; round < most_rounds && is_worth_trying(ceiling) && !rules_.is_out_of_steps();
       ++round) {
    const Relaxation relaxation = relax(path_, {}, ceiling, guide());
    if (relaxation.trees.cost > ceiling) {
      ceiling.points += std::exchange(slack, slack + slack / 2 + 1);
      continue;
    }
    const PartialPath::Mark mark = path_.mark();
    const TreeFlaws flaws = add_random_tree(relaxation, path_, random_);
    std::vector<EntryIndex> in_the_way = flaws.rivals;
    for (const EntryIndex skill : path_.gated()) {
      if (path_.is_waiting(skill)) in_the_way.push_back(skill);
    }
    if (flaws.fits) complete_at_any_cost();
    path_.undo_to(mark);
    std::erase_if(in_the_way, [&](EntryIndex entry) { return path_.planned(entry) > 0; });
    if (in_the_way.empty()) break;
    path_.forbid({in_the_way[random_.below(in_the_way.size())], 1});
  }
  path_.undo_to(start);
}

void BranchAndBound::branch(const Node& node, const TreeFlaws& flaws) {
  best_.had_choices = true;
  // Forbidding adds no terminal, so it keeps the relaxation as quick as it was.
  if (!flaws.rivals.empty() && !flaws.demanding) {
    for (const EntryIndex rival : flaws.rivals) {
      if (path_.planned(rival) == 0) push_child(node, {{rival, 1}, false});
    }
    return;
  }
  if (path_.is_complete()) {
    // No option may be left to branch on, so this path needs a firm answer.
    has_unknown_order_ = false;
    if (keep_if_in_time(rules_.steps_left() / 4) == NextMove::stop) return;
    if (has_unknown_order_) least_unknown_ = std::min(least_unknown_, path_.totals().cost);
  }
  std::optional<PathStep> step = flaws.demanding ? flaws.demanding : flaws.doubtful;
  if (!step) step = path_.is_complete() ? picker_.next_shortcut() : picker_.next_option();
  if (!step) return;
  if (!path_.is_harmless(*step)) push_child(node, {*step, false});
  push_child(node, {*step, true});
}

void BranchAndBound::push(Node node) {
  node.number = nodes_++;
  queue_.push_back(std::move(node));
  std::ranges::push_heap(queue_, comes_later);
}

/// Forbidding two rivals in either order comes to the same node, which is searched once.
void BranchAndBound::push_child(const Node& parent, Decision decision) {
  Node child = parent;
  child.decisions.push_back(decision);
  child.slack = guide_ ? guide_->least_points() / 64 : 0;
  std::vector<std::uint64_t> key;
  key.reserve(child.decisions.size());
  for (const Decision& each : child.decisions)
    key.push_back(key_of(each.step) << 1 | (each.is_added ? 1U : 0U));
  std::ranges::sort(key);
  rules_.count_steps(32 + 8 * std::ssize(key));
  if (seen_.insert(std::move(key)).second) push(std::move(child));
}

std::optional<std::vector<PathStep>> BranchAndBound::draw(const TiedPaths& tied, PathCost cost,
                                                          Random& random) {
  const PartialPath::Mark start = path_.mark();
  best_.cost = cost;
  drawing_ = &random;
  path_.begin_query();
  bool is_found = false;
  if (path_.add_goal() && apply(tied.decisions)) {
    const PartialPath::Mark mark = path_.mark();
    const int most_tries = tied.relaxation.trees.root == none ? 1 : 2 * trees_to_try;
    for (int tries = 0; tries < most_tries && !is_found; ++tries, path_.undo_to(mark))
      is_found = add_random_tree(tied.relaxation, path_, random).fits && complete(cost);
  }
  path_.undo_to(start);
  return is_found ? std::optional(std::move(latest_steps_)) : std::nullopt;
}

}  // namespace perksim
