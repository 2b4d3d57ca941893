#pragma once

#include "sim/read/schema/keys.hpp"

// Reads the rule `sources`: levels with offers of their own, such as elites, bosses and chests.

namespace perksim {

/// Its row in `rule_keys()`.
Key<Design> sources_key();

/// One source as an object, defaults included.
JsonValue describe_source(const Design& design, const Source& source);

/// Reads the keys of each source that refer to entries, tags or slots, once those are known.
void finish_sources(Resolver& in);

/// Reports the first level at which the rarities' odds add up to 0, or that earns too many choices.
void check_schedule(Resolver& in);

}  // namespace perksim
