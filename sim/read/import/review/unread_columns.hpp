#pragma once

#include "sim/read/import/evidence/profile.hpp"
#include "sim/read/values/value_reader.hpp"

// This folder looks over what fields/ has decided, and tells the user: a note on what was guessed
// or skipped, and a warning wherever that may hide a limit, a link or odds. It changes no reading.

namespace perksim {

/// Reports each column that was skipped but probably should not be: its name is a typo of a field,
/// or it seems to hold links, limits, gates, costs, weights or rarities. A hint suggests only a
/// reading that the column's values fit. Call it once all columns are chosen.
void check_unread_columns(Evidence& evidence, ValueReader& reader);

}  // namespace perksim
