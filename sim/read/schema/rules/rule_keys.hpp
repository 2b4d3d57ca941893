#pragma once

#include "sim/read/schema/keys.hpp"

// This folder declares a design's rules, the keys at the top of a design file, as the rows of one
// table. A rule that can only be completed or checked once the entries are read has a header too.

namespace perksim {

/// The rules are read in this order, so each may rely on those before it.
const Keys<Design>& rule_keys();

// Rows of that table which are in other files.
Key<Design> pity_key();
Key<Design> start_key();
Key<Design> builds_key();
Key<Design> players_key();

}  // namespace perksim
