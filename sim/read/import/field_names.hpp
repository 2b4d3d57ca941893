#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "sim/read/schema/shape.hpp"

namespace perksim {

// What the names in a game's own file suggest.

struct FieldMatch {
  const KeyInfo* key = nullptr;  ///< in `entry_shape()`; null if the name is no field's
  std::size_t preference = 0;    ///< 0 for the field's own name; then the likeliest first

  bool is(std::string_view name) const { return key != nullptr && key->name == name; }
  bool is_own_name() const { return key != nullptr && preference == 0; }
  /// Whether it holds ids of other entries.
  bool is_reference() const { return key != nullptr && key->names_entries; }
  /// Whether only an entry would have it, unlike an id or a name.
  bool is_entry_specific() const;
};

/// Knows a field's other names, and the endings `_id`, `_ids`, `[]` and a number.
FieldMatch match_field(std::string_view name);

/// Folded, and without the number or `[]` that makes a column one of several.
std::string list_name_of(std::string_view name);

/// Whether a key, a sheet's name or a file's name speaks of skills (true) or of upgrades (false).
std::optional<bool> suggests_skills(std::string_view name);

/// Whether `typed` is one slip of the fingers away from `known`, and not a word of its own.
bool is_typo_of(std::string_view typed, std::string_view known);

}  // namespace perksim
