#pragma once

#include <string>
#include <vector>

#include "sim/base/random.hpp"

namespace perksim {

/// A design of a few entries as pieces of JSON, so that a test can add to it.
struct SmallDesign {
  int levels = 0;
  std::vector<std::string> ids;
  std::vector<std::string> rules;  ///< members, `"key": value`
  std::vector<std::string> upgrades;
  std::vector<std::string> skills;

  /// An entry a line.
  std::string json() const;
};

/// With every feature that bears on what a player can reach. `tangle`, from 0 to 1, is how freely
/// it uses those that make dead ends.
SmallDesign small_design(Random& random, double tangle);

}  // namespace perksim
