#include "cli/formats/table.hpp"

namespace perksim::cli {

Cell bar(double length, Text label) {
  Cell cell(std::move(label));
  cell.bar = length;
  return cell;
}

Cell rich_cell(Text text, decltype(Cell::rich) rich) {
  Cell cell(std::move(text));
  cell.rich = std::move(rich);
  return cell;
}

TableBuilder::TableBuilder(Verbosity verbosity, std::size_t row_count, RowLimit limit)
    : verbosity_(verbosity),
      rows_before_gap_(limit.first),
      omitted_(row_count > limit.most ? row_count - limit.first - limit.last : 0) {
  table_.rows.resize(row_count - omitted_);
}

void TableBuilder::add_column(Table::Column column, const CellAt& cell_at) {
  table_.columns.push_back(std::move(column));
  for (std::size_t row = 0; row < table_.rows.size(); ++row) {
    table_.rows[row].push_back(cell_at(row < rows_before_gap_ ? row : row + omitted_));
  }
}

void TableBuilder::add_detail_column(Table::Column column, const CellAt& cell_at) {
  if (verbosity_ == Verbosity::full) add_column(std::move(column), cell_at);
}

void TableBuilder::add_stand_in_column(Table::Column column, const CellAt& cell_at) {
  if (verbosity_ == Verbosity::brief) add_column(std::move(column), cell_at);
}

Table TableBuilder::build(std::vector<Cell> gap_row) {
  if (omitted_ > 0 && !gap_row.empty() && verbosity_ == Verbosity::brief) {
    table_.rows.insert(table_.rows.begin() + rows_before_gap_, std::move(gap_row));
  }
  return std::move(table_);
}

}  // namespace perksim::cli
