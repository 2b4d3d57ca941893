#pragma once

#include <memory>

#include "sim/run/taste.hpp"

namespace perksim {

/// The `build:ID` player. The holdings must be at their start.
std::unique_ptr<Taste> make_build_taste(const Holdings& holdings, Tricks tricks, BuildIndex build);

}  // namespace perksim
