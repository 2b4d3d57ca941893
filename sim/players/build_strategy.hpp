#pragma once

#include <memory>

#include "sim/players/strategy.hpp"

namespace perksim {

/// The `build:ID` player. The holdings must be at their start.
std::unique_ptr<Strategy> make_build_strategy(const Holdings& holdings, Tricks tricks,
                                              BuildIndex build);

}  // namespace perksim
