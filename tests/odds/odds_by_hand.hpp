#pragma once

#include <vector>

#include "sim/odds/odds.hpp"

namespace perksim {

/// Each upgrade's chance of being in the next hand, by following every order of single cards. The
/// rules of the draw are written out here a second time on purpose, and share no code with it.
std::vector<double> odds_by_brute_force(const OddsQuery& query);

}  // namespace perksim
