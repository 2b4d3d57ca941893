#pragma once

#include "sim/read/schema/keys.hpp"

// An entry's field `replaces`, and the requirement that it implies.

namespace perksim {

/// Its row in `entry_keys()`.
Key<Entry> replaces_key();

/// Reports each loop of `replaces`, and breaks it. Call it once the entries are read.
void check_replacements(Resolver& in);

/// Makes each entry require those that it replaces. The requirements must be otherwise complete,
/// and nothing may look up a name afterwards.
void require_replaced(Design& design);

}  // namespace perksim
