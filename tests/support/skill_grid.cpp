#include "tests/support/skill_grid.hpp"

#include <utility>
#include <vector>

#include <fmt/format.h>

#include "sim/base/text.hpp"

namespace perksim {

std::string grid_of_skills(int side) {
  std::vector<std::string> skills{R"({"id": "0-0"})"};
  for (int cell = 1; cell < side * side; ++cell) {
    const int x = cell % side;
    const int y = cell / side;
    std::vector<std::string> around;
    for (const auto& [i, j] : {std::pair(x + 1, y), {x, y + 1}, {x - 1, y}, {x, y - 1}}) {
      if (i >= 0 && j >= 0 && i < side && j < side) around.push_back(fmt::format("{}-{}", i, j));
    }
    skills.push_back(
        fmt::format(R"({{"id": "{}-{}", "requires": "{}"}})", x, y, join(around, "|")));
  }
  return join(skills, ", ");
}

std::string skills_with_a_hard_top() {
  std::vector<std::string> skills{R"({"id": "top", "min_spent": 41}, {"id": "odd", "cost": 99})"};
  for (int skill = 0; skill < 40; ++skill)
    skills.push_back(fmt::format(R"({{"id": "s{}", "cost": 2}})", skill));
  return join(skills, ", ");
}

}  // namespace perksim
