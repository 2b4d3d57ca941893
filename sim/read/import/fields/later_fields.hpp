#pragma once

#include <optional>

#include "sim/read/import/evidence/profile.hpp"
#include "sim/read/import/fields/unread_links.hpp"

// `changes`, `replaces`, and a `value` by rank or by rarity came with design format 2. A game may
// have fields of those names that mean something else, so with no format their values decide.

namespace perksim {

/// Whether a column is named for `changes` or `replaces`, and is to be read as that key.
bool reads_as_later_key(Evidence& evidence, const Column& column, const KeyInfo& key);

/// Whether a column named `value` is to be read for its values by rank or by rarity.
bool reads_as_several_values(Evidence& evidence, const Column& column);

/// For a column of one of those names that is not read, though it names rules or entries.
std::optional<UnreadDoubt> doubt_about_later_field(Evidence& evidence, const Column& column);

/// A cell as the members that it adds to an entry's `changes`. Under a heading such as
/// `changes.offer_size` that is one. A cell that holds no members is returned as it is.
LocatedValue changes_in(const ColumnValue& cell);

}  // namespace perksim
