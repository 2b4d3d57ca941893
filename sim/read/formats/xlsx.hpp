#pragma once

#include "sim/read/formats/parsed_file.hpp"

// The parts of this reader are in xlsx/, and no other folder includes them.

namespace perksim {

/// Parses an Excel workbook (Office Open XML) into a table for each sheet, with the values that
/// were last saved. A finding in a sheet quotes a listing of it, in which line N shows the cells of
/// row N. Throws a ParseError.
FileContent parse_xlsx(const ParserInput& input);

}  // namespace perksim
