#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "sim/read/formats/parsed_file.hpp"
#include "sim/read/log/log_intake.hpp"

// What a log in CSV and one in a workbook share: a header, and rows of cells below it.

namespace perksim {

struct LogHeader {
  std::size_t row = 0;        ///< its index in `Document::rows`
  ParseOptions::Score score;  ///< by the fields that it names or resembles, then by its width
  bool has_events = false;    ///< it has a column for hands, purchases or gains
};

/// Of a table's first rows, the one that names the most fields; those above it are titles.
LogHeader find_log_header(const Document& table, const LogColumns& columns);

/// What the parsers of tables must know of a log. The columns must outlive it.
ParseOptions log_parse_options(const LogColumns& columns);

/// Takes the rows of one table in order.
class LogTable {
 public:
  /// The rows above `header_line` are titles.
  LogTable(LogIntake& intake, std::uint64_t header_line)
      : intake_(intake), header_line_(header_line) {}

  enum class RowKind : std::uint8_t { header, remark, data };

  /// Takes in a header, which may come again further down, or skips a title or a comment.
  /// For a row of data it gives the cells to the intake, which the caller then has build the row.
  RowKind read(const Children<Node>& cells, std::uint64_t line);
  /// What the header says of a column, counted from 1; null if nothing.
  const LogColumn* column(std::uint32_t number) const;

 private:
  struct Heading {
    std::uint32_t number;
    LogColumn column;
  };

  void read_header(const Children<Node>& cells, std::uint64_t line);
  bool is_header(const Children<Node>& cells) const;
  void add_cells(const Children<Node>& cells);

  LogIntake& intake_;
  std::uint64_t header_line_;
  std::vector<std::string> titles_;    ///< the first cell of each
  std::vector<Heading> headings_;      ///< ascending
  std::vector<const Heading*> parts_;  ///< of hands and rarities, in which a blank keeps its place
  std::vector<std::string_view> field_headings_;
};

}  // namespace perksim
