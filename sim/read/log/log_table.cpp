#include "sim/read/log/log_table.hpp"

#include <algorithm>
#include <bitset>
#include <optional>

#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "sim/read/import/table_rows.hpp"

namespace perksim {
namespace {

constexpr std::size_t most_titles = 50;
/// As many as a spreadsheet has.
constexpr std::uint32_t most_columns = 16'384;

Heading heading_in_log(const LogColumn& column) {
  if (!column.field) return Heading::unknown;
  return takes_several(*column.field) ? Heading::list : Heading::value;
}

}  // namespace

LogHeader find_log_header(const Document& table, const LogColumns& columns) {
  LogHeader best;
  for (std::size_t row = 0; row < std::min(table.rows.size(), most_titles + 1); ++row) {
    std::bitset<row_field_names.size()> named;
    std::bitset<row_field_names.size()> resembled;
    std::size_t width = 0;
    for (const Node cell : cells_of(table, row)) {
      if (++width > most_columns) break;
      const LogColumn column = columns.describe(cell.view());
      if (column.field) named.set(position_of(*column.field));
      if (column.resembles) resembled.set(position_of(*column.resembles));
    }
    const std::size_t known = 2 * named.count() + (resembled & ~named).count();
    // A row of data may hold words such as `level` and `pick`, so a tie goes to the earlier row.
    const bool is_only_title = best.score.second < 2 && width > 1;
    if (row > 0 && known < best.score.first + (is_only_title && known == 0 ? 0 : 1)) continue;
    best = {row,
            {known, width},
            named[position_of(RowField::hand)] || named[position_of(RowField::buy)] ||
                named[position_of(RowField::gain)]};
  }
  return best;
}

ParseOptions log_parse_options(const LogColumns& columns) {
  return {
      .max_tables = limits::entries,
      .rate_table = [&](const Document& table) { return find_log_header(table, columns).score; },
      .find_head =
          [&](const Document& table) { return TableHead{find_log_header(table, columns).row}; },
      .heading_of =
          [&](const std::string& text) { return heading_in_log(columns.describe(text)); }};
}

LogTable::RowKind LogTable::read(const Children<Node>& cells, std::uint64_t line) {
  const Node first = *cells.begin();
  if (line < header_line_) {
    titles_.push_back(first.text());
    return RowKind::remark;
  }
  if (line == header_line_ || is_header(cells)) {
    read_header(cells, line);
    return RowKind::header;
  }
  if (is_comment_row(cells)) return RowKind::remark;
  intake_.start_row(line);
  // A game that starts again writes its title again, perhaps with another time in it.
  if (first.column() == 1 && headings_.size() > 1 && cells.count() == 1) {
    if (std::ranges::count(titles_, first.view()) > 0 || first.view().starts_with("sep="))
      return RowKind::remark;
    if (!titles_.empty() && first.view().find(' ') != std::string_view::npos) return RowKind::data;
  }
  add_cells(cells);
  return RowKind::data;
}

const LogColumn* LogTable::column(std::uint32_t number) const {
  const auto found = std::ranges::lower_bound(headings_, number, {}, &Heading::number);
  return found != headings_.end() && found->number == number ? &found->column : nullptr;
}

void LogTable::read_header(const Children<Node>& cells, std::uint64_t line) {
  intake_.columns().forget_if_many();
  headings_.clear();
  for (const Node cell : cells) {
    if (cell.column() > most_columns) {
      intake_.refuse(line,
                     "the header is past the limit of " + with_commas(most_columns) + " columns",
                     "write each hand in a row of its own");
    }
    headings_.push_back({cell.column(), intake_.columns().meet(cell.view())});
  }
  parts_.clear();
  field_headings_.clear();
  for (const Heading& heading : headings_) {
    const LogColumn& column = heading.column;
    if (column.field) field_headings_.push_back(column.name);
    if (column.part > 0 && (column.field == RowField::hand || column.field == RowField::rarities))
      parts_.push_back(&heading);
  }
  if (parts_.size() > 2 * static_cast<std::size_t>(limits::offer_size)) {
    intake_.refuse(
        line,
        fmt::format("the columns of a hand are past the limit of {} cards", limits::offer_size),
        "keep a column only for each card that is shown");
  }
  std::ranges::sort(field_headings_);
  field_headings_.erase(std::unique(field_headings_.begin(), field_headings_.end()),
                        field_headings_.end());
}

/// The columns may have changed places, or become more, with another version of the game.
bool LogTable::is_header(const Children<Node>& cells) const {
  const std::size_t found = cells.count_if(
      [&](Node cell) { return std::ranges::binary_search(field_headings_, cell.view()); });
  // `level` may be a source, and `pick` an action.
  return found > 0 && found >= std::min(field_headings_.size(),
                                        std::max<std::size_t>(3, field_headings_.size() / 2));
}

void LogTable::add_cells(const Children<Node>& cells) {
  auto part = parts_.begin();
  const auto add_blanks_before = [&](std::uint32_t number) {
    for (; part != parts_.end() && (*part)->number <= number; ++part) {
      if ((*part)->number < number) intake_.add({&(*part)->column, std::nullopt, true});
    }
  };
  for (const Node cell : cells) {
    add_blanks_before(cell.column());
    if (const LogColumn* known = column(cell.column())) intake_.add({known, cell, true});
  }
  add_blanks_before(most_columns + 1);
}

}  // namespace perksim
