#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include "sim/reach/atlas.hpp"
#include "sim/reach/basket.hpp"

namespace perksim {

/// Is there an order of purchases that ends with a subject owned, or a build done?
struct Question {
  static constexpr Points unbounded = std::numeric_limits<Points>::max();

  Subject subject;
  NodeIndex also = none;  ///< a part of a requirement that must hold as well, sooner or later
  Spend most{unbounded, unbounded};
  bool minds_levels = false;  ///< `min_level`, and how often an upgrade can be offered
  /// Finds ranks to pay each `min_spent`. It buys whole skills, so `most` must be unbounded.
  bool pays_tolls = false;
  const Flow* excused = nullptr;  ///< if given, a leaf that does not hold in it counts as met
};

struct Answer {
  enum class Kind : std::uint8_t { yes, no, unknown };
  Kind kind = Kind::unknown;
  Spend spent;                       ///< by the path that was found
  std::optional<Obstacle> obstacle;  ///< the first that was met
  bool had_choices = false;
  std::int64_t steps = 0;
};

/// Backtracks over every option of every any-of, tag and provided name, on top of what the basket
/// holds, for at most so many steps. A path that it finds stays in the basket. A `no` from an empty
/// basket is a proof; a `yes` is not, as it counts on luck and on good timing.
Answer search_path(const Atlas& atlas, Basket& basket, const Question& question,
                   std::int64_t most_steps);

}  // namespace perksim
