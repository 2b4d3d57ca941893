#pragma once

#include "sim/read/import/collection.hpp"
#include "sim/read/import/guessing.hpp"
#include "sim/read/schema/value_reader.hpp"

namespace perksim {

/// Warns of each column that was skipped but probably should not be: its name is a typo of a field,
/// or it seems to hold requirements, exclusions or a limit. Results that left it out would be too
/// generous. Call it after `choose_columns`.
void check_unread_columns(const Collection& collection, const KnownNames& known,
                          ValueReader& reader);

}  // namespace perksim
