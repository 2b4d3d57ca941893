#include "sim/read/import/evidence/coordinates.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "sim/base/text.hpp"

namespace perksim {
namespace {

/// A value and what it holds, with numbers in one spelling: `1, 2` for `[1.0, 2]`.
std::string plain_text_of(Node value) {
  if (value.is_scalar()) return without_zero_fraction(value.text());
  std::vector<std::string> parts;
  for (const Node item : value.items()) parts.push_back(plain_text_of(item));
  for (const Member member : value.members()) parts.push_back(plain_text_of(member.value));
  return join(parts, ", ");
}

const Column* column_in_role(Evidence& evidence, std::string_view role) {
  for (const Column& column : evidence.collection.columns) {
    const Meaning* meaning = meaning_as(column.meanings, role);
    if (meaning != nullptr && column.is_open && evidence.fits(column, *meaning)) return &column;
  }
  return nullptr;
}

}  // namespace

std::vector<std::string> coordinates_of(Evidence& evidence) {
  const Collection& collection = evidence.collection;
  std::vector<std::string> spots(collection.rows.size());
  std::vector<const Column*> axes{column_in_role(evidence, "x"), column_in_role(evidence, "y")};
  if (axes[0] == nullptr || axes[1] == nullptr) axes = {column_in_role(evidence, "position")};
  if (!collection.skills || axes[0] == nullptr) return spots;
  std::ranges::sort(axes);
  std::vector<std::size_t> given(spots.size());
  for (const Column* axis : axes) {
    for (const ColumnValue& cell : axis->cells) {
      spots[cell.row] += fmt::format("{}{} {}", given[cell.row]++ > 0 ? ", " : "", axis->name,
                                     plain_text_of(cell.value));
    }
  }
  // Each tree of a file, or each class, has a grid of its own.
  for (const Column& column : collection.columns) {
    const bool is_grid =
        column.name == group_column || (has_word(column.name, "branch|class|player") &&
                                        !column.is_read_as("branch") && column.read_as.empty());
    if (!is_grid) continue;
    for (const ColumnValue& cell : column.cells) {
      spots[cell.row] += " in " + plain_text_of(cell.value);
    }
  }
  for (std::size_t row = 0; row < spots.size(); ++row) {
    if (given[row] != axes.size()) spots[row].clear();
  }
  return spots;
}

}  // namespace perksim
