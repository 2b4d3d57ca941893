#pragma once

#include <optional>
#include <string>
#include <unordered_set>
#include <vector>

#include "sim/read/import/collection.hpp"
#include "sim/read/schema/draft_content.hpp"

namespace perksim {

// From collections to entries, in the order of the steps. The first two are done for all
// collections before the rest, since a column of references may name entries of another file.

/// The names that a reference can resolve against.
struct KnownNames {
  std::unordered_set<std::string> ids;     ///< of all rows, kept or not
  std::unordered_set<std::string> others;  ///< provided and external

  bool has(const std::string& name) const { return ids.contains(name) || others.contains(name); }
};

/// 1. Does what the import says in so many words. Gives a finding for each field that it names and
/// the collection lacks.
std::vector<Finding> follow_import(Collection& collection, DraftContent& content);

/// 2. Gives each row its id, and the collection its kind.
void identify_entries(Collection& collection, KnownNames& known);

/// 3. Decides which column each field is read from.
void choose_columns(Collection& collection, const KnownNames& known);

/// 4. Warns of the columns that were passed over and look as if they should not be.
void check_unread_columns(const Collection& collection, const KnownNames& known,
                          ValueReader& reader);

/// 5. Adds the kept rows to the draft.
void add_entries(Collection& collection, DraftContent& content, ValueReader& reader);

/// 6. What was guessed and passed over, a sentence each.
std::vector<std::string> describe_guesses(const Collection& collection);

/// The flag that means a limit of 1: true under `unique`, false under `stackable`; else nothing.
std::optional<bool> flag_for_one_rank(const Column& column);

}  // namespace perksim
