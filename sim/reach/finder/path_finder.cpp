#include "sim/reach/finder/path_finder.hpp"

#include "sim/rules/draw_rules.hpp"

namespace perksim {

PathFinder::PathFinder(const SearchBounds& bounds)
    : rules_(bounds), path_(rules_), picker_(path_), start_(Situation::at_start(rules_.design())) {
  path_.load(start_, true);
}

void PathFinder::start_from(const Situation& situation) {
  path_.load(situation, situation == start_);
}

Path PathFinder::find(const PathQuery& query, std::int64_t max_steps) {
  rules_.ask(query);
  rules_.allow_steps(max_steps);
  return BranchAndBound(path_, picker_).run();
}

CheapestPaths PathFinder::find_with_ties(const PathQuery& query, std::int64_t max_steps) {
  rules_.ask(query);
  rules_.allow_steps(max_steps);
  CheapestPaths paths;
  paths.path = BranchAndBound(path_, picker_).run(&paths.ties);
  return paths;
}

std::vector<PathStep> PathFinder::draw(const PathQuery& query, const CheapestPaths& paths,
                                       Random& random) {
  if (paths.ties.empty()) {
    // Even a path with no rival has an order to draw.
    TiedPaths only{.example = paths.path.steps};
    for (const PathStep& step : paths.path.steps) only.decisions.push_back({step, true});
    return draw_from(only, query, paths.path.cost, random);
  }
  std::vector<double> weights;
  weights.reserve(paths.ties.size());
  for (const TiedPaths& each : paths.ties) weights.push_back(each.weight);
  return draw_from(paths.ties[weighted_choice(weights, random.unit())], query, paths.path.cost,
                   random);
}

std::vector<PathStep> PathFinder::draw_from(const TiedPaths& tied, const PathQuery& query,
                                            PathCost cost, Random& random) {
  constexpr std::int64_t steps_for_each_of_the_path = 4'000;
  rules_.ask(query);
  rules_.allow_steps(steps_for_each_of_the_path * (16 + std::ssize(tied.example)));
  return BranchAndBound(path_, picker_).draw(tied, cost, random).value_or(tied.example);
}

std::optional<std::vector<PathStep>> PathFinder::try_for(const PathQuery& query, PathCost cost,
                                                         Random& random) {
  constexpr std::int64_t max_steps = 200'000;
  rules_.ask(query);
  rules_.allow_steps(max_steps);
  return BranchAndBound(path_, picker_).draw({}, cost, random);
}

void PathFinder::look_ahead(
    const PathQuery& query,
    const std::function<void(const RemainingGraph&, const PartialPath&)>& visit) {
  rules_.ask(query);
  rules_.allow_steps(default_search_steps);
  const PartialPath::Mark start = path_.mark();
  path_.begin_query();
  if (!path_.add_goal()) path_.undo_to(start);
  visit(RemainingGraph(path_, path_.base()), path_);
  path_.undo_to(start);
}

}  // namespace perksim
