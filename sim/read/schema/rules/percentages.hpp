#pragma once

#include "sim/read/schema/resolver.hpp"

// Checks that odds or weights which are all written with % add up to 100.

namespace perksim {

/// Reports odds-total, for the rarities, each source and the upgrades' weights. It needs all rules
/// and entries to have been read.
void check_percentages(Resolver& in);

}  // namespace perksim
