#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "cli/formats/html/html_key.hpp"
#include "cli/formats/page.hpp"

// Works out from a table's cells which columns name its rows and what its labels mean, so that a
// view gets pinned columns and explanations without asking for them.

namespace perksim::cli {

/// The title that HTML shows.
const std::string& shown_title(const Table::Column& column);
/// The words that HTML shows in a cell, without its small print.
std::string shown_text(const Cell& cell);
/// The cell's Figure, if it has one with a value; null otherwise.
const Figure* measured_figure(const Cell& cell);

/// The fewest leading columns that tell all rows apart, or 1 if none before the figures do. An
/// empty cell repeats the one above it.
std::size_t count_naming_columns(const Table& table);

/// Where each explanation stands. Figures of one kind may fill the table, a column or a row.
struct TableLabels {
  std::string_view of_table;
  std::vector<std::string> of_rows;  ///< one for each row, for under its name; may be empty
  LabelKey key;                      ///< for the columns, and for what several rows share
};

TableLabels explain_labels(const Table& table, const Glossary& glossary);

}  // namespace perksim::cli
