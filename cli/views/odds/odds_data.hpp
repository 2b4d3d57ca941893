#pragma once

#include <string_view>

#include "cli/formats/csv.hpp"
#include "cli/views/odds/odds_answer.hpp"
#include "sim/base/json_value.hpp"

// The answer of `odds` for a script or a spreadsheet. docs/json.md describes the fields.

namespace perksim::cli {

JsonValue odds_json(const OddsAnswer& answer, std::string_view version);
/// A row for each upgrade.
CsvRows odds_records(const OddsAnswer& answer);

}  // namespace perksim::cli
