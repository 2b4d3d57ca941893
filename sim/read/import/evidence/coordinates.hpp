#pragma once

#include <string>
#include <vector>

#include "sim/read/import/evidence/profile.hpp"

namespace perksim {

/// For each row, where the game draws that skill, such as `row 1, column 2`; empty if it does not
/// say. Coordinates change no result, and only let lint find two skills in one place.
std::vector<std::string> coordinates_of(Evidence& evidence);

}  // namespace perksim
