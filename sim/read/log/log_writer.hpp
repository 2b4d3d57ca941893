#pragma once

#include <string>

#include "sim/read/log/log_row.hpp"

namespace perksim {

/// A row as one line of JSON Lines, with its line end. It has only the fields that the row gives.
std::string log_line(const LogRow& row);

}  // namespace perksim
