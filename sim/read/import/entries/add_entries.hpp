#pragma once

#include "sim/read/import/evidence/profile.hpp"
#include "sim/read/schema/draft_content.hpp"
#include "sim/read/values/value_reader.hpp"

// This folder is the last part of an import: it writes the rows and the lists of links into the
// entries of the draft, as fields/ has decided.

namespace perksim {

/// Turns each row that was kept into an entry of the draft, with the
/// values of the chosen columns under perksim's own field names. Throws a FatalFinding past the
/// limit on entries.
void add_entries(Evidence& evidence, DraftContent& content, ValueReader& reader);

/// Adds a value to a field that holds a list, which an entry may have already.
void add_to_list_field(DraftEntry& entry, std::string_view field, LocatedValue more);

}  // namespace perksim
