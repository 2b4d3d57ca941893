#pragma once

#include "sim/read/log/log_intake.hpp"
#include "sim/read/log/log_text.hpp"

namespace perksim {

/// Reads objects that stand one after another, in a list or not. Throws an Error at a bad one.
void read_json_log(LogText& text, LogIntake& intake);

}  // namespace perksim
