#pragma once

#include "sim/read/import/evidence/profile.hpp"

// `changes`, `replaces`, and a `value` by rank or by rarity came with design format 2. A game may
// have fields of those names that mean something else, so with no format their values decide.

namespace perksim {

/// Whether a column is named for `changes` or `replaces`, and is to be read as that key.
bool reads_as_format_2_key(Evidence& evidence, const Column& column, const KeyInfo& key);

/// Whether a column named `value` is to be read for its values by rank or by rarity.
bool reads_as_several_values(Evidence& evidence, const Column& column);

/// Whether the values name other entries, of which none would come to replace itself.
bool fits_as_replaces(Evidence& evidence, const Column& column);

}  // namespace perksim
