#pragma once

#include "sim/read/log/log_intake.hpp"
#include "sim/read/log/log_text.hpp"

namespace perksim {

/// Reads a table with any separator that `parse_csv` takes. Throws an Error at a bad row.
void read_csv_log(LogText& text, LogIntake& intake);

}  // namespace perksim
