#pragma once

#include <string>
#include <vector>

#include "sim/base/random.hpp"

namespace perksim {

/// A random design of a few entries, small enough to check lint against brute force. It is kept as
/// pieces of JSON, so that a test can add to it.
struct SmallDesign {
  int levels = 0;
  /// It may have changes, replacements, costs below 0, and sources that are whole rewards.
  bool changes_rules = false;
  std::vector<std::string> ids;
  std::vector<std::string> rules;  ///< members, `"key": value`
  std::vector<std::string> upgrades;
  std::vector<std::string> skills;

  /// The whole design, with one entry on each line.
  std::string json() const;
};

/// Makes a design that may use every feature that affects what a player can reach. `risk_factor`,
/// from 0 to 1, scales how often it uses the features that can make an entry unreachable.
SmallDesign small_design(Random& random, double risk_factor);

}  // namespace perksim
