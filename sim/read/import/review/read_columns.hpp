#pragma once

#include "sim/read/import/evidence/profile.hpp"
#include "sim/read/values/value_reader.hpp"

namespace perksim {

/// Reports the columns that are read but may be read wrongly or in part: a number that could mean
/// two things, blank weights or rarities, and conditions among requirements.
void check_read_columns(Evidence& evidence, ValueReader& reader);

}  // namespace perksim
