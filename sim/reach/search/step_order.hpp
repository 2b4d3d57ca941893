#pragma once

#include <optional>
#include <vector>

#include "sim/base/random.hpp"
#include "sim/reach/search/partial_path.hpp"

namespace perksim {

/// The steps of a complete path in an order that fits the run, or why there are none.
struct StepOrder {
  enum class Outcome : std::uint8_t { fits, never_fits, out_of_steps };

  Outcome outcome = Outcome::fits;
  std::vector<PathStep> steps;
  std::optional<OwedChoice> owed_choice;
};

/// Orders a complete path. It tries the earliest deadline first, where a step inherits the
/// deadlines of what relies on it. That suits nearly every design, but scheduling with windows is
/// NP-hard, so where it fails a backtracking search over single ranks has the last word, within
/// `max_steps` and a few passes over the path. Free steps that nothing relies on are left out. With
/// `random`, steps that are equally urgent come in a random order.
StepOrder order_steps(const PartialPath& path, std::int64_t max_steps, Random* random);

}  // namespace perksim
