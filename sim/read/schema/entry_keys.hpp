#pragma once

#include "sim/read/schema/keys.hpp"

// The table of the fields that an upgrade or a skill can have.

namespace perksim {

/// The fields are read in this order, so each may rely on those before it.
const Keys<Entry>& entry_keys();

// Rows of that table which have a file of their own.
Key<Entry> cost_key();
Key<Entry> value_key();

}  // namespace perksim
