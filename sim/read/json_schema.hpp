#pragma once

#include "sim/base/json_value.hpp"

namespace perksim {

/// A JSON Schema (draft 7) of a design file, which editors use for completion and hover help. It is
/// generated from the tables of keys, and has only the main spelling of each.
JsonValue design_schema();

}  // namespace perksim
