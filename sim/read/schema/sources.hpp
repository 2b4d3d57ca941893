#pragma once

#include "sim/read/schema/keys.hpp"

// Reads the rule `sources`: levels with offers of their own, such as elites, bosses and chests.

namespace perksim {

/// Its row in `rule_keys()`.
Key<Design> sources_key();

/// Reports the first level at which nothing can be offered, because the rarities' odds or the
/// sources' weights add up to 0.
void check_schedule(Resolver& in);

}  // namespace perksim
