#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "cli/formats/pictures.hpp"
#include "cli/formats/text.hpp"
#include "cli/formats/verbosity.hpp"

// The tables of a Page. One table serves every format: all of them show its columns and its cells'
// text, and HTML also uses the members that are marked so.

namespace perksim::cli {

struct Cell {
  Text text;
  /// For HTML: what to show in place of the text, if anything.
  std::variant<std::monostate, Text, Figure, Badge> rich;
  /// For HTML: a second line.
  std::string small_print;
  /// For HTML: more words by which a search finds the row. It finds `text` too, shown or not.
  std::string keywords;
  /// For HTML: what the cell sorts by, if not by its figure or its text.
  std::optional<double> sort_key;
  /// The length of a bar, from 0 to 1. Only HTML has room for both a bar and a Figure.
  std::optional<double> bar;
  /// In a heat map: from 0 for the lowest value to 1 for the highest.
  std::optional<double> shade;

  Cell() = default;
  Cell(Text content) : text(std::move(content)) {}
  Cell(std::string content) : text(std::move(content)) {}
  Cell(std::string_view content) : text(content) {}
  Cell(const char* content) : text(content) {}
};

/// A cell that holds a bar, from 0 to 1 of the full length.
Cell bar(double length, Text label = {});
/// A cell that HTML shows differently.
Cell rich_cell(Text text, decltype(Cell::rich) rich);

enum class Align : std::uint8_t { left, right };

struct Table {
  struct Column {
    std::string title;  ///< if all are empty, the table has no header
    Align align = Align::left;
    std::string long_title;  ///< for HTML, if it differs from the title
    /// For HTML: explains the title. A column of Figures needs none, since they bring their own.
    std::string meaning;
  };

  std::vector<Column> columns;
  std::vector<std::vector<Cell>> rows;  ///< a row may have fewer cells than there are columns
  /// For HTML: what the rows are, in the plural. With this the table can be sorted and, if it is
  /// long, searched.
  std::string row_noun;
  std::string title;  ///< for HTML
  Text note;          ///< for HTML, under the title
  /// The first column names the rows, and the other cells are drawn with their `shade`.
  bool is_heat_map = false;
  /// How many of the first columns name a row. A terminal repeats them where a table continues
  /// below.
  std::size_t name_columns = 1;
};

/// How a long table is shortened: with more than `most` rows, only its ends are kept.
struct RowLimit {
  std::size_t most = std::numeric_limits<std::size_t>::max();
  std::size_t first = most;  ///< rows kept at the top
  std::size_t last = 0;      ///< rows kept at the bottom
};

/// Makes a Table column by column, so that each column is defined in one place. It computes only
/// the cells that will be shown.
///
///     TableBuilder table(page.verbosity, names.size(), {.most = 20});
///     table.add_column({"name"}, [&](std::size_t row) { return names[row]; });
///     page.add(table.build());
class TableBuilder {
 public:
  /// Gives a column's cell in a row. Rows are counted before any is omitted.
  using CellAt = std::function<Cell(std::size_t row)>;

  TableBuilder(Verbosity verbosity, std::size_t row_count, RowLimit limit = {});

  void add_column(Table::Column column, const CellAt& cell_at);
  /// Adds a column that only a full page has room for.
  void add_detail_column(Table::Column column, const CellAt& cell_at);
  /// Adds a column to a brief page only, for what a full page shows inside other cells.
  void add_stand_in_column(Table::Column column, const CellAt& cell_at);

  std::size_t omitted_rows() const { return omitted_; }
  /// Call it once. On a brief page `gap_row` takes the place of the omitted rows. A full page does
  /// not get it, because its reader may sort the rows.
  Table build(std::vector<Cell> gap_row = {});

 private:
  Verbosity verbosity_;
  std::size_t rows_before_gap_;
  std::size_t omitted_;
  Table table_;
};

}  // namespace perksim::cli
