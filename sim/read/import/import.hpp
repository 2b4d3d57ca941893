#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/read/import/read_options.hpp"
#include "sim/read/schema/located_value.hpp"
#include "sim/read/schema/value_reader.hpp"

// This folder turns a game's own data into entries: it finds where they are in a file, and decides
// what each field means. The steps, in order, are file_search (where the entries are), collection
// (their rows and columns), follow_import (what the user has stated), guessing (the rest), unread
// (warnings), add_entries (into the draft) and guess_notes (what to tell the user).
//
// What the user states always overrules a guess, and whatever is guessed or skipped gets a note.
// The folder sees only trees and tables, never a file's format. docs/files.md lists the rules.

namespace perksim {

/// What the user has stated about where entries are and how to read them, either in an import of a
/// design or in command-line options.
struct Import {
  bool is_from_options = false;
  std::optional<bool> skills;  ///< true for skills, false for upgrades; empty to guess
  LocatedValue from;           ///< the path or glob of the files
  LocatedValue at;             ///< a dotted path or a sheet's name
  /// Each has a field of the file as its key, and lists the values to keep.
  std::vector<LocatedValue> where;
  /// Each has a field of perksim as its key, and lists the file's fields to read for it, if any.
  std::vector<LocatedValue> fields;
  /// Each has a field of perksim as its key, and is the value for entries that give none.
  std::vector<LocatedValue> defaults;
  std::vector<LocatedValue> external;  ///< the file's fields that name things outside the design
  std::vector<LocatedValue> ignored;   ///< the file's fields that mean nothing here

  /// The file's fields that `where`, `fields` and `external` name.
  std::vector<std::string> named_fields() const;
};

/// The keys that an import can have.
const Shape& import_shape();

/// Whether an item of `upgrades` or `skills` is an import, and not an entry.
bool is_import(Node node);

Import read_import(ValueReader& reader, const LocatedValue& written, bool skills);
/// Throws an Error for an option that is malformed.
Import import_from(const ReadOptions& options);

}  // namespace perksim
