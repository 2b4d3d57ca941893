#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/read/import/read_options.hpp"
#include "sim/read/values/located_value.hpp"
#include "sim/read/values/value_reader.hpp"

// This folder turns a game's own data into entries: it finds where they are in a file, and decides
// what each field means. parts/ finds the entries and the lists of links, and puts the entries into
// a Collection of rows and columns. follow_import applies what the user has stated. evidence/
// describes the values, and fields/ decides the rest: a column is read if its name suggests a
// meaning (sim/read/words) and its values fit it. review/ reports the doubts, and entries/ writes
// the result into the draft.
//
// What the user states always overrules a guess. Whatever is guessed or skipped gets a note, and a
// warning if it may restrict play. The folder sees only trees and tables, never a file's format.
// docs/guessing.md lists the rules.

namespace perksim {

/// Where a list of links is that stands apart from the entries.
struct EdgeSource {
  LocatedValue from;  ///< a file; empty for that of the entries
  LocatedValue at;    ///< a dotted path or a sheet's name; empty for the whole file
  /// Written as one text, which is `at` in the entries' file if that has it, and otherwise `from`.
  bool is_either = false;
};

/// How much may be guessed about a file's entries.
struct Strictness {
  int format = 0;          ///< the design's `format`; 0 if it states none
  bool is_design = false;  ///< they are written in a design or imported by one

  /// A design that states its format reads only the names of that format, and those it is told.
  bool may_guess() const { return format == 0; }
  bool is_format_1() const { return format == 1; }
};

/// What the user has stated about where entries are and how to read them, either in an import of a
/// design or in command-line options.
struct Import {
  bool is_from_options = false;
  std::optional<bool> skills;    ///< true for skills, false for upgrades; empty to guess
  bool is_kind_stated = false;   ///< by --as, and not just by a key of the file
  LocatedValue from;             ///< the path or glob of the files
  std::vector<LocatedValue> at;  ///< dotted paths or sheets' names
  std::vector<EdgeSource> edges;
  LocatedValue roots;  ///< the ids of entries that need none of their links
  std::optional<bool>
      labels;  ///< whether a table has a row of labels under its header; empty to guess
  /// Each has a field of the file as its key, and lists the values to keep.
  std::vector<LocatedValue> where;
  /// Each has a field of perksim as its key, and lists the file's fields to read for it, if any.
  std::vector<LocatedValue> fields;
  /// Each has a field of perksim as its key, and is the value for entries that give none.
  std::vector<LocatedValue> defaults;
  std::vector<LocatedValue> external;  ///< the file's fields that name things outside the design
  std::vector<LocatedValue> ignored;   ///< the file's fields that mean nothing here

  /// Whether `fields` names this field of the file.
  bool maps(std::string_view name) const;
  /// The file's fields that `where`, `fields` and `external` name.
  std::vector<std::string> named_fields() const;
};

/// The keys that an import can have.
const Shape& import_shape();

/// Whether an item of `upgrades` or `skills` is an import, and not an entry.
bool is_import(Node node);

/// Whether the value of `upgrades` or `skills` is an import, or a list with one.
inline bool holds_import(Node node) {
  return is_import(node) || node.items().count_if(is_import) > 0;
}

Import read_import(ValueReader& reader, const LocatedValue& written, bool skills);
/// Throws an Error for an option that is malformed.
Import import_from(const ReadOptions& options);

}  // namespace perksim
