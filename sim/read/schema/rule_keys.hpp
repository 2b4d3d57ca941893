#pragma once

#include "sim/read/schema/keys.hpp"

// The table of a design's rules: the keys at the top of a design file.

namespace perksim {

/// The rules are read in this order, so each may rely on those before it.
const Keys<Design>& rule_keys();

// Rows of that table which are in other files.
Key<Design> pity_key();
Key<Design> start_key();
Key<Design> builds_key();
Key<Design> players_key();

}  // namespace perksim
