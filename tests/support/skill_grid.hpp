#pragma once

#include <string>

namespace perksim {

/// The JSON of a square grid of skills, separated by commas. Each is unlocked by any of its
/// neighbours, except "0-0" in one corner, which needs nothing. The skill in column x and row y is
/// "x-y".
std::string grid_of_skills(int side);

/// Skills among which the search for the cheapest path to `top` is cut short. Forty that cost 2
/// never add up to its `min_spent` of 41, and only the far too expensive `odd` keeps the search
/// from knowing that.
std::string skills_with_a_hard_top();

}  // namespace perksim
