#pragma once

#include <optional>
#include <string>
#include <unordered_set>

#include "sim/read/import/collection.hpp"

// Guesses what the user has not stated about a collection: which column holds the ids, whether its
// entries are upgrades or skills, and which column each field is read from. docs/files.md lists
// the rules.

namespace perksim {

/// The names that a reference can resolve against.
struct KnownNames {
  std::unordered_set<std::string> ids;     ///< of all rows, kept or not
  std::unordered_set<std::string> others;  ///< provided and external

  bool has(const std::string& name) const { return ids.contains(name) || others.contains(name); }
};

/// Gives each row its id and the collection its kind, and adds its names to `known`. Call it for
/// all collections before `choose_columns`, since references may name entries of another file.
void identify_entries(Collection& collection, KnownNames& known);

/// Decides which column each field is read from.
void choose_columns(Collection& collection, const KnownNames& known);

/// The value of a column of flags that means a rank limit of 1: true for `unique`, and false for
/// `stackable`. Empty for any other column.
std::optional<bool> flag_for_one_rank(const Column& column);

}  // namespace perksim
