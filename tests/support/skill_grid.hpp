#pragma once

#include <string>

namespace perksim {

/// The JSON of a square grid of skills, separated by commas. Each is unlocked by any of its
/// neighbours, except "0-0" in one corner, which needs nothing. The skill in column x and row y is
/// "x-y".
std::string grid_of_skills(int side);

}  // namespace perksim
