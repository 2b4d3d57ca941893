#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "sim/read/schema/shape.hpp"

// Guesses from the names in a game's own file: which of perksim's fields a column is, and whether a
// list holds upgrades or skills.

namespace perksim {

/// The field of an entry that a name suggests.
struct FieldMatch {
  const KeyInfo* key = nullptr;  ///< in `entry_shape()`; null if the name suggests none
  std::size_t preference = 0;    ///< 0 for the field's own name; higher for less likely names

  bool is(std::string_view name) const { return key != nullptr && key->name == name; }
  bool is_own_name() const { return key != nullptr && preference == 0; }
  /// Whether it holds ids of other entries.
  bool is_reference() const { return key != nullptr && key->names_entries; }
  /// Whether only an upgrade or a skill would have it, as with a cost and unlike an id or a name.
  bool is_entry_specific() const;
};

/// Knows a field's other names, and the endings `_id`, `_ids`, `[]` and a number.
FieldMatch match_field(std::string_view name);

/// The folded name without the number or `[]` that makes a column one of several.
std::string list_name_of(std::string_view name);

/// Whether a key, a sheet's name or a file's name suggests skills (true) or upgrades (false).
std::optional<bool> suggests_skills(std::string_view name);

}  // namespace perksim
