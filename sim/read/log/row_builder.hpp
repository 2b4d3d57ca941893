#pragma once

#include <array>
#include <vector>

#include "sim/read/log/log_row.hpp"
#include "sim/read/log/log_values.hpp"

namespace perksim {

/// Makes a LogRow of the values of one row, whatever the format, and checks that they fit together.
class RowBuilder {
 public:
  void clear();
  /// The value's column must give a field.
  void add(const LogValue& value) { values_[position_of(*value.column->field)].push_back(value); }

  /// Whether the row has a value for the field.
  bool states(RowField field) const;
  /// Fills in all but the place, and reuses the row's memory. Throws an Error that has no place.
  void build(LogRow& row);

 private:
  /// The one value of a field that takes no list; null if there is none.
  const LogValue* single(RowField field) const;
  void read_list(RowField field, std::vector<std::string>& names,
                 std::vector<std::string>* rarities = nullptr);
  void read_hand(LogRow& row);
  void read_picks(LogRow& row);
  void read_action(LogRow& row) const;

  std::array<std::vector<LogValue>, row_field_names.size()> values_;
};

}  // namespace perksim
