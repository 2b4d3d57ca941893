#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace perksim {

/// Text that places point into: a file decoded to UTF-8, a sheet written out a row a line, or the
/// argument of an option such as --set.
class SourceFile {
 public:
  SourceFile(std::string name, std::string text);

  const std::string& name() const { return name_; }
  const std::string& text() const { return text_; }

  /// The line that holds a byte, from 1. LF, CRLF and CR each end a line.
  std::uint32_t line_of(std::size_t offset) const;
  std::size_t line_start(std::uint32_t line) const { return line_starts_[line - 1]; }
  /// Without its line end.
  std::string_view line_text(std::uint32_t line) const;
  /// In constant time, since a minified file may have all its findings in one line.
  std::uint32_t characters_before(std::size_t offset) const;

 private:
  std::string name_;
  std::string text_;
  std::vector<std::uint32_t> line_starts_;
  std::vector<std::uint32_t> characters_before_block_;
};

/// Where a value stood. A value that nobody wrote, such as a default, has no file.
struct Place {
  std::shared_ptr<const SourceFile> file;
  std::uint32_t offset = 0;  ///< bytes into the file's text
  std::uint32_t length = 0;  ///< bytes
  std::uint32_t row = 0;     ///< in a table, as a spreadsheet counts, from 1; otherwise 0
  std::uint32_t cell = 0;    ///< in a table, the column from 1; otherwise 0

  bool known() const { return file != nullptr; }
  /// Whether the value was given on the command line.
  bool is_override() const { return known() && file->name().starts_with("--set "); }
  /// From 1; 0 for an unknown place.
  std::uint32_t line() const;
  /// From 1: a table's column, or else characters into the line; 0 for an unknown place.
  std::uint32_t column() const;
};

/// "tree.json:9", for naming a second place inside a message.
std::string file_and_line(const Place& place);

}  // namespace perksim
