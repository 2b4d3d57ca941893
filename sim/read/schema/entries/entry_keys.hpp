#pragma once

#include "sim/read/schema/keys.hpp"

// This folder declares the fields that an upgrade or a skill can have, as the rows of one table. A
// field that marks other entries has a header too, with what is left to do once all are read.

namespace perksim {

/// The fields are read in this order, so each may rely on those before it.
const Keys<Entry>& entry_keys();

// Rows of that table which have a file of their own, and nothing else to declare.
Key<Entry> cost_key();
Key<Entry> value_key();
}  // namespace perksim
