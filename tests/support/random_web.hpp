#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "sim/base/random.hpp"

namespace perksim {

/// A web of skills n0, n1 and so on, in which any owned neighbour opens a skill. A run starts with
/// n0, and the build `goal` asks for all of `goals`.
struct RandomWeb {
  std::vector<std::vector<int>> neighbours;
  std::vector<int> costs;
  std::vector<int> goals;
  std::vector<std::string> fields;  ///< by skill, further members of its object, each after a comma
  std::vector<int> ranks_asked;     ///< by skill, the rank at which it opens its neighbours
  std::string other_goals;          ///< further items of the build, each after a comma
  std::string rules;                ///< further members of the design, each before a comma

  int size() const { return static_cast<int>(costs.size()); }
  std::string json(int levels) const;
};

/// A connected grid with holes and a few links across it. Costs run from 1 to `max_cost`.
RandomWeb random_web(Random& random, int side, int goals, int max_cost);

/// The least cost of a tree that joins n0 to the goals without the `banned` skills, by Dreyfus and
/// Wagner's method. It shares no code with the path search.
std::optional<int> steiner_cost(const RandomWeb& web, const std::vector<int>& banned = {});

}  // namespace perksim
