#pragma once

#include <string>
#include <vector>

#include "sim/base/json_value.hpp"

namespace perksim::cli {

/// Rows of text, numbers and booleans, the header first; null is an empty cell.
using CsvRows = std::vector<JsonValue::List>;

/// Writes comma-separated values. Numbers keep all their digits. Text that a spreadsheet would take
/// for a formula gets a leading apostrophe.
std::string to_csv(const CsvRows& records);

}  // namespace perksim::cli
