#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

// Locations in the user's input, so that a message can name the file and line and quote the text.

namespace perksim {

/// Text that places point into: a file decoded to UTF-8, the listing of a workbook's sheet, or the
/// argument of an option such as --set.
class SourceFile {
 public:
  SourceFile(std::string name, std::string text);
  /// A sheet of the workbook at `path`.
  SourceFile(std::string name, std::string text, std::string path, std::string sheet);

  /// For messages: "book.xlsx[Cards]".
  const std::string& name() const { return name_; }
  /// The file or folder, as it was opened; empty for an option and for standard input.
  std::string path() const;
  /// Empty unless it is a workbook's.
  const std::string& sheet() const { return sheet_; }
  const std::string& text() const { return text_; }

  /// The line that holds a byte, from 1. LF, CRLF and CR each end a line.
  std::uint32_t line_of(std::size_t offset) const;
  std::size_t line_start(std::uint32_t line) const { return line_starts_[line - 1]; }
  /// The text of a line, without its line end.
  std::string_view line_text(std::uint32_t line) const;
  /// Counts characters, not bytes. It takes constant time, since a minified file may have all its
  /// findings on one long line.
  std::uint32_t characters_before(std::size_t offset) const;

 private:
  std::string name_;
  std::string text_;
  std::string workbook_;
  std::string sheet_;
  std::vector<std::uint32_t> line_starts_;
  std::vector<std::uint32_t> characters_before_block_;  ///< prefix sums over blocks of bytes
};

/// Where a value was written. A value that nobody wrote, such as a default, has no file.
struct Place {
  std::shared_ptr<const SourceFile> file;
  std::uint32_t offset = 0;  ///< bytes into the file's text
  std::uint32_t length = 0;  ///< bytes
  std::uint32_t row = 0;     ///< in a table, as a spreadsheet counts, from 1; otherwise 0
  std::uint32_t cell = 0;    ///< in a table, the column from 1; otherwise 0

  bool known() const { return file != nullptr; }
  /// Whether the value was given on the command line.
  bool is_override() const { return known() && file->name().starts_with("--set "); }
  /// The line, from 1; 0 for an unknown place.
  std::uint32_t line() const;
  /// The column of a table, or else the character in the line, from 1; 0 for an unknown place.
  std::uint32_t column() const;
};

/// A cell as a spreadsheet names it, such as `AB12`; the row and the column count from 1.
std::string cell_name(std::uint32_t row, std::uint32_t column);

/// "tree.json:9", for naming a second place inside a message.
std::string file_and_line(const Place& place);

}  // namespace perksim
