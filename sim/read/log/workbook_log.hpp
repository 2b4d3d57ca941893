#pragma once

#include <string_view>

#include "sim/read/log/log_intake.hpp"

namespace perksim {

/// Reads each sheet of an .xlsx file that has hands, purchases or gains. It is not streamed, so
/// `limits::file_bytes` applies. Throws an Error at a bad row.
void read_workbook_log(std::string_view bytes, LogIntake& intake);

}  // namespace perksim
