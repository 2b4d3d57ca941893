#pragma once

#include <string>

#include "sim/base/random.hpp"
#include "sim/design/tricks.hpp"

namespace perksim {

/// A design file that the reader accepts, mixing every rule at random. Requirements point only at
/// earlier entries, so there are no loops, but much of it may be out of reach.
std::string random_design_text(Random& random, int upgrades, int skills);

/// Each trick is on three times in four.
Tricks random_tricks(Random& random);

}  // namespace perksim
