#pragma once

#include "sim/base/json_value.hpp"

namespace perksim {

/// A JSON Schema (draft 7) of a design file in its plain spelling, made from the tables of keys.
JsonValue design_schema();

}  // namespace perksim
