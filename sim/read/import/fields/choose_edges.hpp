#pragma once

#include "sim/read/import/evidence/profile.hpp"
#include "sim/read/values/value_reader.hpp"

// Judges the lists of links that a file has apart from its entries, once the ids are known.

namespace perksim {

/// Decides which of a collection's lists are read: those that the user names, and those whose ends
/// are mostly ids. Warns of any other that seems to hold links.
void choose_edge_lists(Collection& collection, const KnownNames& known, ValueReader& reader);

/// Stops reading a guessed list that only repeats the entries' own requirements, perhaps the other
/// way round, and warns of one that seems to point backward.
void check_edge_directions(Evidence& evidence, ValueReader& reader);

}  // namespace perksim
