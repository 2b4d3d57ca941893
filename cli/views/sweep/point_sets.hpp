#pragma once

#include <span>
#include <string>
#include <vector>

#include "sim/run/axis.hpp"

namespace perksim::cli {

/// Names some points of a grid in few words: "pity.step=0.5 to 2 with offer_size=3 or 4". A range
/// stands for the values between its ends that were tried. `is_in` has an item for each point, and
/// at least one is set. A long description is cut short, and says so.
std::string points_in_words(std::span<const Axis> axes, const std::vector<bool>& is_in);

}  // namespace perksim::cli
