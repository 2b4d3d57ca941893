#pragma once

#include <optional>

#include "sim/base/json_value.hpp"

namespace perksim::cli {

/// For a field of a JSON result that is always there, and is null when it has no value.
template <class Value>
JsonValue value_or_null(const std::optional<Value>& value) {
  return value ? JsonValue(*value) : JsonValue();
}

}  // namespace perksim::cli
