#pragma once

#include "sim/read/import/evidence/profile.hpp"

// This folder decides what each column of a Collection means. The steps are listed in
// sim/read/read_collections.hpp.
//
// This header reads the columns that need no guess, because the design's format has their names.
// What a release once read under a name keeps its meaning, so these rules do not change.

namespace perksim {

/// Takes out the rows that were not kept and the values that say "nothing". Call it before any
/// profile is made.
void drop_blank_cells(Collection& collection, const KnownNames& known);

/// Reads the columns under the names of the design's format.
void choose_named_fields(Evidence& evidence);

/// Marks a column as read by a guess, or under the field's own name.
void read_column_as(Column& column, std::string_view field);
/// Whether the column is not read yet, and a guess may read it as this field.
bool may_be_guessed(const Collection& collection, const Column& column, std::string_view field);
/// Whether some value makes sense as the field that format 1 reads under the column's name.
bool some_value_fits(const Column& column);
/// Whether the entries stand in groups that are named for rarities.
bool has_rarity_groups(Evidence& evidence);

}  // namespace perksim
