#pragma once

#include "sim/read/import/collection.hpp"
#include "sim/read/import/evidence/known_names.hpp"
#include "sim/read/values/value_reader.hpp"

// Values that only the game knows: what its code computes, and defaults from a script that is not
// at hand. They are skipped where they do not matter, and get a warning where they do.

namespace perksim {

/// Moves such cells to `Column::unknown_cells`, so that no guess rests on them.
void set_aside_unknown_values(Collection& collection);
/// The same for links that are constants of another file, and no entry's id. Where the ids are such
/// constants too, those links stay, since they name an entry that is missing. A link to an entry
/// that is in no list is an error.
void set_aside_unknown_links(Collection& collection, const KnownNames& known, ValueReader& reader);

/// Call it once the fields are chosen.
void report_unknown_values(Collection& collection, ValueReader& reader);

}  // namespace perksim
