#pragma once

#include <memory>
#include <string_view>
#include <utility>

#include "sim/run/simulate.hpp"
#include "sim/stats/measure.hpp"
#include "tests/support/designs.hpp"
#include "tests/support/random_design.hpp"

namespace perksim {

/// With the design's own tricks and policy.
inline Setup setup_as_designed(Design design) {
  const auto shared = std::make_shared<const Design>(std::move(design));
  return {shared, shared->tricks, shared->policy};
}

/// A random design, random tricks and any of the five players.
inline Setup random_setup(Random& random, int upgrades, int skills) {
  Setup setup = setup_as_designed(design_from(random_design_text(random, upgrades, skills)));
  setup.tricks = random_tricks(random);
  setup.policy = {static_cast<Policy::Kind>(random.below(5)), BuildIndex{0}, PlayerIndex{0}};
  return setup;
}

inline Measurements measure_runs(const Setup& setup, std::uint64_t runs) {
  return measure(*setup.design, simulate({&setup, 1}, {1, 0, runs}, {}).front());
}

}  // namespace perksim
