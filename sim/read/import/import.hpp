#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/read/draft.hpp"
#include "sim/read/schema/located_value.hpp"
#include "sim/read/schema/value_reader.hpp"

namespace perksim {

/// Where entries are and how to read them: an import of a design, or the same said in options.
struct Import {
  bool is_from_options = false;
  std::optional<bool> skills;  ///< unless it is left to guessing
  LocatedValue from;
  LocatedValue at;
  std::vector<LocatedValue> where;  ///< under a field of the file's, the list of values to keep
  std::vector<LocatedValue>
      fields;  ///< under one of perksim's, the list of the file's; empty for unread
  std::vector<LocatedValue> defaults;  ///< under one of perksim's fields
  std::vector<LocatedValue> external;  ///< fields of the file's
  std::vector<LocatedValue> ignored;

  /// The fields of the file's that it names to be read.
  std::vector<std::string> named_fields() const;
};

const Shape& import_shape();

/// Whether an item of `upgrades` or `skills` is an import, and not an entry.
bool is_import(Node node);

Import read_import(ValueReader& reader, const LocatedValue& written, bool skills);
/// Throws an Error for an option that is malformed.
Import import_from(const ReadOptions& options);

}  // namespace perksim
