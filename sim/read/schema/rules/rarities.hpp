#pragma once

#include "sim/read/schema/keys.hpp"

// Reads the rule `rarities`, and infers the rarities and their odds where a design states none.

namespace perksim {

/// Its row in `rule_keys()`.
Key<Design> rarities_key();

/// One rarity as an object, defaults included.
JsonValue describe_rarity(const Design& design, const Rarity& rarity);

/// Completes the design's rarities once that rule has been read or found missing: infers what is
/// not stated from the upgrades, applies the changes to the odds, and picks the rare tier.
void resolve_rarities(Resolver& in);

}  // namespace perksim
