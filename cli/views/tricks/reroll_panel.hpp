#pragma once

#include "cli/views/tricks/trials.hpp"

namespace perksim::cli {

/// One hand, and what a player makes of it with rerolls and banishes and without. If the report's
/// player uses neither, it plays one who does.
Comparison::Part reroll_part(Trials& trials, const OnAndOff& pair);

}  // namespace perksim::cli
