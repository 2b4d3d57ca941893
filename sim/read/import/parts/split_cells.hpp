#pragma once

#include <vector>

#include "sim/read/formats/document.hpp"
#include "sim/read/values/value_reader.hpp"

// In CSV, a separator that is typed without quotes cuts its cell in two, and moves the rest of the
// row to the right. A spreadsheet program writes every row as wide as the header, even with remarks
// beside the table, so a wider row was most likely cut.

namespace perksim {

/// Finds the cells that such a cut has pushed out of a table.
class SplitCells {
 public:
  explicit SplitCells(const Children<Node>& header);

  /// The column from which a row's cells were pushed out; past all of them if none was.
  std::uint32_t check(const Children<Node>& row);
  /// One warning for all the rows that were checked.
  void report(ValueReader& reader) const;

 private:
  std::uint32_t last_heading_ = 0;
  std::size_t header_width_ = 0;
  std::vector<Node> found_;  ///< the first such cell of each row
};

}  // namespace perksim
