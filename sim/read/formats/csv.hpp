#pragma once

#include "sim/read/formats/parsed_file.hpp"

namespace perksim {

/// Parses text with commas, tabs, semicolons or bars between its cells into one table. Unless a
/// first line such as `sep=;` names the separator, each is tried and `ParseOptions::rate_table`
/// picks the best. Throws a ParseError.
FileContent parse_csv(const ParserInput& input);

}  // namespace perksim
