#pragma once

#include <cstddef>
#include <functional>
#include <iosfwd>
#include <span>
#include <string>
#include <vector>

#include "sim/read/log/log_row.hpp"

// Reads a log in JSON Lines, as a JSON list, as CSV or as a workbook. docs/logs.md has the format.

namespace perksim {

struct Design;

/// One `--log-field FIELD=COLUMN`. The column is a name, a dotted path into nested JSON, a glob, or
/// several of those with commas between them. An empty one says that the log lacks the field.
struct LogField {
  std::string field;
  std::string column;
};

/// Something in a log that was not used. The message names the file; the hint may be empty.
struct LogNote {
  std::string message;
  std::string hint;
};

using OnLogRow = std::function<void(const LogRow&)>;

/// Hands on each row of a file, or of standard input for `-`, in order. A row lasts only for that
/// call. Throws an Error, with the line and the cure, at the first bad row, and for a log with no
/// usable one. If `on_row` throws an Error, its hint gains any misnamed field as a likely cause.
///
/// A word such as `None` or `NA` in a cell is a blank, unless `design` has that name for the field.
std::vector<LogNote> read_log(const std::string& path, std::span<const LogField> fields,
                              const OnLogRow& on_row, const Design* design = nullptr);

inline constexpr std::size_t log_block_bytes = std::size_t{1} << 16;

/// The same for a file that is open. It is read a block at a time, whose size changes no result.
std::vector<LogNote> read_log_stream(const std::string& name, std::istream& stream,
                                     std::span<const LogField> fields, const OnLogRow& on_row,
                                     const Design* design,
                                     std::size_t block_bytes = log_block_bytes);

}  // namespace perksim
