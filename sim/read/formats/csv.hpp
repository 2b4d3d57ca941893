#pragma once

#include <cstddef>
#include <memory>
#include <optional>

#include "sim/read/formats/parse_error.hpp"
#include "sim/read/formats/parsed_file.hpp"

namespace perksim {

/// Parses text with commas, tabs, semicolons or bars between its cells into one table. Unless a
/// first line such as `sep=;` names the separator, each is tried and `ParseOptions::rate_table`
/// picks the best. Throws a ParseError.
FileContent parse_csv(const ParserInput& input);

// The two steps of `parse_csv`, for a file that is read a part at a time.

struct CsvLayout {
  char separator = ',';
  std::size_t start = 0;  ///< the offset of the first row
};

/// The input need only be the start of the file.
CsvLayout layout_of_csv(const ParserInput& input);

/// The rows of a text, up to the first that has a broken quote.
struct CsvPart {
  Document table;
  std::size_t end = 0;              ///< the offset after them
  std::optional<ParseError> error;  ///< of the row at `end`, which more text may yet complete
};

CsvPart parse_csv_part(const std::shared_ptr<const SourceFile>& file, char separator);

}  // namespace perksim
