#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include "sim/reach/feasibility_bounds.hpp"
#include "sim/reach/feasibility_state.hpp"

namespace perksim {

/// Is there an order of purchases that ends with a subject owned, or a build done?
struct FeasibilityQuery {
  static constexpr Points unbounded = std::numeric_limits<Points>::max();

  GoalIndex goal;
  NodeIndex extra_part = none;  ///< a part of a requirement that must hold as well, sooner or later
  Resources limit{unbounded, unbounded};
  bool checks_levels = false;  ///< `min_level`, and how often an upgrade can be offered
  /// Finds ranks to pay each `min_spent`. It buys whole skills, so `most` must be unbounded.
  bool buys_fillers = false;
  const Reachability* only_leaves_in =
      nullptr;  ///< if given, a leaf that does not hold in it counts as met
};

enum class Feasibility : std::uint8_t { feasible, infeasible, unknown };

struct FeasibilityResult {
  Feasibility outcome = Feasibility::unknown;
  Resources cost;                    ///< by the path that was found
  std::optional<Obstacle> obstacle;  ///< the first that was met
  bool had_choices = false;
  std::int64_t steps = 0;
};

/// Backtracks over every option of every any-of, tag and provided name, on top of what the basket
/// holds, for at most so many steps. A path that it finds stays in the basket. A `no` from an empty
/// basket is a proof; a `yes` is not, as it counts on luck and on good timing.
FeasibilityResult search_feasibility(const FeasibilityBounds& bounds, FeasibilityState& state,
                                     const FeasibilityQuery& query, std::int64_t max_steps);

}  // namespace perksim
