#include "tests/support/random_web.hpp"

#include <algorithm>
#include <deque>

#include <fmt/format.h>

#include "sim/base/text.hpp"

namespace perksim {
namespace {

constexpr int no_tree = 1'000'000;

std::string quoted_skills(const RandomWeb& web, const std::vector<int>& skills) {
  std::vector<std::string> ids;
  ids.reserve(skills.size());
  for (const int skill : skills)
    ids.push_back(fmt::format(R"("n{}:{}")", skill, web.ranks_asked[skill]));
  return join(ids, ", ");
}

/// Lets each tree grow along the links until none gets cheaper (Bellman and Ford).
void grow_trees(const RandomWeb& web, const std::vector<int>& costs, std::vector<int>& trees) {
  std::deque<int> changed;
  for (int skill = 0; skill < web.size(); ++skill) changed.push_back(skill);
  for (; !changed.empty(); changed.pop_front()) {
    for (const int next : web.neighbours[changed.front()]) {
      if (trees[changed.front()] + costs[next] >= trees[next]) continue;
      trees[next] = trees[changed.front()] + costs[next];
      changed.push_back(next);
    }
  }
}

}  // namespace

std::string RandomWeb::json(int levels) const {
  std::vector<std::string> skills;
  skills.reserve(costs.size());
  for (int skill = 0; skill < size(); ++skill) {
    skills.push_back(fmt::format(R"({{"id": "n{}", "cost": {}, "requires_any": [{}]{}}})", skill,
                                 costs[skill], quoted_skills(*this, neighbours[skill]),
                                 fields[skill]));
  }
  return fmt::format(
      R"({{"levels": {}, {} "start": ["n0"], "builds": {{"goal": [{}]}}, "skills": [{}]}})", levels,
      rules, quoted_skills(*this, goals) + other_goals, join(skills, ",\n"));
}

RandomWeb random_web(Random& random, int side, int goals, int max_cost) {
  const int size = side * side;
  RandomWeb web;
  web.neighbours.resize(size);
  web.fields.resize(size);
  web.ranks_asked.assign(size, 1);
  const auto below = [&](int count) { return static_cast<int>(random.below(count)); };
  const auto link = [&](int one, int other) {
    if (one == other || std::ranges::count(web.neighbours[one], other) > 0) return;
    web.neighbours[one].push_back(other);
    web.neighbours[other].push_back(one);
  };
  for (int skill = 0; skill < size; ++skill) {
    web.costs.push_back(1 + below(max_cost));
    const bool has_left = skill % side > 0;
    const bool has_above = skill >= side;
    const int dropped = has_left && has_above ? below(5) : -1;
    if (has_left && dropped != 0) link(skill, skill - 1);
    if (has_above && dropped != 1) link(skill, skill - side);
  }
  for (int far = below(3); far > 0; --far) {
    const int one = below(size);
    link(one, below(size));
  }
  while (std::ssize(web.goals) < goals) {
    const int goal = 1 + below(size - 1);
    if (std::ranges::count(web.goals, goal) == 0) web.goals.push_back(goal);
  }
  return web;
}

std::optional<int> steiner_cost(const RandomWeb& web, const std::vector<int>& banned) {
  std::vector<int> costs = web.costs;
  costs[0] = 0;
  for (const int skill : banned) costs[skill] = no_tree;
  // trees[set][skill] is the cheapest tree that holds the skill and that set of goals.
  std::vector<std::vector<int>> trees(1U << web.goals.size(), std::vector(web.size(), no_tree));
  for (std::size_t goal = 0; goal < web.goals.size(); ++goal)
    trees[1U << goal][web.goals[goal]] = costs[web.goals[goal]];
  for (std::size_t set = 1; set < trees.size(); ++set) {
    int* const whole = trees[set].data();
    for (std::size_t part = (set - 1) & set; 2 * part > set; part = (part - 1) & set) {
      const int* const one = trees[part].data();
      const int* const other = trees[set ^ part].data();
      for (int skill = 0, size = web.size(); skill < size; ++skill) {
        const int joined = one[skill] + other[skill] - costs[skill];
        if (joined < whole[skill]) whole[skill] = joined;
      }
    }
    grow_trees(web, costs, trees[set]);
  }
  return trees.back()[0] < no_tree ? std::optional(trees.back()[0]) : std::nullopt;
}

}  // namespace perksim
