#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/read/formats/document.hpp"
#include "sim/read/log/log_columns.hpp"

// Reads one value of a log in the shapes that engines and spreadsheets give it. Each function
// throws an Error, as yet without a place, for a value of the wrong kind.

namespace perksim {

/// What a row has under a column that gives a field.
struct LogValue {
  const LogColumn* column = nullptr;
  std::optional<Node> node;  ///< empty for a blank cell
  bool is_cell = false;
  bool is_item = false;  ///< a dotted path led to it through a list, of which it is one item

  /// Whether it is one card of several, and so is never split.
  bool is_part() const { return is_item || column->part > 0; }

  /// Whether it is there at all. An empty list is, and a null or a blank is not.
  bool is_stated() const;
  /// An id or a name; empty for nothing.
  std::string name() const;
  std::optional<int> whole_number(int least, int most) const;
  bool flag() const;
  /// Adds the ids of a list, with an empty text for each null. A text is split only if `may_split`.
  /// If cards are objects that state rarities, those go to `rarities`, at the same positions.
  void add_names(std::vector<std::string>& names, bool may_split,
                 std::vector<std::string>* rarities = nullptr) const;

  /// For a value that is not what the field takes, such as "a whole number".
  [[noreturn]] void refuse(const std::string& wanted, std::string hint = {}) const;
};

}  // namespace perksim
