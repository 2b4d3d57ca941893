#pragma once

#include <string>

#include "sim/read/import/collection.hpp"
#include "sim/read/values/located_value.hpp"

// Describes the values under `changes` and `value`, which a game may use for things of its own.

namespace perksim {

/// A cell as the members that it adds to an entry's `changes`. Under a heading such as
/// `changes.offer_size` that is one. A cell that holds no members is returned as it is.
LocatedValue changes_in(const ColumnValue& cell);

/// Whether a column is called `changes`, or has a heading such as `changes.offer_size`.
bool is_named_changes(const Column& column);

/// Counts what a column would give as changes, by how much each is like a real one.
struct ChangeForms {
  std::size_t all = 0;
  std::size_t fitting = 0;
  std::size_t slips = 0;       ///< signed amounts whose path is one slip from a rule's
  std::size_t misshapen = 0;   ///< others that name a rule
  std::string misspelt;        ///< the first of the slips
  std::string unchangeable;    ///< the first signed amount for a rule that no change can reach
  bool has_own_names = false;  ///< some name no rule at all

  explicit ChangeForms(const Column& column);

  bool names_rules() const { return fitting + slips + misshapen > 0 || !unchangeable.empty(); }

 private:
  void add_member(const LocatedValue& member);
  void add_other(const LocatedValue& value);
};

/// Counts the cells of a column named `value` by their form.
struct ValueForms {
  std::size_t numbers = 0;
  std::size_t by_rank = 0;
  std::size_t by_rarity = 0;        ///< by those that entries state
  std::size_t by_usual_rarity = 0;  ///< the others that name `rare` or the like

  ValueForms(const Collection& collection, const Column& column);
};

}  // namespace perksim
