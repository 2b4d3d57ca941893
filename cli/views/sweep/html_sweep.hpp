#pragma once

#include "cli/formats/document.hpp"
#include "sim/study/sweep.hpp"

namespace perksim::cli {

/// `chosen` says that the user picked the sweep's metrics; otherwise only those that move are
/// drawn.
Document sweep_document(const Sweep& sweep, bool chosen);

}  // namespace perksim::cli
